import type {Primitives} from "../../../../geometry/primitives.js";
import {DATA_WIDTH} from "../../../gl/kit.js";

/**
 * Fixed-point units in a pixel. Float32 would hold a coordinate at the top of a stamp to 1/8192 pixel, which alone
 * costs up to 0.016 grey level; these are eight times as fine, and the same everywhere.
 */
export const UNIT_BITS = 16;
export const UNIT = 1 << UNIT_BITS;

/** The compact form that goes to the GPU: 4 integers for each rectangle, then 6 for each trapezoid. */
export interface Records {
  readonly numbers: Int32Array;
  readonly rects: number;
  /** Rectangles and trapezoids together. */
  readonly count: number;
}

export function toFixed(coordinate: number): number {
  return Math.floor(coordinate * UNIT + 0.5);
}

export function toRecords({rects, traps}: Primitives): Records {
  const numbers = new Int32Array(rects.length + traps.length);
  for (let i = 0; i < rects.length; i++) numbers[i] = toFixed(rects[i]);
  for (let i = 0; i < traps.length; i++) numbers[rects.length + i] = toFixed(traps[i]);
  return {numbers, rects: rects.length / 4, count: rects.length / 4 + traps.length / 6};
}

export const RECORDS_GLSL = `
const int UNIT = ${UNIT};
uniform highp isampler2D records;
uniform int rectCount;

ivec2 place(int index) {
  return ivec2(index % ${DATA_WIDTH}, index / ${DATA_WIDTH});
}

ivec2 numbers(int index) {
  return ivec2(texelFetch(records, place(index), 0).r, texelFetch(records, place(index + 1), 0).r);
}

// x0, y0, x1, y1
ivec4 rectRecord(int index) {
  return ivec4(numbers(4 * index), numbers(4 * index + 2));
}
`;
