// The spectrum of the shapes themselves, with no pixels in between.
import type {Primitives} from "../geometry/primitives.js";
import {borrowing, copyIn} from "./kernel.js";
import type {Lens} from "./lens.js";
import {emptySpectrum, powerOfTwo, type Spectrum, sinc, transform} from "./spectrum.js";

/**
 * The Fourier series of disjoint primitives, as a non-uniform FFT finds it. The mask's derivative in x lies on their
 * sides. That is spread over a grid by quintic B-splines, and summed along each row, which leaves the mask under a
 * quartic B-spline in x and a quintic one in y. Their spectra are powers of sinc, and are divided out.
 */
export function geometrySpectrum({width, height, rects, traps}: Primitives, {band, density}: Lens): Spectrum {
  const [columns, rows] = [width, height].map((side) => Math.max(8, powerOfTwo(2 * density * side)));
  const x = {count: columns, origin: 0.5, gain: (f: number) => sinc(f) ** -5};
  const y = {count: rows, origin: 0, gain: (f: number) => sinc(f) ** -6};
  return borrowing((kernel) => {
    const grid = kernel.newMaskGrid(width, height, columns, rows, band);
    kernel.addSides(grid, copyIn(rects), rects.length / 4, copyIn(traps), traps.length / 6);
    return transform(emptySpectrum(width, height, band), {grid, derivative: true}, x, y);
  });
}
