// The accumulator for the common case: axis-aligned edges only, and grey levels out.
//
// It holds the second difference of coverage, along x and then along y. The quadrant above and to the right of a point
// is then just that point's four bilinear weights, a rectangle is four such corners whatever its size, and one
// two-dimensional prefix sum turns it all into coverage. Marks are 32-bit integers, in which a full pixel is 2³⁰:
//
//   bit 31 30   29 …………………………… 0
//   whole       fraction of the pixel, whose top bits are the grey level
//
// Marks and their sums may wrap around on the way. Only the final coverage must fit, which it does below 4.
import {FRACTION, FRACTION_BITS, ONE} from "./fixed";
import {Rect} from "./rect";
import {Shelf, TILE, tile} from "./tile";

export const FULL_BITS = 30;
export const FULL = 1 << FULL_BITS;

/** Bytes in a row of marks, which is padded to whole vectors. */
export const ROW: usize = (TILE + 4) * 4;
/** All zero between tiles. */
export const MARKS = memory.data((TILE + 2) * i32(ROW), 16);

/** In each lane, the address that the mark of pixel (0, 0) would have if the tile reached that far. */
// @inline
function originOfMarks(): v128 {
  return i32x4.splat(i32(MARKS - usize(tile.y) * ROW - usize(tile.x) * 4));
}

/**
 * Adds lanes 0 and 1 to one mark and its neighbour, and takes lanes 2 and 3 from another and its neighbour. The same goes
 * for the marks above those.
 */
// @inline
function addSquares(plus: usize, minus: usize, pairs: v128, pairsAbove: v128): void {
  v128.store64_lane(plus, i32x4.add(v128.load64_zero(plus), pairs), 0);
  v128.store64_lane(minus, i32x4.sub(v128.load64_splat(minus), pairs), 1);
  v128.store64_lane(plus, i32x4.add(v128.load64_zero(plus, ROW), pairsAbove), 0, ROW);
  v128.store64_lane(minus, i32x4.sub(v128.load64_splat(minus, ROW), pairsAbove), 1, ROW);
}

// #region corners
/**
 * Adds the quadrants above and to the right of points 0 and 2, and takes away those of points 1 and 3.
 *
 * A point with the fractions fx and fy leaves four marks:
 *
 *   above = fy − beyond        beyond = fx × fy
 *   here  = 1 − fx − above     right  = fx − beyond
 *
 * Only the product is rounded, from 40 bits to 30, and the other three are derived from it. The four then still add up
 * exactly, by rows and by columns, so the error of 2⁻³⁰ stays in the point's own pixel. To fit 32 bits, the product is
 * taken in two parts: with the high 10 bits of fy, and with the low 10.
 */
// @inline
function addCorners(xs: v128, ys: v128, origin: v128): void {
  const spare = FULL_BITS - FRACTION_BITS;
  const fx = v128.and(xs, i32x4.splat(FRACTION));
  const fy = v128.and(ys, i32x4.splat(FRACTION));
  const lowPart = i32x4.shr_u(i32x4.mul(fx, v128.and(ys, i32x4.splat((1 << spare) - 1))), spare);
  const beyond = i32x4.add(i32x4.mul(fx, i32x4.shr_u(fy, spare)), lowPart);
  const right = i32x4.sub(i32x4.shl(fx, spare), beyond);
  const above = i32x4.sub(i32x4.shl(fy, spare), beyond);
  const here = i32x4.sub(i32x4.sub(i32x4.splat(FULL), i32x4.shl(fx, spare)), above);
  // Both factors fit 16 bits, and for those the dot product is a faster multiplication.
  const rows = i32x4.dot_i16x8_s(i32x4.shr_s(ys, FRACTION_BITS), i32x4.splat(i32(ROW)));
  const marks = i32x4.add(i32x4.add(origin, rows), i32x4.shl(i32x4.shr_s(xs, FRACTION_BITS), 2));
  const a = usize(i32x4.extract_lane(marks, 0));
  const b = usize(i32x4.extract_lane(marks, 1));
  const c = usize(i32x4.extract_lane(marks, 2));
  const d = usize(i32x4.extract_lane(marks, 3));
  addSquares(a, b, i32x4.shuffle(here, right, 0, 4, 1, 5), i32x4.shuffle(above, beyond, 0, 4, 1, 5));
  addSquares(c, d, i32x4.shuffle(here, right, 2, 6, 3, 7), i32x4.shuffle(above, beyond, 2, 6, 3, 7));
}
// #endregion

// The two ends of a short shelf, or sides of a narrow rectangle, mark the same pixels, and the processor would wait between
// them. So these loops take the left ones from the start of their list, and the right ones from its end.

/** Adds shelves two at a time. The list needs room for one more, of no length, which pairs with an odd last one. */
export function addIntegerShelves(first: Shelf, end: Shelf): void {
  const origin = originOfMarks();
  if (first < end) end.vector = i32x4.shuffle(first.vector, first.vector, 0, 0, 2, 3);
  let other = first.plus((first.countTo(end) - 1) & ~1);
  for (let shelf = first; shelf < end; shelf = shelf.plus(2), other = other.plus(-2)) {
    assert(tile.holds(shelf.x0, shelf.y) && tile.holds(shelf.next.x1, shelf.next.y), "a corner must lie in its tile");
    const a = i32x4.shuffle(shelf.vector, other.vector, 0, 5, 2, 7);
    const b = i32x4.shuffle(shelf.next.vector, other.next.vector, 0, 5, 2, 7);
    addCorners(i64x2.shuffle(a, b, 0, 2), i64x2.shuffle(a, b, 1, 3), origin);
  }
}

/** Adds the area of each rectangle, with no regard to overlap. */
export function addIntegerRects(first: Rect, end: Rect): void {
  const origin = originOfMarks();
  for (let rect = first, other = end.previous; rect < end; rect = rect.next, other = other.previous)
    addSides(rect, other, origin);
}

/** The same, and returns their summed area in pixels. */
export function sumIntegerRects(first: Rect, end: Rect): f64 {
  const origin = originOfMarks();
  // An area has up to 54 bits. Dropping 24 leaves room for the sum of any list.
  const dropped = 24;
  let area: u64 = 0;
  for (let rect = first, other = end.previous; rect < end; rect = rect.next, other = other.previous) {
    addSides(rect, other, origin);
    area += (u64(u32(rect.x1 - rect.x0)) * u64(u32(rect.y1 - rect.y0))) >> dropped;
  }
  return f64(area) * (f64(1 << dropped) / (ONE * ONE));
}

/** Adds the left corners of one rectangle, and the right corners of another. */
// @inline
function addSides(rect: Rect, other: Rect, origin: v128): void {
  assert(tile.holds(rect.x0, rect.y0) && tile.holds(rect.x1, rect.y1), "a corner must lie in its tile");
  const lows = i32x4.shuffle(rect.vector, other.vector, 0, 4, 1, 5);
  const highs = i32x4.shuffle(other.vector, rect.vector, 2, 6, 3, 7);
  const xs = i64x2.shuffle(lows, highs, 0, 2);
  addCorners(i32x4.shuffle(xs, xs, 0, 2, 2, 0), i64x2.shuffle(lows, highs, 1, 3), origin);
}
