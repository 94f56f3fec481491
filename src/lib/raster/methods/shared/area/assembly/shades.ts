// The shade that the primitive in hand gives a sub-pixel, by each method. The plain models are the functions `shade`
// beside the methods' shaders.
import {cornerShade} from "./corners";
import {roundShade} from "./sums";
import {HORIZONTAL, LEFT_ROW, RIGHT_ROW, shareOutside, TABLE_RANGE, TableRow} from "./table";
import {leftSide, NORMAL, rightSide, Side, trap, UNIT} from "./trap";

export enum Model {
  Clip,
  Quad,
  QuadTable,
  TrapTable,
}

/**
 * An edge makes no difference to a sub-pixel that it misses, and whose centre is this far inside it or further. So a
 * stretch of such sub-pixels has one shade, and far from all four edges that shade is 1.
 */
// @inline
export function rangeOf(model: Model): i32 {
  if (model === Model.QuadTable) return TABLE_RANGE;
  return model === Model.Quad ? NORMAL / 2 : 0;
}

/** The same for an axis-aligned edge, as a fixed-point length. */
// @inline
export function flatRangeOf(model: Model): i32 {
  return max(rangeOf(model) / (NORMAL / UNIT), UNIT / 2);
}

/** What the bottom and the top make of row y: for `quad-table` what is lost, and otherwise the height that is left. */
// @inline
export function rowTerm(model: Model, y: i32): f64 {
  const overBottom = min(y * UNIT + UNIT / 2 - trap.y0, UNIT) * (NORMAL / UNIT);
  const underTop = min(trap.y1 - y * UNIT - UNIT / 2, UNIT) * (NORMAL / UNIT);
  if (model !== Model.QuadTable) return clampedSum(overBottom, underTop);
  return lostTo(HORIZONTAL, overBottom) + lostTo(HORIZONTAL, underTop);
}

/** By a table, for sub-pixel (x, y), whose centre lies so far inside the left and the right side. `row` is its `rowTerm`. */
// @inline
export function tableShade(model: Model, x: i32, y: i32, row: f64, inLeft: i64, inRight: i64): f64 {
  let shade: f64;
  if (model === Model.TrapTable) shade = trapTableShade(x, y, inLeft, inRight);
  else shade = 1 - (row + lostTo(LEFT_ROW, inLeft) + lostTo(RIGHT_ROW, inRight));
  return toShade(shade);
}

/** By `quad`, for a sub-pixel whose centre lies so far to the right of each side. */
// @inline
export function quadShade(row: f64, distances: v128): f64 {
  const held = f64x2.pmin(f64x2.pmax(distances, f64x2.splat(-NORMAL / 2)), f64x2.splat(NORMAL / 2));
  return toShade((f64x2.extract_lane(held, 0) - f64x2.extract_lane(held, 1)) * (row / NORMAL));
}

// @inline
export function toShade(area: f64): f64 {
  return roundShade(f64x2.extract_lane(f64x2.pmax(f64x2.splat(area), f64x2.splat(0)), 0));
}

/** In sub-pixels, with each distance held to half of one. */
// @inline
export function clampedSum(a: i64, b: i64): f64 {
  const half: i64 = NORMAL / 2;
  return f64(max(min(a, half), -half) + max(min(b, half), -half)) / NORMAL;
}

/** What `quad-table` takes away for one edge's line. */
// @inline
function lostTo(row: TableRow, distance: i64): f64 {
  return distance >= TABLE_RANGE ? 0 : shareOutside(row, i32(distance));
}

/** Whether the stretch between two coordinates reaches into the sub-pixel that starts at `low`, its border aside. */
// @inline
function reaches(a: i32, b: i32, low: i32): bool {
  return (max(a, b) > low) & (min(a, b) < low + UNIT);
}

// @inline
export function cutOffBy(side: Side, row: TableRow, x: i32, distance: i64): f64 {
  return distance < side.reach && u32(x - side.firstColumn) < side.columns ? shareOutside(row, i32(distance)) : 0;
}

// @inline
function trapTableShade(x: i32, y: i32, inLeft: i64, inRight: i64): f64 {
  const bottom = y * UNIT;
  const inBottomRow = trap.y0 > bottom;
  const inTopRow = trap.y1 < bottom + UNIT;
  let area: f64 = 1;
  if (inBottomRow | inTopRow) {
    const left = x * UNIT;
    for (let corner = inBottomRow ? 0 : 2, end = inTopRow ? 4 : 2; corner < end; corner++) {
      if (u32(trap.cornerX(corner) - left - 1) < u32(UNIT - 1)) return cornerShade(corner);
    }
    if (inBottomRow && reaches(trap.left0, trap.right0, left)) area -= f64(trap.y0 - bottom) / UNIT;
    if (inTopRow && reaches(trap.left1, trap.right1, left)) area -= f64(bottom + UNIT - trap.y1) / UNIT;
  }
  area -= cutOffBy(leftSide, LEFT_ROW, x, inLeft);
  return area - cutOffBy(rightSide, RIGHT_ROW, x, inRight);
}
