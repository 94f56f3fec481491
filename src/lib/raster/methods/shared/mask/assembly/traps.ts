import {Rect} from "../../../../../geometry/kernel/assembly/rect";
import {band, lightRun} from "./band";
import {boxMask, leftOf, Side, STEP_BITS, STEPS} from "./tables";

/** The first column past the place `x`, held to the columns from `least` to `most`. */
// @inline
function columnPast(x: f64, least: i32, most: i32): i32 {
  return x < f64(least) ? least : x >= f64(most) ? most : i32(x) + 1;
}

/**
 * Draws the part of a trapezoid that lies in the band: what is inside its box, right of one side and left of the other.
 *
 * Along a row, the distance from a side is d + nx × x, where d is that of column 0. It reaches a value v at the column
 * (v − d) / nx. Solving for v = ±reach on both sides splits the row, so the slope table is read only near a side:
 *
 *   empty | start … near the left side … | solid … | solidEnd … near the right side … | end: empty
 */
export function drawTrap(box: Rect, left: Side, right: Side): void {
  const x0 = box.x0;
  const x1 = box.x1;
  const y0 = max(box.y0, band.start * STEPS);
  const y1 = min(box.y1, band.end * STEPS);
  assert(x0 < x1 && y0 < y1, "a box in a band's list must reach into the band");
  assert(left.nx >= 0 && right.nx >= 0, "the normal of a side must point to the right");
  const firstRow = y0 >> STEP_BITS;
  const firstColumn = x0 >> STEP_BITS;
  const endColumn = (x1 + STEPS - 1) >> STEP_BITS;
  const leftX = i64(left.nx);
  const leftY = i64(left.ny);
  const leftMasks = left.masks;
  const leftReach = left.reach;
  const rightX = i64(right.nx);
  const rightY = i64(right.ny);
  const rightMasks = right.masks;
  const rightReach = right.reach;
  // 1 / nx. The addend keeps it finite for a side that is horizontal, or is not there.
  const leftScale = 1 / (left.nx + 1e-30);
  const rightScale = 1 / (right.nx + 1e-30);
  let fromLeft = i64(left.offset) + leftY * firstRow;
  let fromRight = i64(right.offset) + rightY * firstRow;
  for (let y = firstRow; y * STEPS < y1; y++, fromLeft += leftY, fromRight += rightY) {
    const bottom = max(y0 - y * STEPS, 0);
    const top = min(y1 - y * STEPS, STEPS);
    const row = band.row(y);
    // Half a unit of distance outweighs the rounding of these products, and changes no comparison of whole units.
    const start = columnPast((f64(-leftReach - fromLeft) + 0.5) * leftScale, firstColumn, endColumn);
    const end = columnPast((f64(rightReach - fromRight) - 0.5) * rightScale, firstColumn, endColumn);
    const solid = columnPast((f64(leftReach - fromLeft) - 0.5) * leftScale, (x0 + STEPS - 1) >> STEP_BITS, endColumn);
    const solidEnd = columnPast((f64(-rightReach - fromRight) + 0.5) * rightScale, firstColumn, x1 >> STEP_BITS);
    for (let x = start; x < end; x++) {
      if (x === solid && solid < solidEnd) {
        lightRun(row.plus(x), row.plus(solidEnd), boxMask(0, bottom, STEPS, top));
        x = solidEnd - 1;
        continue;
      }
      const inBox = boxMask(max(x0 - x * STEPS, 0), bottom, min(x1 - x * STEPS, STEPS), top);
      const pastLeft = ~leftOf(leftMasks, fromLeft + leftX * x, leftReach);
      const beforeRight = leftOf(rightMasks, fromRight + rightX * x, rightReach);
      row.plus(x).light(inBox & pastLeft & beforeRight);
    }
  }
}
