// The spectrum of the shapes themselves, with no pixels in between.
import {type Primitives, primitiveAt, primitiveCount} from "../geometry/primitives.js";
import {splineWeights} from "./field.js";
import type {Lens} from "./lens.js";
import {emptySpectrum, powerOfTwo, type Spectrum, sinc, transform} from "./spectrum.js";

/** Gauss–Legendre nodes and weights on 0..1. Over half a period of the highest frequency they err by 10⁻⁵. */
const NODES = [0.0694318442029737, 0.3300094782075719, 0.6699905217924281, 0.9305681557970263];
const WEIGHTS = [0.1739274225687269, 0.3260725774312731, 0.3260725774312731, 0.1739274225687269];
/** Samples that a spline reaches on each side. */
const PAD = 3;

/**
 * The Fourier series of disjoint primitives, as a non-uniform FFT finds it. The mask's derivative in x lies on their
 * sides. That is spread over a grid by quintic B-splines, and summed along each row, which leaves the mask under a
 * quartic B-spline in x and a quintic one in y. Their spectra are powers of sinc, and are divided out.
 */
export function geometrySpectrum(primitives: Primitives, {band, density}: Lens): Spectrum {
  const {width, height} = primitives;
  const [columns, rows] = [width, height].map((side) => Math.max(8, powerOfTwo(2 * density * side)));
  const stride = columns + 2 * PAD + 1;
  const grid = new Float64Array(stride * rows);
  const [across, up] = [new Float64Array(6), new Float64Array(6)];

  function addSide(x0: number, y0: number, x1: number, y1: number, sign: number): void {
    const pieces = Math.ceil(2 * band * Math.hypot(x1 - x0, y1 - y0));
    const rise = (sign * (y1 - y0) * rows) / height / pieces;
    for (let n = 0; n < 4 * pieces; n++) {
      const t = ((n >> 2) + NODES[n & 3]) / pieces;
      const left = splineWeights(((x0 + t * (x1 - x0)) * columns) / width, across) + PAD;
      const bottom = splineWeights(((y0 + t * (y1 - y0)) * rows) / height, up);
      for (let j = 0; j < 6; j++) {
        const start = ((bottom + j) & (rows - 1)) * stride + left;
        const amount = rise * WEIGHTS[n & 3] * up[j];
        for (let i = 0; i < 6; i++) grid[start + i] += amount * across[i];
      }
    }
  }
  for (let i = 0; i < primitiveCount(primitives); i++) {
    const [y0, y1, left0, right0, left1, right1] = primitiveAt(primitives, i);
    addSide(left0, y0, left1, y1, 1);
    addSide(right0, y0, right1, y1, -1);
  }

  const line = new Float64Array(columns);
  const x = {count: columns, origin: 0.5, gain: (f: number) => sinc(f) ** -5};
  const y = {count: rows, origin: 0, gain: (f: number) => sinc(f) ** -6};
  return transform(emptySpectrum(width, height, band), x, y, (row) => {
    line.fill(0);
    for (let i = 0, sum = 0; i < stride; i++) {
      sum += grid[row * stride + i];
      line[(i - PAD) & (columns - 1)] += sum;
    }
    return line;
  });
}
