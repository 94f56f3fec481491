import {LEVELS} from "./levels.js";

export {LEVELS};

/** A rendered stamp. Row 0 is the top row, as in every output file. */
export interface GreyMap<Values extends Float32Array | Uint8Array = Float32Array | Uint8Array> {
  readonly width: number;
  readonly height: number;
  /** Float32: coverage, 0 to 1. Uint8: grey levels, 0 to 64. */
  readonly values: Values;
}

/** A stamp before rounding. A method that counts an overlap twice can exceed 1. */
export type Coverage = GreyMap<Float32Array>;

/** Where pixel (x, y), with y up, lies in a map's values. */
export function pixelIndex({width, height}: {width: number; height: number}, x: number, y: number): number {
  return (height - 1 - y) * width + x;
}

/** The nearest grey level to a coverage: half up, and at most full. */
export function greyLevel(coverage: number): number {
  return Math.min(LEVELS, Math.max(0, Math.floor(coverage * LEVELS + 0.5)));
}

/** Stores coverage in a map: to the nearest 2⁻²⁴, which drops float64 noise, and then to grey levels if it holds bytes. */
export function storeCoverage(coverage: ArrayLike<number>, {values}: GreyMap): void {
  const bytes = values instanceof Uint8Array;
  for (let i = 0; i < values.length; i++) {
    const value = Math.floor(coverage[i] * 2 ** 24 + (0.5 + 2 ** -17)) / 2 ** 24;
    values[i] = bytes ? greyLevel(value) : value;
  }
}
