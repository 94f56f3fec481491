// What the pupil lets through of one frequency of the mask, from every point of the source.
import type {Lens} from "./lens.js";

/** Whether something changes sign when x does, and when y does. */
export interface Parity {
  readonly oddX: boolean;
  readonly oddY: boolean;
}

export const PARITIES: readonly Parity[] = [false, true].flatMap((oddY) => [false, true].map((oddX) => ({oddX, oddY})));

/**
 * The amplitudes that reach the resist. Each point of the source is taken with its three mirror images, as their four sums and
 * differences, which carry the same light. For a real mask, the real and imaginary parts of those do not interfere. So there is a list of
 * real numbers for each of `PARITIES`: one a point in focus, and two out of it.
 */
export type Passed = readonly Float64Array[];

/** Frequencies are in radii of the pupil. Each call overwrites the last one's result. */
export function pupilOf({source, settings, rim}: Lens): (u: number, v: number) => Passed {
  const {wavelength, na, immersion, defocus} = settings;
  const parts = defocus === 0 ? 1 : 2;
  const passed = PARITIES.map(() => new Float64Array(parts * source.length));
  const [even, oddInX, oddInY, oddInBoth] = passed;
  const [re, im] = [new Float64Array(4), new Float64Array(4)];

  /** A point stands for a cell, of which more or less gets past the rim. So the rim fades over at least a cell's width. */
  function aperture(radius: number): number {
    if (Math.abs(1 - radius) >= rim / 2) return radius < 1 ? 1 : 0;
    const t = 0.5 + (1 - radius) / rim;
    return t * t * (3 - 2 * t);
  }
  /** Out of focus, a wave's path grows by the cosine of its angle. This is exact at any aperture. */
  const phaseAt = (squared: number): number =>
    ((2 * Math.PI * defocus) / wavelength) * Math.sqrt(Math.max(0, immersion * immersion - na * na * squared));
  const straightPhases = source.map(({x, y}) => phaseAt(x * x + y * y));

  function combine(index: number, mirrors: Float64Array, size: number): void {
    const [both, left, below, opposite] = [mirrors[0], mirrors[1], mirrors[2], mirrors[3]];
    even[index] = size * (both + left + below + opposite);
    oddInX[index] = size * (both - left + below - opposite);
    oddInY[index] = size * (both + left - below - opposite);
    oddInBoth[index] = size * (both - left - below + opposite);
  }
  return (u, v) => {
    for (let i = 0; i < source.length; i++) {
      const {x, y, weight} = source[i];
      for (let mirror = 0; mirror < 4; mirror++) {
        const across = mirror & 1 ? u - x : u + x;
        const up = mirror & 2 ? v - y : v + y;
        const squared = across * across + up * up;
        const open = aperture(Math.sqrt(squared));
        // Only phases against that of the point's undiffracted wave matter.
        const phase = defocus && open && phaseAt(squared) - straightPhases[i];
        re[mirror] = phase ? open * Math.cos(phase) : open;
        im[mirror] = phase ? open * Math.sin(phase) : 0;
      }
      combine(i, re, Math.sqrt(weight) / 4);
      if (defocus) combine(source.length + i, im, Math.sqrt(weight) / 4);
    }
    return passed;
  };
}
