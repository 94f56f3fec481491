// The shade of a sub-pixel that holds a corner. trap-table/corners.ts is the plain model, and explains the twelve cases.
import {trap, UNIT} from "./trap";

/** Whether the side across from a corner counts, as it does with 12 cases and not with 3. */
export let countsOtherSide = true;

export function setCornerCases(cases: i32): void {
  countsOtherSide = cases === 12;
}

/** The share of a band that lies left of a side, whose x is `top` and `bottom` at the band's top and bottom. */
// @inline
function leftOf(top: f64, bottom: f64): f64 {
  if (bottom <= 0) return top <= 0 ? 0 : (top * top) / (2 * (top - bottom));
  if (bottom <= 1) return top > 0 ? (top + bottom) / 2 : (bottom * bottom) / (2 * (bottom - top));
  return top > 0 ? 1 - ((1 - top) * (1 - top)) / (2 * (bottom - top)) : (bottom - 0.5) / (bottom - top);
}

/** `leftOf` for the side that runs from one corner to the one above or below it. `origin` and `way` mirror it. */
// @inline
function leftOfSide(corner: i32, origin: i32, way: f64, height: f64): f64 {
  const x = trap.cornerX(corner);
  const run = trap.cornerX(corner ^ 2) - x;
  const top = f64(x - origin) * way;
  return leftOf(top, run === 0 ? top : top + (f64(run) * way * height) / f64(trap.y1 - trap.y0));
}

export function cornerShade(corner: i32): f64 {
  // Positions count from the sub-pixel's left side, or for a left corner leftwards from its right side.
  const isRight = (corner & 1) !== 0;
  const origin = (trap.cornerX(corner) & -UNIT) + (isRight ? 0 : UNIT);
  const way = isRight ? 1.0 / UNIT : -1.0 / UNIT;
  const height = f64(min(trap.y1 - trap.y0, corner & 2 ? trap.y1 % UNIT : UNIT - (trap.y0 % UNIT)));
  const other = countsOtherSide ? leftOfSide(corner ^ 1, origin, way, height) : 0;
  return (height / UNIT) * (leftOfSide(corner, origin, way, height) - other);
}
