import {columnsPast, columnsPerDistance} from "../../../../../geometry/kernel/assembly/columns";
import {Rect} from "../../../../../geometry/kernel/assembly/rect";
import {band, lightRun} from "./band";
import {boxMask, leftOf, Side, STEP_BITS, STEPS} from "./tables";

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
  // The left side is in the first lane, and the right one in the second.
  const scales = columnsPerDistance(f64x2(left.nx, right.nx));
  // Half a unit of distance outweighs the rounding of the products below, and changes no comparison of whole units.
  const outwards = f64x2(0.5 - f64(leftReach), f64(rightReach) - 0.5);
  const least = f64x2.splat(firstColumn);
  const most = f64x2.splat(endColumn);
  const leastSolid = f64x2((x0 + STEPS - 1) >> STEP_BITS, firstColumn);
  const mostSolid = f64x2(endColumn, x1 >> STEP_BITS);
  const rise = f64x2(left.ny, right.ny);
  let distances = f64x2.add(f64x2(left.offset, right.offset), f64x2.mul(rise, f64x2.splat(firstRow)));
  let fromLeft = i64(left.offset) + leftY * firstRow;
  let fromRight = i64(right.offset) + rightY * firstRow;
  for (let y = firstRow; y * STEPS < y1; y++, fromLeft += leftY, fromRight += rightY) {
    const bottom = max(y0 - y * STEPS, 0);
    const top = min(y1 - y * STEPS, STEPS);
    const row = band.row(y);
    const outer = columnsPast(f64x2.mul(f64x2.sub(outwards, distances), scales), least, most);
    const inner = columnsPast(f64x2.mul(f64x2.sub(f64x2.neg(outwards), distances), scales), leastSolid, mostSolid);
    distances = f64x2.add(distances, rise);
    const start = i32x4.extract_lane(outer, 0);
    const end = i32x4.extract_lane(outer, 2);
    const solid = i32x4.extract_lane(inner, 0);
    const solidEnd = i32x4.extract_lane(inner, 2);
    const wholeRow = boxMask(0, bottom, STEPS, top);
    for (let x = start; x < end; x++) {
      if (x === solid && solid < solidEnd) {
        lightRun(row.plus(x), row.plus(solidEnd), wholeRow);
        x = solidEnd - 1;
        continue;
      }
      const from = x0 - x * STEPS;
      const to = x1 - x * STEPS;
      const inBox = from <= 0 && to >= STEPS ? wholeRow : boxMask(max(from, 0), bottom, min(to, STEPS), top);
      const pastLeft = ~leftOf(leftMasks, fromLeft + leftX * x, leftReach);
      const beforeRight = leftOf(rightMasks, fromRight + rightX * x, rightReach);
      row.plus(x).light(inBox & pastLeft & beforeRight);
    }
  }
}
