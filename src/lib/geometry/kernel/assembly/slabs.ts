// Wires that cross make a union with their count squared in corners. A pixel's area does not need those corners: moving
// strips sideways within a column of pixels changes no area there. So all the rectangles that run the cell's whole height,
// its slabs, can be pushed together into one for each column; and likewise for rows. This is the simplifying step of Chan's
// algorithm for Klee's measure problem, taken pixel by pixel.
import {Cell} from "./cell";
import {spend, took} from "./debug";
import {FRACTION_BITS, PIXEL} from "./fixed";
import {Item} from "./records";
import {Axis, Rect, swapCorners} from "./rect";
import {Route} from "./routes";
import {sort} from "./sort";
import {allocate, release} from "./stack";

/** The extent of a slab along the axis that is squeezed. */
@unmanaged
class Interval extends Item<Interval> {
  /** Until `join` this is `low`, to sort by. After it, it is the summed length of the intervals before this one. */
  key: f64;
  low: i32;
  high: i32;
}

/** Lanes 0 and 2 count the rectangles that have the cell's left and right sides, and 1 and 3 those with its bottom and top. */
export function countSlabs(cell: Cell): v128 {
  const box = cell.vector;
  spend(cell.rectCount);
  // A comparison that holds gives −1.
  let counts = i32x4.splat(0);
  for (let rect = cell.rects, end = cell.rectsEnd; rect < end; rect = rect.next) {
    const same = i32x4.eq(rect.vector, box);
    counts = i32x4.sub(counts, v128.and(same, swapCorners(same)));
  }
  return counts;
}

/** Where slabs far outnumber the pixels along an axis, leaves one for each pixel. Returns whether it did. */
export function squeezeSlabs(cell: Cell, counts: v128): bool {
  const horizontal = i32x4.extract_lane(counts, 0);
  const vertical = i32x4.extract_lane(counts, 1);
  if (areMany(vertical, cell.x1 - cell.x0)) squeeze(cell, Axis.X, vertical);
  else if (areMany(horizontal, cell.y1 - cell.y0)) squeeze(cell, Axis.Y, horizontal);
  else return false;
  return true;
}

/** Half as many again as the pixels, and a few more: then the list is sure to get shorter. */
// @inline
function areMany(slabs: i32, length: i32): bool {
  return 2 * slabs > 3 * (length >>> FRACTION_BITS) + 16;
}

// @inline
function isSlab(rect: Rect, box: v128, axis: Axis): bool {
  // The bits of the lanes y0 and y1, or of x0 and x1.
  const across = axis === Axis.X ? 0b1010 : 0b0101;
  return (i32x4.bitmask(i32x4.eq(rect.vector, box)) & across) === across;
}

function squeeze(cell: Cell, axis: Axis, count: i32): void {
  took(Route.Squeezed);
  spend(8 * cell.rectCount);
  const box = cell.vector;
  const low = cell.box.low(axis);
  const high = cell.box.high(axis);
  const end = cell.rectsEnd;
  const slabs = allocate<Interval>(count);
  for (let rect = cell.rects, slab = slabs; rect < end; rect = rect.next) {
    if (!isSlab(rect, box, axis)) continue;
    slab.key = slab.low = rect.low(axis);
    slab.high = rect.high(axis);
    slab = slab.next;
  }
  const slabsEnd = join(slabs, slabs.plus(count));

  // What the slabs leave free moves to the low side of its pixel, and the other rectangles move with it.
  let out = cell.rects;
  for (let rect = cell.rects; rect < end; rect = rect.next) {
    if (isSlab(rect, box, axis)) continue;
    const from = rect.low(axis) === low ? low : moved(slabs, slabsEnd, rect.low(axis));
    const to = rect.high(axis) === high ? high : moved(slabs, slabsEnd, rect.high(axis));
    out.vector = rect.vector;
    out.setExtent(axis, from, to);
    out = out.nextIf(from < to);
  }
  // The slabs of each pixel become one, on its high side.
  for (let border = low, before = 0; border < high; ) {
    border = min((border & -PIXEL) + PIXEL, high);
    const length = lengthBelow(slabs, slabsEnd, border) - before;
    if (length === 0) continue;
    before += length;
    out.vector = box;
    out.setExtent(axis, border - length, border);
    out = out.next;
  }
  assert(out < end, "squeezing must shorten the list");
  cell.rectsEnd = out;
  release(slabs.address);
}

/** Sorts intervals and joins those that meet. Returns their new end. */
function join(first: Interval, end: Interval): Interval {
  sort(first, end);
  let last = first;
  last.key = 0;
  for (let interval = first.next; interval < end; interval = interval.next) {
    if (interval.low <= last.high) last.high = max(last.high, interval.high);
    else {
      const before = last.key + f64(last.high - last.low);
      last = last.next;
      last.vector = interval.vector;
      last.key = before;
    }
  }
  return last.next;
}

/** A coordinate moves down by as much slab as lies below it in its own pixel. */
// @inline
function moved(first: Interval, end: Interval, coordinate: i32): i32 {
  return coordinate - lengthBelow(first, end, coordinate) + lengthBelow(first, end, coordinate & -PIXEL);
}

/** How much of the joined intervals lies below a coordinate. */
function lengthBelow(first: Interval, end: Interval, coordinate: i32): i32 {
  while (first.next < end) {
    const middle = first.plus(first.countTo(end) >> 1);
    if (middle.low <= coordinate) first = middle;
    else end = middle;
  }
  return i32(first.key) + max(0, min(coordinate, first.high) - first.low);
}
