// The accumulator of tile.ts again, in 32-bit integers, for the common case: upright edges only, and grey levels out.
// Twice as many cells fit a vector. A full pixel is 2³⁰, so a pixel's top byte is its grey level.
//
// Only the product of a corner's two fractions is rounded, and the other three weights are derived from it. They still
// add up exactly, so the error of 2⁻³⁰ stays in the corner's own pixel.
import {address} from "./resolve";
import {FRACTION_BITS, ONE, TILE} from "./tile";

const ROW: usize = (TILE + 4) * 4;
const CELLS = memory.data((TILE + 2) * i32(ROW), 16);
const COLUMNS = memory.data(TILE * 4, 16);
const FULL = 1 << 30;
/** Half a level, and the half of 2⁻²⁴ that the float64 accumulator also adds. */
const ROUNDING = (1 << 23) + (1 << 5);

let origin: usize = 0;

export function placeIntegerTile(x: i32, y: i32): void {
  origin = CELLS - usize(y) * ROW - usize(x) * 4;
}

/** Adds the low pair of weights to one cell and its neighbour, and takes the high pair from another. */
function addPairs(plus: usize, minus: usize, pairs: v128): void {
  v128.store64_lane(plus, i32x4.add(v128.load64_zero(plus), pairs), 0);
  v128.store64_lane(minus, i32x4.sub(v128.load64_splat(minus), pairs), 1);
}

/** Adds the quadrants above and to the right of points 0 and 2, and takes away those of points 1 and 3. */
function addCorners(xs: v128, ys: v128, base: v128): void {
  const fx = v128.and(xs, i32x4.splat((1 << FRACTION_BITS) - 1));
  const fy = v128.and(ys, i32x4.splat((1 << FRACTION_BITS) - 1));
  const rest = i32x4.shr_u(i32x4.mul(fx, v128.and(ys, i32x4.splat(1023))), 10);
  const beyond = i32x4.add(i32x4.mul(fx, i32x4.shr_u(fy, 10)), rest);
  const right = i32x4.sub(i32x4.shl(fx, 10), beyond);
  const above = i32x4.sub(i32x4.shl(fy, 10), beyond);
  const here = i32x4.sub(i32x4.sub(i32x4.splat(FULL), i32x4.shl(fx, 10)), above);
  const rows = i32x4.dot_i16x8_s(i32x4.shr_s(ys, FRACTION_BITS), i32x4.splat(i32(ROW)));
  const cells = i32x4.add(i32x4.add(base, rows), i32x4.shl(i32x4.shr_s(xs, FRACTION_BITS), 2));
  const a = usize(i32x4.extract_lane(cells, 0));
  const b = usize(i32x4.extract_lane(cells, 1));
  const c = usize(i32x4.extract_lane(cells, 2));
  const d = usize(i32x4.extract_lane(cells, 3));
  inline.always(addPairs(a, b, i32x4.shuffle(here, right, 0, 4, 1, 5)));
  inline.always(addPairs(a + ROW, b + ROW, i32x4.shuffle(above, beyond, 0, 4, 1, 5)));
  inline.always(addPairs(c, d, i32x4.shuffle(here, right, 2, 6, 3, 7)));
  inline.always(addPairs(c + ROW, d + ROW, i32x4.shuffle(above, beyond, 2, 6, 3, 7)));
}

/** As `addShelves`. The list needs room for one more. */
export function addIntegerShelves(start: usize, end: usize): void {
  const base = i32x4.splat(i32(origin));
  if (end > start) v128.store(end, i32x4.shuffle(v128.load(start), v128.load(start), 0, 0, 2, 3));
  for (let at = start; at < end; at += 32) {
    const first = v128.load(at);
    const second = v128.load(at, 16);
    inline.always(addCorners(i64x2.shuffle(first, second, 0, 2), i64x2.shuffle(first, second, 1, 3), base));
  }
}

/** As `addRects`. Returns their summed area in pixels. */
export function addIntegerRects(start: usize, end: usize): f64 {
  const base = i32x4.splat(i32(origin));
  let area: u64 = 0;
  for (let at = start; at < end; at += 16) {
    const rect = v128.load(at);
    inline.always(addCorners(i32x4.shuffle(rect, rect, 0, 2, 2, 0), i32x4.shuffle(rect, rect, 1, 1, 3, 3), base));
    area += (u64(load<u32>(at, 8) - load<u32>(at)) * u64(load<u32>(at, 12) - load<u32>(at, 4))) >> 24;
  }
  return f64(area) * (f64(1 << 24) / (ONE * ONE));
}

/** The running sum of four cells, on top of the last lane of the four before. */
function scan(cells: v128, before: v128): v128 {
  const pairs = i32x4.add(cells, i64x2.shl(cells, 32));
  const spread = i8x16.swizzle(pairs, i8x16(-1, -1, -1, -1, -1, -1, -1, -1, 4, 5, 6, 7, 4, 5, 6, 7));
  return i32x4.add(i32x4.add(pairs, spread), i32x4.shuffle(before, before, 3, 3, 3, 3));
}

/** Moves four cells into their columns' sums, and returns those. */
function gather(cell: usize, column: usize): v128 {
  const sum = i32x4.add(v128.load(column), v128.load(cell));
  v128.store(column, sum);
  v128.store(cell, i32x4.splat(0));
  return sum;
}

/** The top 16 bits of eight pixels. */
function words(low: v128, high: v128): v128 {
  return i16x8.narrow_i32x4_u(i32x4.shr_u(low, 16), i32x4.shr_u(high, 16));
}

function levels(low: v128, high: v128): v128 {
  return i8x16.min_u(i8x16.narrow_i16x8_u(i16x8.shr_u(low, 8), i16x8.shr_u(high, 8)), i8x16.splat(64));
}

/**
 * Writes the tile's grey levels, and leaves it empty. Returns their summed coverage to within a pixel, which falls short
 * by 4 wherever shapes lie so deep that a cell has wrapped around.
 */
export function resolveIntegers(x: i32, y: i32, width: i32, height: i32): f64 {
  memory.fill(COLUMNS, 0, TILE * 4);
  store<i32>(COLUMNS, ROUNDING);
  const span = usize((width + 15) & ~15);
  let total = i32x4.splat(0);
  for (let row = 0; row < height; row++) {
    let cell = CELLS + usize(row) * ROW;
    let out = address(x, y + row);
    let d = i32x4.splat(0);
    for (let column = COLUMNS; column < COLUMNS + (span << 2); column += 64, cell += 64, out += 16) {
      const a = inline.always(scan(inline.always(gather(cell, column)), d));
      const b = inline.always(scan(inline.always(gather(cell + 16, column + 16)), a));
      const c = inline.always(scan(inline.always(gather(cell + 32, column + 32)), b));
      d = inline.always(scan(inline.always(gather(cell + 48, column + 48)), c));
      const low = inline.always(words(a, b));
      const high = inline.always(words(c, d));
      total = i32x4.add(total, i32x4.extadd_pairwise_i16x8_u(i16x8.avgr_u(low, high)));
      v128.store(out, inline.always(levels(low, high)));
    }
    v128.store(cell, i32x4.splat(0));
  }
  memory.fill(CELLS + usize(height) * ROW, 0, 2 * ROW);
  total = i32x4.add(total, i32x4.shuffle(total, total, 2, 3, 0, 1));
  const sum = f64(i32x4.extract_lane(total, 0) + i32x4.extract_lane(total, 1));
  return (2 * sum - f64(span) * f64(height) * f64(ROUNDING >> 16)) / f64(FULL >> 16);
}
