// Shades a trapezoid row by row: each sub-pixel that is near a side, and one of those between.
import {flatRangeOf, Model, rangeOf, rowTerm, shadeOf} from "./shades";
import {addStep, sums} from "./sums";
import {leftSide, rightSide, Side, trap, UNIT, UNIT_BITS} from "./trap";

export function addTrap(model: Model): void {
  if (model === Model.Quad) addRows(Model.Quad);
  else if (model === Model.QuadTable) addRows(Model.QuadTable);
  else addRows(Model.TrapTable);
}

/** The first column from `start` up to `end` whose centre in row y has at least this distance to a side, or else `end`. */
// @inline
function firstColumnFrom(side: Side, distance: i64, y: i32, start: i32, end: i32): i32 {
  const missing = distance - side.distanceTo(0, y);
  if (side.nx * start >= missing) return start;
  return side.nx * (end - 1) < missing ? end : i32(ceil(f64(missing) / f64(side.nx)));
}

/** Each use is compiled for its own method. */
// @inline
function addRows(model: Model): void {
  const leftRange = max(leftSide.reach, i64(rangeOf(model)));
  const rightRange = max(rightSide.reach, i64(rangeOf(model)));
  const boxStart = max(min(trap.left0, trap.left1) >> UNIT_BITS, 0);
  const boxEnd = min((max(trap.right0, trap.right1) + UNIT - 1) >> UNIT_BITS, sums.width << sums.shift);
  if (boxStart >= boxEnd) return;
  const endRow = min((trap.y1 + UNIT - 1) >> UNIT_BITS, sums.height << sums.shift);
  for (let y = max(trap.y0 >> UNIT_BITS, 0); y < endRow; y++) {
    const centre = y * UNIT + UNIT / 2;
    const isInnerRow = min(centre - trap.y0, trap.y1 - centre) >= flatRangeOf(model);
    const row = rowTerm(model, y);
    let before: f64 = 0;
    let x = firstColumnFrom(leftSide, 1 - leftSide.reach, y, boxStart, boxEnd);
    while (x < boxEnd) {
      const inLeft = leftSide.distanceTo(x, y);
      const inRight = -rightSide.distanceTo(x, y);
      if (inRight <= -rightSide.reach) break;
      const isMiddle = inLeft >= leftRange && inRight >= rightRange;
      const shade = isMiddle && isInnerRow ? 1 : shadeOf(model, x, y, row, inLeft, inRight);
      addStep(x, y, shade - before);
      before = shade;
      x = isMiddle ? firstColumnFrom(rightSide, 1 - rightRange, y, x + 1, boxEnd) : x + 1;
    }
    addStep(x, y, -before);
  }
}
