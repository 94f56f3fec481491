// What the pupil lets through of one frequency of the mask, from every point of the source.
import {imagingKernel} from "./kernel.js";
import type {Lens} from "./lens.js";
import {Matrix} from "./matrix.js";

/** Whether something changes sign when x does, and when y does. */
export interface Parity {
  readonly oddX: boolean;
  readonly oddY: boolean;
}

export const PARITIES: readonly Parity[] = [false, true].flatMap((oddY) => [false, true].map((oddX) => ({oddX, oddY})));

export interface Pupil {
  /**
   * The amplitudes that reach the resist. Each point of the source is taken with its three mirror images, as their four sums and
   * differences, which carry the same light. For a real mask, the real and imaginary parts of those do not interfere. So there is a
   * row of real numbers for each of `PARITIES`: the points' real parts, and out of focus their imaginary ones in its second half.
   */
  readonly passed: Matrix;
  /** Fills `passed` for a frequency in radii of the pupil, and gives the sum of its squares. */
  pass(u: number, v: number): number;
  /** What `pass` gives for each of some waves: a matrix for each parity, whose rows are the waves. */
  passAll(waves: readonly {u: number; v: number; amplitude: number}[]): Matrix[];
}

/** It lies in the kernel's memory, and lasts as long as the `borrowing` in which it is made. */
export function pupilOf({source, settings, rim}: Lens): Pupil {
  const {wavelength, na, immersion, defocus} = settings;
  const kernel = imagingKernel();
  const points = new Matrix(3, source.length);
  const [xs, ys, weights] = (["x", "y", "weight"] as const).map((field, row) => {
    points.row(row).set(source.map((point) => point[field]));
    return points.rowAt(row);
  });
  const pupil = kernel.newPupil(xs, ys, weights, points.vectors, rim, defocus / wavelength, immersion, na);
  const passed = new Matrix(PARITIES.length, (Math.fround(defocus / wavelength) === 0 ? 1 : 2) * points.columns);
  return {
    passed,
    pass: (u, v) => kernel.passPupil(pupil, u, v, 1, passed.rowAt(0), passed.vectors),
    passAll(waves) {
      // They lie one after another.
      const matrices = PARITIES.map(() => new Matrix(waves.length, passed.columns));
      const [first] = matrices;
      for (const [row, {u, v, amplitude}] of waves.entries())
        kernel.passPupil(pupil, u, v, amplitude, first.rowAt(row), first.rows * first.vectors);
      return matrices;
    },
  };
}
