// The accumulator: one tile of pixels, small enough to stay in the cache.
//
// It holds the second difference of coverage, along x and then along y. The quadrant above and to the right of a point
// is then just that point's four bilinear weights, a rectangle is four such corners whatever its size, and one
// two-dimensional prefix sum turns it all into coverage. Coordinates have 20 fractional bits, so the weights and their
// sums are exact in float64.
import {spend} from "./debug";
import {FRACTION, FRACTION_BITS, ONE, PIXEL} from "./fixed";
import {Item} from "./records";
import {Rect} from "./rect";

/** A tile's side in pixels. */
export const TILE = 128;

/** Bytes in a row of marks, which are float64. A corner on the tile's far side leaves marks two past its last pixel. */
export const ROW: usize = (TILE + 2) * 8;
/** All zero between tiles. */
export const MARKS = memory.data((TILE + 2) * i32(ROW), 16);

/** The tile in hand, in pixels. One at the block's border may be smaller than `TILE`. */
@unmanaged
class Tile {
  x: i32;
  y: i32;
  width: i32;
  height: i32;
  /** Whether it is drawn in the accumulator of integers.ts and not in this one. */
  integers: bool;

  /** Whether a point in fixed point is inside the tile or on its border. */
  @inline holds(x: i32, y: i32): bool {
    return u32(x - this.x * PIXEL) <= u32(this.width * PIXEL) && u32(y - this.y * PIXEL) <= u32(this.height * PIXEL);
  }
}

export const tile = changetype<Tile>(memory.data(offsetof<Tile>(), 16));

/**
 * A horizontal edge of the covered region, in fixed point. It adds everything above the stretch from x0 to x1, and if
 * x1 < x0 it takes that away. The height is held twice, so that the record is the xs and the ys of its two corners.
 */
@unmanaged
export class Shelf extends Item<Shelf> {
  x0: i32;
  x1: i32;
  y: i32;
  yAgain: i32;
}

/** The address that the mark of pixel (0, 0) would have, if the tile reached that far. */
// @inline
function originOfMarks(): usize {
  return MARKS - usize(tile.y) * ROW - usize(tile.x) * 8;
}

/** (1 − f, f) for the fraction f of a fixed-point coordinate, in fixed point. */
// @inline
function weights(coordinate: i32): v128 {
  const fraction = coordinate & FRACTION;
  return f64x2.convert_low_i32x4_s(i32x4.replace_lane(i32x4.splat(PIXEL - fraction), 1, fraction));
}

/** Adds to a mark and to its neighbour on the right. */
// @inline
function add(mark: usize, pair: v128): void {
  v128.store(mark, f64x2.add(v128.load(mark), pair));
}

// #region corners
/** Adds everything above the stretch from x0 to x1 at height y, all in fixed point. If x1 < x0, it is taken away. */
// @inline
function addShelf(origin: usize, x0: i32, x1: i32, y: i32): void {
  assert(tile.holds(x0, y) && tile.holds(x1, y), "a corner must lie in its tile");
  const row = origin + usize(y >> FRACTION_BITS) * ROW;
  const start = row + (usize(x0 >> FRACTION_BITS) << 3);
  const end = row + (usize(x1 >> FRACTION_BITS) << 3);
  // The weights along y also turn those along x from fixed point into pixels.
  const whole = 1 / ONE;
  const above = f64(y & FRACTION) * (whole / ONE);
  const left = weights(x0);
  const right = weights(x1);
  add(start, f64x2.mul(left, f64x2.splat(whole - above)));
  add(start + ROW, f64x2.mul(left, f64x2.splat(above)));
  add(end, f64x2.mul(right, f64x2.splat(above - whole)));
  add(end + ROW, f64x2.mul(right, f64x2.splat(-above)));
}

/** Adds the area of each rectangle in a list, with no regard to overlap. */
export function addFloatRects(first: Rect, end: Rect): void {
  const origin = originOfMarks();
  for (let rect = first; rect < end; rect = rect.next) {
    const x0 = rect.x0;
    const x1 = rect.x1;
    addShelf(origin, x0, x1, rect.y0);
    addShelf(origin, x1, x0, rect.y1);
  }
}
// #endregion

export function addFloatShelves(first: Shelf, end: Shelf): void {
  const origin = originOfMarks();
  for (let shelf = first; shelf < end; shelf = shelf.next) addShelf(origin, shelf.x0, shelf.x1, shelf.y);
}

/**
 * A piece of edge inside one pixel, which rises by `rise` and whose middle is `offset` from the pixel's left side. To its
 * right lie rise × (1 − offset) of this pixel and `rise` of each later one, so the differences along x are that and
 * rise × offset. It touches only its own row, so the row above takes both back.
 */
// @inline
function addPiece(mark: usize, rise: f64, offset: f64): void {
  assert(mark >= MARKS && mark < MARKS + usize(tile.height + 1) * ROW, "an edge must lie in its tile");
  spend(1);
  const pair = f64x2(rise - rise * offset, rise * offset);
  add(mark, pair);
  add(mark + ROW, f64x2.neg(pair));
}

// #region edge
/** Adds (sign 1) or takes away (−1) everything to the right of the edge that rises from (xa, ya) to (xb, yb). */
// @inline
export function addEdge(xa: f64, ya: f64, xb: f64, yb: f64, sign: f64): void {
  xa -= tile.x;
  xb -= tile.x;
  ya -= tile.y;
  yb -= tile.y;
  const slope = (xb - xa) / (yb - ya);
  let x = xa;
  let y = ya;
  for (let row = i32(ya); y < yb; row++) {
    const last = yb <= f64(row + 1);
    const nextY = last ? yb : f64(row + 1);
    const nextX = last ? xb : xa + (nextY - ya) * slope;
    const rise = (nextY - y) * sign;
    let left = x < nextX ? x : nextX;
    const right = x < nextX ? nextX : x;
    let column = i32(left);
    let mark = MARKS + usize(row) * ROW + (usize(column) << 3);
    let rest = rise;
    if (right > f64(column + 1)) {
      const risePerX = rise / (right - left);
      for (; right > f64(column + 1); column++, mark += 8) {
        const across = f64(column + 1) - left;
        addPiece(mark, across * risePerX, 1 - across * 0.5);
        rest -= across * risePerX;
        left = column + 1;
      }
    }
    addPiece(mark, rest, (left + right) * 0.5 - f64(column));
    x = nextX;
    y = nextY;
  }
}
// #endregion
