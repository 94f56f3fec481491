// A partially coherent lens as a sum of a few coherent ones.
//
// Hopkins' matrix says how strongly two frequencies of the mask interfere: it is the dot product of their amplitudes over the
// source. Any orthonormal directions among the source's points give the same products, and along the matrix's leading
// eigenvectors a few hold nearly all of them. What lies along one direction is one coherent kernel.
import {seededRandom} from "../base/random.js";
import {borrowing, imagingKernel} from "./kernel.js";
import type {Lens} from "./lens.js";
import {Matrix} from "./matrix.js";
import {type PolarGrid, polarGridOf, SPOKES} from "./polar-grid.js";
import {PARITIES, type Parity, type Pupil, pupilOf} from "./pupil.js";
import {dot, unit} from "./vectors.js";

export interface CoherentKernel extends Parity {
  /** At each node of the polar grid. */
  readonly gains: Float32Array;
}

export interface CoherentKernels {
  readonly grid: PolarGrid;
  readonly kernels: readonly CoherentKernel[];
}

/** A direction is left out if it holds less than this share of the weighted light. */
const FAINTEST = 8e-4;
const MOST_OF_A_PARITY = 32;
const MOST_BOOST = 1.5;
/** The matrix is summed over at most this many rings, and over every so many spokes. */
const RINGS = 40;
const SPARSE = 4;

/** Those of one parity, which are the first rows of a matrix. */
interface Directions {
  readonly matrix: Matrix;
  readonly count: number;
}

/** The frequencies over which Hopkins' matrix is summed. */
function wavesOf(lens: Lens, {radii}: PolarGrid): {u: number; v: number; amplitude: number}[] {
  const waves = [];
  const skip = Math.ceil(radii.length / RINGS);
  for (let ring = skip; ring < radii.length; ring += skip) {
    const radius = radii[ring];
    const step = radius - radii[ring - skip];
    // An edge's spectrum falls with the frequency, so the low ones count for more.
    const amplitude = Math.sqrt(
      ((step / (radii.at(-1) as number)) * SPARSE) / SPOKES / Math.max(radius, 0.25) / spread(lens),
    );
    for (let spoke = SPARSE / 2; spoke < SPOKES; spoke += SPARSE) {
      const angle = ((spoke / SPOKES) * Math.PI) / 2;
      waves.push({u: radius * Math.cos(angle), v: radius * Math.sin(angle), amplitude});
    }
  }
  return waves;
}

let starts = new Float32Array(0);

/** The same numbers around 0 at every call. */
function randomStarts(count: number): Float32Array {
  if (starts.length < count) {
    const random = seededRandom(1);
    starts = new Float32Array(2 * count).map(() => random() - 0.5);
  }
  return starts.subarray(0, count);
}

/** For each parity. The very first is that of a clear field, whose kernel alone makes every product with the mask's mean exact. */
function directionsOf(lens: Lens, grid: PolarGrid, {pass, passAll, passed}: Pupil): Directions[] {
  return passAll(wavesOf(lens, grid)).map((samples, parity) => {
    const known = parity === 0 ? 1 : 0;
    const most = Math.min(known + MOST_OF_A_PARITY, passed.columns);
    const matrix = new Matrix(most, passed.columns);
    const {values} = matrix;
    values.set(randomStarts(values.length));
    if (known) {
      pass(0, 0);
      values.set(unit(new Float64Array(passed.row(0))));
    }
    const from = [samples.rowAt(0), samples.rows, samples.vectors] as const;
    return {matrix, count: imagingKernel().leadingDirections(...from, matrix.rowAt(0), known, most, FAINTEST)};
  });
}

/** The share of the frequencies at which the source's points differ. A small source's errors all gather there. */
function spread({band, resolution}: Lens): number {
  return Math.max(1e-9, Math.min(1, (2 * (band * resolution - 1)) / (band * resolution)));
}

/**
 * What the kernels after the first are multiplied by, to take over the light of those that were left out. That is exact for a
 * single frequency, as in a fine grating. It overshoots for the many low ones of a wide shape, which therefore get less of it.
 */
function boostOf(gains: Float64Array, light: number, radius: number): number {
  const kept = dot(gains, gains);
  const later = kept - gains[0] ** 2;
  return later > 1e-12
    ? Math.min(MOST_BOOST, Math.sqrt(1 + (Math.min(1, radius) * Math.max(0, light - kept)) / later))
    : 1;
}

function findKernels(lens: Lens): CoherentKernels {
  const [grid, pupil] = [polarGridOf(lens), pupilOf(lens)];
  const {pass, passed} = pupil;
  const directions = lens.settings.sigma === 0 ? coherentDirections(passed) : directionsOf(lens, grid, pupil);
  const nodes = grid.radii.length * (SPOKES + 1);
  const kernels = directions.flatMap(({count}, parity) =>
    Array.from({length: count}, () => ({...PARITIES[parity], gains: new Float32Array(nodes)})),
  );
  const along = new Matrix(1, MOST_OF_A_PARITY + 1);
  const products = along.values;
  const gains = new Float64Array(kernels.length);
  let clear = 1;
  for (let node = 0; node < nodes; node++) {
    const radius = grid.radii[Math.floor(node / (SPOKES + 1))];
    const angle = (((node % (SPOKES + 1)) / SPOKES) * Math.PI) / 2;
    const light = pass(radius * Math.cos(angle), radius * Math.sin(angle));
    for (let parity = 0, kernel = 0; parity < directions.length; parity++) {
      const {matrix, count} = directions[parity];
      matrix.times(passed.rowAt(parity), along.rowAt(0), count);
      for (let i = 0; i < count; i++) gains[kernel++] = products[i];
    }
    if (node === 0) clear = gains[0];
    const boost = boostOf(gains, light, radius);
    for (let i = 0; i < kernels.length; i++) kernels[i].gains[node] = (gains[i] * (i === 0 ? 1 : boost)) / clear;
  }
  return {grid, kernels};
}

/** One point is even, and has only its real part, and out of focus its imaginary one. Each part is padded to four numbers. */
function coherentDirections({columns, vectors: parts}: Matrix): Directions[] {
  const matrix = new Matrix(parts, columns);
  for (let part = 0; part < parts; part++) matrix.row(part)[4 * part] = 1;
  return [{matrix, count: parts}];
}

const KEPT = 8;
const found = new Map<string, CoherentKernels>();

/** The kernels of the last few optics are kept. They do not depend on the pixel. */
export function coherentKernels(lens: Lens): CoherentKernels {
  const {wavelength, na, immersion, illumination, sigma, innerSigma, defocus} = lens.settings;
  const key = JSON.stringify([
    illumination,
    sigma,
    innerSigma,
    lens.rim,
    defocus && [defocus / wavelength, na, immersion],
  ]);
  const kernels = found.get(key) ?? borrowing(() => findKernels(lens));
  found.delete(key);
  found.set(key, kernels);
  if (found.size > KEPT) found.delete(found.keys().next().value as string);
  return kernels;
}
