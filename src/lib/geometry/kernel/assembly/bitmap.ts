// The union of rectangles that have few distinct coordinates, as those of a real layout do.
import {addIntegerShelves} from "./integers";
import {bucketSort} from "./sort";
import {release, reserve} from "./stack";
import {addShelves} from "./tile";

/** Distinct coordinates along one axis that a bitmap can take. */
const MOST: usize = 504;
/** Columns in a word. The last bit stays clear, so that a run can end there. */
const COLUMNS = 63;
/** Words that may be written for a rectangle, on average, before cutting the cell is the cheaper way. */
const BUDGET: isize = 64;

/** A hash table for each axis, with room to probe past its end. A slot is a coordinate, made non-zero, and its rank. */
const HASH_BITS = 12;
const TABLE: usize = ((1 << HASH_BITS) + 512) * 8;
const TABLES = memory.data(2 * i32(TABLE), 16);
/** The distinct coordinates of each axis, as entries for `bucketSort`: the value, then its slot. */
const FOUND_X = memory.data(512 * 16, 16);
const FOUND_Y = memory.data(512 * 16, 16);
/** Coordinates by rank. */
const XS = memory.data(9 * 64 * 4, 16);
const YS = memory.data(512 * 4, 16);
/** Strips of one word's width, each from bottom to top. */
const BITMAP = memory.data(9 * 512 * 8, 16);
const CHANGES = memory.data(1025 * 16, 16);

/** Makes sure that a coordinate is in its table, and that `hint` names its slot. Returns the end of the found list. */
function intern(coordinate: i32, hint: usize, found: usize): usize {
  const key = coordinate ^ i32.MIN_VALUE;
  let slot = load<usize>(hint);
  while (load<i32>(slot) !== key) {
    if (load<i32>(slot) === 0) {
      store<i32>(slot, key);
      store<f64>(found, coordinate);
      store<usize>(found, slot, 8);
      return found + 16;
    }
    slot += 8;
    store<usize>(hint, slot);
  }
  return found;
}

/** Lists an axis's coordinates in order, gives each slot its rank, and frees it. Ranks skip the last bit of a word. */
function rank(start: usize, end: usize, values: usize, skip: bool): usize {
  bucketSort(start, end);
  let next: usize = 0;
  for (let at = start; at < end; at += 16, next++) {
    const value = i32(load<f64>(at));
    if (skip && (next & 63) === COLUMNS) store<i32>(values + (next++ << 2), value);
    store<i32>(values + (next << 2), value);
    store<u64>(load<usize>(at, 8), u64(next) << 32);
  }
  return next;
}

function forget(start: usize, end: usize): void {
  for (let at = start; at < end; at += 16) store<i32>(load<usize>(at, 8), 0);
}

/** Adds the union to an accumulator, or returns false if the rectangles are too varied or overlap too much. */
export function uniteByRank(start: usize, end: usize, integers: bool): bool {
  const slots = reserve(end - start);
  const tables = i32x4(i32(TABLES), i32(TABLES + TABLE), i32(TABLES), i32(TABLES + TABLE));
  let xs = FOUND_X;
  let ys = FOUND_Y;
  for (let at = start, to = slots; at < end; at += 16, to += 16) {
    const hashes = i32x4.shr_u(i32x4.mul(v128.load(at), i32x4.splat(0x2c1b3c6d)), 32 - HASH_BITS);
    v128.store(to, i32x4.add(tables, i32x4.shl(hashes, 3)));
    xs = inline.always(intern(load<i32>(at), to, xs));
    ys = inline.always(intern(load<i32>(at, 4), to + 4, ys));
    xs = inline.always(intern(load<i32>(at, 8), to + 8, xs));
    ys = inline.always(intern(load<i32>(at, 12), to + 12, ys));
    if (xs > FOUND_X + MOST * 16 || ys > FOUND_Y + MOST * 16) {
      forget(FOUND_X, xs);
      forget(FOUND_Y, ys);
      release(slots);
      return false;
    }
  }
  const strips = (rank(FOUND_X, xs, XS, true) + 63) >> 6;
  const rows = rank(FOUND_Y, ys, YS, false);
  const done = paint(slots, slots + (end - start), rows << 3);
  release(slots);
  if (done) for (let strip: usize = 0; strip < strips; strip++) addStrip(strip, rows, integers);
  else memory.fill(BITMAP, 0, (strips * rows) << 3);
  return done;
}

// #region few
/**
 * Replacing each coordinate by its rank shrinks the rectangles to a small bitmap with no loss. There the union is an OR,
 * and its horizontal edges are where one row differs from the row below.
 */
function paint(start: usize, end: usize, stripBytes: usize): bool {
  let budget = BUDGET * isize((end - start) >> 1);
  for (let slots = start; slots < end && budget >= 0; slots += 16) {
    const x0 = load<usize>(load<usize>(slots), 4);
    const y0 = load<usize>(load<usize>(slots, 4), 4);
    const x1 = load<usize>(load<usize>(slots, 8), 4);
    const height = (load<usize>(load<usize>(slots, 12), 4) - y0) << 3;
    let bottom = BITMAP + (x0 >> 6) * stripBytes + (y0 << 3);
    let from = u64(1) << x0;
    for (let more = (x1 >> 6) - (x0 >> 6); ; more--, bottom += stripBytes, from = 1) {
      const mask = (u64(1) << (more ? u64(COLUMNS) : u64(x1))) - from;
      for (let row = bottom; row < bottom + height; row += 8) store<u64>(row, load<u64>(row) | mask);
      budget -= height;
      if (more === 0) break;
    }
  }
  return budget >= 0;
}
// #endregion

/** Adds a shelf for each run of bits that a row gains, takes one away for each that it loses, and clears the rows. */
function addStrip(strip: usize, rows: usize, integers: bool): void {
  const words = BITMAP + ((strip * rows) << 3);
  let end = CHANGES;
  let below: u64 = 0;
  for (let y: usize = 0; y < rows; y++) {
    const row = load<u64>(words + (y << 3));
    const gained = row & ~below;
    const lost = below & ~row;
    store<u64>(end, gained);
    store<u64>(end, y << 2, 8);
    end += usize(gained !== 0) << 4;
    store<u64>(end, lost);
    store<u64>(end, u64(y << 2) | (u64(4) << 32), 8);
    end += usize(lost !== 0) << 4;
    below = row;
  }
  memory.fill(words, 0, rows << 3);
  const xs = XS + (strip << 8);
  const shelves = reserve((end - CHANGES) * 32 + 16);
  let out = shelves;
  // One flat loop over all runs: an inner loop of one or two turns would be mispredicted most of the time.
  for (let change = CHANGES; change < end; out += 16) {
    const bits = load<u64>(change);
    // Adding the lowest bit carries through its run.
    const carried = bits + (bits & -bits);
    const swap = load<usize>(change, 12);
    v128.store(out, v128.load32_splat(YS + load<usize>(change, 8)));
    store<i32>(out + swap, load<i32>(xs + (usize(ctz(bits)) << 2)));
    store<i32>(out + (swap ^ 4), load<i32>(xs + (usize(ctz(carried)) << 2)));
    store<u64>(change, bits & carried);
    change += usize((bits & carried) === 0) << 4;
  }
  if (integers) addIntegerShelves(shelves, out);
  else addShelves(shelves, out);
  release(shelves);
}
