// Turns the accumulator into pixels, and leaves it empty.
import {CELLS, ROW, TILE} from "./tile";

/** Where the pixel at (0, 0) goes. Higher rows lie at lower addresses, as row 0 of an image is its top. */
let image: usize = 0;
let stride: usize = 0;
export let floats = false;

/** The image's rows must be padded to a multiple of 16 pixels. */
export function placeImage(origin: usize, rowBytes: usize, float: bool): void {
  image = origin;
  stride = rowBytes;
  floats = float;
}

/** The running sums down each column. */
const COLUMNS = memory.data(TILE * 8, 16);

// Coverage is rounded to a multiple of 2⁻²⁴, which a float32 holds exactly. That drops the float64 noise of sloped
// edges, so empty is 0, full is 1, and the bytes do not depend on how the stamp was cut up. Areas of rectangles are
// multiples of 2⁻⁴⁰; the bias keeps them clear of the ties of that rounding.
const BIAS: f64 = 1.0 / f64(u64(1) << 41);
const HALF_STEP: f64 = 1.0 / f64(1 << 25);
/** Adding one of these leaves a last place of 2⁻²⁴, or of one grey level. */
const TO_STEPS: f64 = f64(3 << 27);
const TO_LEVELS: f64 = f64(u64(3) << 45);

export function address(x: i32, y: i32): usize {
  return image - usize(y) * stride + (usize(x) << (floats ? 2 : 0));
}

/** Moves two cells into their columns' sums, and returns the running sum of those two. */
function gather(cell: usize, column: usize): v128 {
  const zero = f64x2.splat(0);
  const sum = f64x2.add(v128.load(column), v128.load(cell));
  v128.store(column, sum);
  v128.store(cell, zero);
  return f64x2.add(sum, i64x2.shuffle(zero, sum, 0, 2));
}

function last(pair: v128): v128 {
  return i64x2.shuffle(pair, pair, 1, 1);
}

function toLevels(low: v128, high: v128): v128 {
  const magic = f64x2.splat(TO_LEVELS);
  return i32x4.shuffle(f64x2.add(low, magic), f64x2.add(high, magic), 0, 2, 4, 6);
}

function toFloats(low: v128, high: v128): v128 {
  const magic = f64x2.splat(TO_STEPS);
  const a = f32x4.demote_f64x2_zero(f64x2.sub(f64x2.add(low, magic), magic));
  const b = f32x4.demote_f64x2_zero(f64x2.sub(f64x2.add(high, magic), magic));
  return i64x2.shuffle(a, b, 0, 2);
}

// #region prefix
function resolveRow(cell: usize, out: usize, width: i32, float: bool): void {
  let carry = f64x2.splat(float ? BIAS : BIAS + HALF_STEP);
  const end = COLUMNS + (usize(width) << 3);
  for (let column = COLUMNS; column < end; column += 64, cell += 64) {
    // Sum eight pixels among themselves first, so that only one addition waits for the pixels before them.
    let a = inline.always(gather(cell, column));
    let b = f64x2.add(inline.always(gather(cell + 16, column + 16)), inline.always(last(a)));
    let c = f64x2.add(inline.always(gather(cell + 32, column + 32)), inline.always(last(b)));
    let d = f64x2.add(inline.always(gather(cell + 48, column + 48)), inline.always(last(c)));
    a = f64x2.add(a, carry);
    b = f64x2.add(b, carry);
    c = f64x2.add(c, carry);
    d = f64x2.add(d, carry);
    carry = inline.always(last(d));
    if (float) {
      v128.store(out, inline.always(toFloats(a, b)));
      v128.store(out, inline.always(toFloats(c, d)), 16);
      out += 32;
    } else {
      const words = i16x8.narrow_i32x4_s(inline.always(toLevels(a, b)), inline.always(toLevels(c, d)));
      v128.store64_lane(out, i8x16.min_u(i8x16.narrow_i16x8_u(words, words), i8x16.splat(64)), 0);
      out += 8;
    }
  }
}
// #endregion

export function resolve(x: i32, y: i32, width: i32, height: i32): void {
  memory.fill(COLUMNS, 0, TILE * 8);
  for (let row = 0; row < height; row++) {
    const cell = CELLS + usize(row) * ROW;
    if (floats) inline.always(resolveRow(cell, address(x, y + row), width, true));
    else inline.always(resolveRow(cell, address(x, y + row), width, false));
    v128.store(cell + (usize(width) << 3), f64x2.splat(0));
  }
  memory.fill(CELLS + usize(height) * ROW, 0, 2 * ROW);
}

/** Writes a block of pixels that are all empty or all full, without the accumulator. */
export function fill(x: i32, y: i32, width: i32, height: i32, full: bool): void {
  const value = !full ? i8x16.splat(0) : floats ? f32x4.splat(1) : i8x16.splat(64);
  for (let row = y; row < y + height; row++) {
    const end = address(x + width, row);
    for (let out = address(x, row); out < end; out += 16) v128.store(out, value);
  }
}
