// The fast correction: a filter of 5 × 5 pixels, whose weights are read from a table by the middle pixel's grey.
// It needs four rows of memory and no loop, so a writer's data path could run it as the pixels stream by.
import type {Plane} from "./plane.js";

export const FILTER_RADIUS = 2;

/** The pixels around the middle one, in rings that a turn or a mirror of the mask leaves alone. Each is (±a, ±b) and (±b, ±a). */
const RINGS = [
  [1, 0],
  [1, 1],
  [2, 0],
  [2, 1],
  [2, 2],
];

/** A row of the table: an offset, and then a weight for each ring. */
export const TERMS = 1 + RINGS.length;
/** The table has a row for each 64th of grey. */
export const TABLE_ROWS = 65;

/**
 * For one pixel: two tests for grey and eight ORs of those, 24 differences and 19 sums, a row's index, six reads, five
 * products and their sums, and two bounds.
 */
export const OPERATIONS_A_PIXEL = 2 + 8 + 24 + 19 + 1 + TERMS + 2 * RINGS.length + 1 + 2;

/** For each ring, the steps to its pixels in a plane of this width. */
export function ringSteps(width: number): number[][] {
  return RINGS.map(([a, b]) => [
    ...new Set([1, -1].flatMap((x) => [1, -1].flatMap((y) => [x * a + y * b * width, x * b + y * a * width]))),
  ]);
}

const isGrey = (value: number): boolean => value > 1e-4 && value < 1 - 1e-4;

/**
 * Writes 1, and then how much brighter each ring is than the middle pixel. Returns whether there is anything to correct.
 * Where no pixel is grey there is not, as the pixels are then the very shapes.
 */
export function termsAt(values: Float32Array, at: number, rings: readonly number[][], terms: Float64Array): boolean {
  const middle = values[at];
  let [differs, hasGrey] = [false, isGrey(middle)];
  terms[0] = 1;
  for (let ring = 0; ring < rings.length; ring++) {
    const steps = rings[ring];
    let sum = 0;
    for (let i = 0; i < steps.length; i++) {
      sum += values[at + steps[i]] - middle;
      hasGrey ||= isGrey(values[at + steps[i]]);
    }
    terms[1 + ring] = sum;
    differs ||= Math.abs(sum) > 1e-4;
  }
  return differs && hasGrey;
}

// #region filter
/** A pixel's new value, before it is kept between empty and full. */
export function filtered(table: Float32Array, grey: number, terms: Float64Array): number {
  const row = TERMS * Math.round(grey * (TABLE_ROWS - 1));
  let value = grey;
  for (let term = 0; term < TERMS; term++) value += table[row + term] * terms[term];
  return value;
}
// #endregion

/** The result is smaller by the filter's radius on every side. `count` is of the pixels that had a grey edge within it. */
export function applyFilter(table: Float32Array, plane: Plane): {plane: Plane; count: number} {
  const [width, height] = [plane.width - 2 * FILTER_RADIUS, plane.height - 2 * FILTER_RADIUS];
  const values = new Float32Array(width * height);
  const [rings, terms] = [ringSteps(plane.width), new Float64Array(TERMS)];
  let count = 0;
  for (let y = 0; y < height; y++) {
    for (let x = 0, at = (y + FILTER_RADIUS) * plane.width + FILTER_RADIUS; x < width; x++, at++) {
      let value = plane.values[at];
      if (termsAt(plane.values, at, rings, terms)) {
        value = Math.max(0, Math.min(1, filtered(table, value, terms)));
        count++;
      }
      values[y * width + x] = value;
    }
  }
  return {plane: {width, height, values}, count};
}
