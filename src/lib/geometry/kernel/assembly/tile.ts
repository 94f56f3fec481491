// The accumulator: one tile of pixels, small enough to stay in the cache.
//
// It holds the second difference of coverage, along x and then along y. The quadrant above and to the right of a point
// is then just that point's four bilinear weights, a rectangle is four such corners whatever its size, and one
// two-dimensional prefix sum turns it all into coverage. Coordinates have 20 fractional bits, so the weights and their
// sums are exact in float64.

export const TILE = 128;
export const FRACTION_BITS = 20;
/** Fixed-point units in a pixel. */
export const ONE: f64 = f64(1 << FRACTION_BITS);

const FRACTION = (1 << FRACTION_BITS) - 1;
/** Bytes in a row. Weights reach two cells past the last pixel. */
export const ROW: usize = (TILE + 2) * 8;
export const CELLS = memory.data((TILE + 2) * i32(ROW), 16);

/** The lower-left corner of the tile in hand, in pixels. */
let tileX: f64 = 0;
let tileY: f64 = 0;
/** The address that the cell at (0, 0) would have. */
let origin: usize = 0;

export function placeTile(x: i32, y: i32): void {
  tileX = x;
  tileY = y;
  origin = CELLS - usize(y) * ROW - usize(x) * 8;
}

/** (1 − f, f) for the fraction f of a fixed-point coordinate, in fixed point. */
function weights(coordinate: i32): v128 {
  const fraction = coordinate & FRACTION;
  return f64x2.convert_low_i32x4_s(i32x4.replace_lane(i32x4.splat(FRACTION + 1 - fraction), 1, fraction));
}

function add(cell: usize, pair: v128): void {
  v128.store(cell, f64x2.add(v128.load(cell), pair));
}

// #region corners
/** Adds everything above the stretch from x0 to x1 at height y, all in fixed point. If x1 < x0, it is taken away. */
function addShelf(x0: i32, x1: i32, y: i32): void {
  const row = origin + usize(y >> FRACTION_BITS) * ROW;
  const whole = 1 / ONE;
  const above = f64(y & FRACTION) * (whole / ONE);
  const start = row + (usize(x0 >> FRACTION_BITS) << 3);
  const end = row + (usize(x1 >> FRACTION_BITS) << 3);
  const left = inline.always(weights(x0));
  const right = inline.always(weights(x1));
  inline.always(add(start, f64x2.mul(left, f64x2.splat(whole - above))));
  inline.always(add(start + ROW, f64x2.mul(left, f64x2.splat(above))));
  inline.always(add(end, f64x2.mul(right, f64x2.splat(above - whole))));
  inline.always(add(end + ROW, f64x2.mul(right, f64x2.splat(-above))));
}

/** Adds the area of each rectangle in a list, with no regard to overlap. */
export function addRects(start: usize, end: usize): void {
  for (let rect = start; rect < end; rect += 16) {
    const x0 = load<i32>(rect);
    const x1 = load<i32>(rect, 8);
    inline.always(addShelf(x0, x1, load<i32>(rect, 4)));
    inline.always(addShelf(x1, x0, load<i32>(rect, 12)));
  }
}
// #endregion

/** Adds a list of shelves, each a vector of x0, x1, y, y. */
export function addShelves(start: usize, end: usize): void {
  for (let at = start; at < end; at += 16) inline.always(addShelf(load<i32>(at), load<i32>(at, 4), load<i32>(at, 8)));
}

/** A piece of edge inside one pixel: it rises by `rise`, and its middle is `offset` from the pixel's left side. */
function addPiece(cell: usize, rise: f64, offset: f64): void {
  const pair = f64x2(rise - rise * offset, rise * offset);
  inline.always(add(cell, pair));
  inline.always(add(cell + ROW, f64x2.neg(pair)));
}

// #region edge
/** Adds (sign 1) or takes away (−1) everything to the right of the edge that rises from (xa, ya) to (xb, yb). */
export function addEdge(xa: f64, ya: f64, xb: f64, yb: f64, sign: f64): void {
  xa -= tileX;
  xb -= tileX;
  ya -= tileY;
  yb -= tileY;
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
    let cell = CELLS + usize(row) * ROW + (usize(column) << 3);
    let rest = rise;
    if (right > f64(column + 1)) {
      const risePerX = rise / (right - left);
      for (; right > f64(column + 1); column++, cell += 8) {
        const across = f64(column + 1) - left;
        inline.always(addPiece(cell, across * risePerX, 1 - across * 0.5));
        rest -= across * risePerX;
        left = column + 1;
      }
    }
    inline.always(addPiece(cell, rest, (left + right) * 0.5 - f64(column)));
    x = nextX;
    y = nextY;
  }
}
// #endregion
