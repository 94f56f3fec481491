import type {Samples} from "./image.js";
import {LEVELS} from "./levels.js";

export {LEVELS};

/** A rendered stamp. Row 0 is the top row, as in every output file. */
export interface GreyMap<Values extends Samples = Float32Array | Uint8Array> {
  readonly width: number;
  readonly height: number;
  /** Float32: coverage, 0 to 1. Otherwise grey levels, from 0 to one less than `levels`. */
  readonly values: Values;
  /** The writer's grey levels, empty and full included, in which its errors are told. Absent means 65. */
  readonly levels?: number;
}

/** The grey level of a full pixel. */
export function topLevel({levels = LEVELS + 1}: {readonly levels?: number}): number {
  return levels - 1;
}

/** What a full pixel holds in a map's values. */
export function fullValue(map: GreyMap<Samples>): number {
  return map.values instanceof Float32Array ? 1 : topLevel(map);
}

/** The same pixels as coverage. It may share the map's memory. */
export function asCoverage(map: GreyMap<Samples>): Coverage {
  const [{values}, full] = [map, fullValue(map)];
  return {
    ...map,
    values: values instanceof Float32Array ? values : Float32Array.from(values).map((value) => value / full),
  };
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
