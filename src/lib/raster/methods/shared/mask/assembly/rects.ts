import {Rect} from "../../../../../geometry/kernel/assembly/rect";
import {ALL_LIT, band, lightRun, Subpixel} from "./band";
import {across, boxMask, STEP_BITS, STEPS} from "./tables";

/** Draws the part of a box, in steps, that lies in the band. Only its first and last rows and columns need the tables. */
export function drawRect(box: Rect): void {
  const x0 = box.x0;
  const x1 = box.x1;
  const y0 = max(box.y0, band.start * STEPS);
  const y1 = min(box.y1, band.end * STEPS);
  assert(x0 < x1 && y0 < y1, "a box in a band's list must reach into the band");
  const firstColumn = x0 >> STEP_BITS;
  const lastColumn = (x1 - 1) >> STEP_BITS;
  const firstRow = y0 >> STEP_BITS;
  const lastRow = (y1 - 1) >> STEP_BITS;
  // The steps that the box covers in its first column, and in its last. If those are one, it does no harm to draw both.
  const left = x0 - firstColumn * STEPS;
  const leftEnd = min(x1 - firstColumn * STEPS, STEPS);
  const rightStart = max(x0 - lastColumn * STEPS, 0);
  const right = x1 - lastColumn * STEPS;
  const last = lastColumn - firstColumn;
  const stride = band.stride;
  const bottom = band.row(firstRow).plus(firstColumn);
  const top = bottom.offset(usize(lastRow - firstRow) * stride);
  drawRow(bottom, last, left, leftEnd, rightStart, right, y0 - firstRow * STEPS, min(y1 - firstRow * STEPS, STEPS));
  if (top === bottom) return;
  drawRow(top, last, left, leftEnd, rightStart, right, 0, y1 - lastRow * STEPS);

  // The rows between are all alike: a mask on the left, full sub-pixels, and a mask on the right.
  const leftMask = across(left, leftEnd);
  const rightMask = across(rightStart, right);
  if (last <= 2) {
    const middleMask = last === 2 ? ALL_LIT : 0;
    for (let row = bottom.offset(stride); row < top; row = row.offset(stride)) {
      row.light(leftMask);
      row.next.light(middleMask);
      row.plus(last).light(rightMask);
    }
    return;
  }
  for (let row = bottom.offset(stride); row < top; row = row.offset(stride)) {
    row.light(leftMask);
    // Full sub-pixels are stored two at a time. The last two may overlap the two before.
    const lastTwo = row.plus(last - 2);
    for (let two = row.next; two < lastTwo; two = two.plus(2)) two.vector = i64x2.splat(ALL_LIT);
    lastTwo.vector = i64x2.splat(ALL_LIT);
    row.plus(last).light(rightMask);
  }
}

/** A row of which the box covers the steps from `bottom` to `top`. `last` is the index of its last sub-pixel. */
// @inline
function drawRow(
  first: Subpixel,
  last: i32,
  left: i32,
  leftEnd: i32,
  rightStart: i32,
  right: i32,
  bottom: i32,
  top: i32,
): void {
  first.light(boxMask(left, bottom, leftEnd, top));
  lightRun(first.next, first.plus(last), boxMask(0, bottom, STEPS, top));
  first.plus(last).light(boxMask(rightStart, bottom, right, top));
}
