// Turns the float64 accumulator into pixels, and leaves it empty.
//
// Coverage is rounded to a multiple of 2⁻²⁴, which a float32 holds exactly. That drops the float64 noise of sloped
// edges, so empty is 0, full is 1, and the bytes do not depend on how the stamp was cut up.
import {LEVELS} from "../../../base/levels";
import {ROUNDER} from "./fixed";
import {job} from "./job";
import {MARKS, ROW, TILE, tile} from "./tile";

const STEP: f64 = 1.0 / f64(1 << 24);
/** Areas of rectangles are multiples of 2⁻⁴⁰. Adding half of that keeps them clear of ties, which would round to even. */
const BIAS: f64 = 1.0 / f64(u64(1) << 41);

/** The running sums down each column. */
const COLUMNS = memory.data(TILE * 8, 16);

/** Moves two marks into their columns' sums, and returns the running sum of those two. */
// @inline
function gather(mark: usize, column: usize): v128 {
  const zero = f64x2.splat(0);
  const sum = f64x2.add(v128.load(column), v128.load(mark));
  v128.store(column, sum);
  v128.store(mark, zero);
  return f64x2.add(sum, i64x2.shuffle(zero, sum, 0, 2));
}

// @inline
function last(pair: v128): v128 {
  return i64x2.shuffle(pair, pair, 1, 1);
}

/** Two pairs of coverage as four grey levels. */
// @inline
function toLevels(low: v128, high: v128): v128 {
  const rounder = f64x2.splat(ROUNDER / LEVELS);
  return i32x4.shuffle(f64x2.add(low, rounder), f64x2.add(high, rounder), 0, 2, 4, 6);
}

/** Two pairs of coverage as four float32. */
// @inline
function toFloats(low: v128, high: v128): v128 {
  const rounder = f64x2.splat(ROUNDER * STEP);
  const a = f32x4.demote_f64x2_zero(f64x2.sub(f64x2.add(low, rounder), rounder));
  const b = f32x4.demote_f64x2_zero(f64x2.sub(f64x2.add(high, rounder), rounder));
  return i64x2.shuffle(a, b, 0, 2);
}

// #region prefix
// @inline
function resolveRow(mark: usize, out: usize, width: i32, floats: bool): void {
  // With half a step more, a grey level comes out as if the float32 coverage had been rounded half up.
  const bias = floats ? BIAS : BIAS + STEP / 2;
  // Inverted, a pixel is −(coverage − 1 − bias).
  let carry = f64x2.splat(job.inverted ? -1 - bias : bias);
  const sign = f64x2.splat(job.inverted ? -1 : 1);
  const end = COLUMNS + (usize(width) << 3);
  for (let column = COLUMNS; column < end; column += 64, mark += 64) {
    // Sum eight pixels among themselves first, so that only one addition waits for the pixels before them.
    let a = gather(mark, column);
    let b = f64x2.add(gather(mark + 16, column + 16), last(a));
    let c = f64x2.add(gather(mark + 32, column + 32), last(b));
    let d = f64x2.add(gather(mark + 48, column + 48), last(c));
    a = f64x2.add(a, carry);
    b = f64x2.add(b, carry);
    c = f64x2.add(c, carry);
    d = f64x2.add(d, carry);
    carry = last(d);
    a = f64x2.mul(a, sign);
    b = f64x2.mul(b, sign);
    c = f64x2.mul(c, sign);
    d = f64x2.mul(d, sign);
    if (floats) {
      v128.store(out, toFloats(a, b));
      v128.store(out + 16, toFloats(c, d));
      out += 32;
    } else {
      const words = i16x8.narrow_i32x4_s(toLevels(a, b), toLevels(c, d));
      v128.store64_lane(out, i8x16.min_u(i8x16.narrow_i16x8_u(words, words), i8x16.splat(i8(LEVELS))), 0);
      out += 8;
    }
  }
}
// #endregion

export function resolveFloats(): void {
  const width = tile.width;
  memory.fill(COLUMNS, 0, TILE * 8);
  for (let row = 0; row < tile.height; row++) {
    const marks = MARKS + usize(row) * ROW;
    const out = job.pixelAddress(tile.x, tile.y + row);
    if (job.floats) resolveRow(marks, out, width, true);
    else resolveRow(marks, out, width, false);
    v128.store(marks + (usize(width) << 3), f64x2.splat(0));
  }
  memory.fill(MARKS + usize(tile.height) * ROW, 0, 2 * ROW);
}

/** Writes a box of pixels that are all empty or all full, without the accumulator. */
export function fill(x: i32, y: i32, width: i32, height: i32, full: bool): void {
  const value = full === job.inverted ? i8x16.splat(0) : job.floats ? f32x4.splat(1) : i8x16.splat(i8(LEVELS));
  for (let row = y; row < y + height; row++) {
    const end = job.pixelAddress(x + width, row);
    for (let out = job.pixelAddress(x, row); out < end; out += 16) v128.store(out, value);
  }
}
