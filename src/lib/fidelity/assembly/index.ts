// The comparing kernel: adds up the errors of a batch of pixels, by the kind of pixel. ../totals.ts is its host.
import {Table} from "../../geometry/kernel/assembly/records";

/** Pixels in a batch: few enough to stay in the cache, and for a byte to count its vectors. The host pads the last with zeros. */
export const BATCH = 2048;
const MOST_KINDS = 8;
const MOST_BINS = 64;

/** The host writes each batch here. */
export const RENDERED = memory.data(BATCH * 4, 16);
export const EXACT = memory.data(BATCH * 4, 16);
export const KINDS = memory.data(BATCH, 16);

/** And reads these at the end: a number for each kind, and for `COUNTS` a row of bins. */
export const ABSOLUTE = memory.data(MOST_KINDS * 8, 16);
export const SIGNED = memory.data(MOST_KINDS * 8, 16);
export const LARGEST = memory.data(MOST_KINDS * 8, 16);
export const COUNTS = memory.data(MOST_KINDS * MOST_BINS * 4, 16);

const ERRORS = changetype<Table<f64>>(memory.data(BATCH * 8, 16));
/** A bit for each pixel that has an error. */
const WRONG = memory.data(BATCH / 8, 16);
/** The kind of each pixel that is right and not empty. For the others it is 255. */
const RIGHT_KINDS = changetype<Table<v128>>(memory.data(BATCH, 16));

let renderedScale: f64 = 1;
let exactScale: f64 = 1;
/** Bins on each side of the middle one, and how many of the finest make a grey level. */
let side = 0;
let fineness: f64 = 1;
/** The first pixel with the largest error so far, or -1. */
let worst: f64 = -1;
let worstSize: f64 = 0;

/** The scales turn each image's values into grey levels. */
export function begin(scaleOfRendered: f64, scaleOfExact: f64, binsASide: i32, finestInALevel: f64): void {
  assert(2 * binsASide < MOST_BINS, "the bins must fit");
  renderedScale = scaleOfRendered;
  exactScale = scaleOfExact;
  side = binsASide;
  fineness = finestInALevel;
  worst = -1;
  worstSize = 0;
  memory.fill(ABSOLUTE, 0, MOST_KINDS * 8);
  memory.fill(SIGNED, 0, MOST_KINDS * 8);
  memory.fill(LARGEST, 0, MOST_KINDS * 8);
  memory.fill(COUNTS, 0, MOST_KINDS * MOST_BINS * 4);
}

/** Adds a batch, whose first pixel has this index in its image. Gives the worst pixel so far. */
export function addBatch(first: f64): f64 {
  findErrors();
  const middles = changetype<Table<u32>>(COUNTS).from(side);
  const bins = 2 * side + 1;
  for (let kind = 0; kind < MOST_KINDS; kind++) middles[kind * bins] = middles[kind * bins] + countRight(kind);
  const kinds = changetype<Table<u8>>(KINDS);
  const absolute = changetype<Table<f64>>(ABSOLUTE);
  const signed = changetype<Table<f64>>(SIGNED);
  const largest = changetype<Table<f64>>(LARGEST);
  const wrong = changetype<Table<u64>>(WRONG);
  // #region compare
  for (let word = 0; word < BATCH / 64; word++) {
    // Each set bit is a pixel that has an error.
    for (let bits = wrong[word]; bits !== 0; bits &= bits - 1) {
      const pixel = 64 * word + i32(ctz(bits));
      const kind = i32(kinds[pixel]);
      const error = ERRORS[pixel];
      const size = abs(error);
      absolute[kind] = absolute[kind] + size;
      signed[kind] = signed[kind] + error;
      if (size > largest[kind]) {
        largest[kind] = size;
        if (size > worstSize) noteWorst(first + pixel, size);
      }
      // The bit length of the error in units of the finest bin is its base-2 logarithm.
      const length = min(side, bitLength(size * fineness));
      const bin = kind * bins + length * signOf(error);
      middles[bin] = middles[bin] + 1;
    }
  }
  // #endregion
  return worst;
}

/** Writes the errors of four pixels. Gives a lane for each that is all ones if it has any. */
// @inline
function errorsOfFour(pixel: i32, scales: v128, exactScales: v128): v128 {
  const low = errorsOfTwo(pixel, scales, exactScales);
  return i32x4.shuffle(low, errorsOfTwo(pixel + 2, scales, exactScales), 0, 2, 4, 6);
}

// @inline
function errorsOfTwo(pixel: i32, scales: v128, exactScales: v128): v128 {
  const truths = f64x2.mul(f64x2.promote_low_f32x4(v128.load64_zero(EXACT + 4 * pixel)), exactScales);
  const errors = f64x2.sub(f64x2.mul(f64x2.promote_low_f32x4(v128.load64_zero(RENDERED + 4 * pixel)), scales), truths);
  v128.store(ERRORS.from(pixel).address, errors);
  return f64x2.ne(errors, f64x2.splat(0));
}

// @inline
function emptyOfFour(pixel: i32): v128 {
  return f32x4.eq(v128.load(EXACT + 4 * pixel), f32x4.splat(0));
}

// @inline
function asBytes(a: v128, b: v128, c: v128, d: v128): v128 {
  return i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, d));
}

/** Fills `ERRORS`, `WRONG` and `RIGHT_KINDS`. */
function findErrors(): void {
  const scales = f64x2.splat(renderedScale);
  const exactScales = f64x2.splat(exactScale);
  for (let pixel = 0; pixel < BATCH; pixel += 16) {
    const wrong = asBytes(
      errorsOfFour(pixel, scales, exactScales),
      errorsOfFour(pixel + 4, scales, exactScales),
      errorsOfFour(pixel + 8, scales, exactScales),
      errorsOfFour(pixel + 12, scales, exactScales),
    );
    const empty = asBytes(emptyOfFour(pixel), emptyOfFour(pixel + 4), emptyOfFour(pixel + 8), emptyOfFour(pixel + 12));
    store<u16>(WRONG + (pixel >> 3), i8x16.bitmask(wrong));
    RIGHT_KINDS[pixel >> 4] = v128.or(v128.load(KINDS + pixel), v128.or(wrong, empty));
  }
}

function countRight(kind: i32): u32 {
  const sought = i8x16.splat(i8(kind));
  let counts = i8x16.splat(0);
  for (let i = 0; i < BATCH / 16; i++) counts = i8x16.sub(counts, i8x16.eq(RIGHT_KINDS[i], sought));
  const four = i32x4.extadd_pairwise_i16x8_u(i16x8.extadd_pairwise_i8x16_u(counts));
  const two = i32x4.add(four, i32x4.shuffle(four, four, 2, 3, 0, 1));
  return i32x4.extract_lane(two, 0) + i32x4.extract_lane(two, 1);
}

// @inline
function noteWorst(pixel: f64, size: f64): void {
  worst = pixel;
  worstSize = size;
}

/** Of the whole part of a number from 0. It is read from the exponent. */
// @inline
function bitLength(value: f64): i32 {
  return max(0, i32((reinterpret<u64>(value) >> 52) & 2047) - 1022);
}

// @inline
function signOf(value: f64): i32 {
  return i32(reinterpret<i64>(value) >> 63) | 1;
}
