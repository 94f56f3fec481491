// The union of axis-aligned rectangles. Each is one vector of fixed-point x0, y0, x1, y1, and so is the cell they lie in.
import {release, reserve} from "./stack";
import {addRects, addShelf} from "./tile";

/** Up to 32 rectangles have at most 64 distinct x, so a row of them fits one 64-bit mask. */
const LEAF: usize = 32 * 16;

const XS = memory.data(64 * 4, 16);
const YS = memory.data(64 * 4, 16);
const ROWS = memory.data(66 * 8, 16);
const CHANGES = memory.data(129 * 16, 16);
const SIGNS = memory.data<f64>([1, -1]);
const LANES = memory.data(16, 16);

function opposite(rect: v128): v128 {
  return i32x4.shuffle(rect, rect, 2, 3, 0, 1);
}

/** The part of a rectangle below (side 0) or above (side 1) a cut across x (axis 0) or y (axis 1). */
export function half(rect: v128, axis: i32, cut: i32, side: i32): v128 {
  const lane = i32x4.eq(i32x4(2, 3, 0, 1), i32x4.splat(axis + 2 * side));
  return v128.bitselect(i32x4.splat(cut), rect, lane);
}

/** Where the two lists of the last `partition` end. */
export let lowEnd: usize = 0;
export let highEnd: usize = 0;

/** Cuts a list in two without a branch. What lies below the cut stays in place, and the rest goes to `high`. */
export function partition(start: usize, end: usize, axis: i32, cut: i32, high: usize): void {
  const ceiling = half(i32x4.splat(i32.MAX_VALUE), axis, cut, 0);
  const ground = half(i32x4.splat(i32.MIN_VALUE), axis, cut, 1);
  const lane = usize(axis) << 2;
  let low = start;
  for (let at = start; at < end; at += 16) {
    const rect = v128.load(at);
    const below = usize(load<i32>(at + lane) < cut);
    const above = usize(load<i32>(at + lane, 8) > cut);
    v128.store(low, i32x4.min_s(rect, ceiling));
    v128.store(high, i32x4.max_s(rect, ground));
    low += below << 4;
    high += above << 4;
  }
  lowEnd = low;
  highEnd = high;
}

/** Whether one of the rectangles, which lie inside the cell, fills it. */
export function covers(start: usize, end: usize, cell: v128): bool {
  for (let at = start; at < end; at += 16) if (!v128.any_true(v128.xor(v128.load(at), cell))) return true;
  return false;
}

export function addCell(cell: v128): void {
  v128.store(LANES, cell);
  addRects(LANES, LANES + 16);
}

/**
 * Adds the union's area to the tile, and uses up the list. The cell is cut until few rectangles are left or one fills
 * it. Cuts follow the rectangles' own sides, so that any number of duplicates is gone after four.
 */
export function uniteRects(start: usize, end: usize, cell: v128): void {
  while (end - start > LEAF) {
    if (covers(start, end, cell)) {
      addCell(cell);
      return;
    }
    const side = centralSide(start, end, cell);
    const axis = i32(side >> 2) & 1;
    const cut = load<i32>(side);
    const high = reserve(end - start);
    partition(start, end, axis, cut, high);
    const low = lowEnd;
    const size = highEnd - high;
    // Only the shorter list recurses, which bounds the depth.
    const highIsShort = size < low - start;
    if (highIsShort) uniteRects(high, high + size, half(cell, axis, cut, 1));
    else {
      uniteRects(start, low, half(cell, axis, cut, 0));
      memory.copy(start, high, size);
    }
    release(high);
    end = highIsShort ? low : start + size;
    cell = half(cell, axis, cut, highIsShort ? 0 : 1);
  }
  if (end > start) uniteFew(start, end);
}

/** The address of the coordinate that lies deepest in the cell, among a sample of the rectangles. */
function centralSide(start: usize, end: usize, cell: v128): usize {
  const low = i32x4.shuffle(cell, cell, 0, 1, 0, 1);
  const high = i32x4.shuffle(cell, cell, 2, 3, 2, 3);
  const step = ((end - start) >> 3) & ~15;
  let best = i32x4.splat(0);
  let where = i32x4.splat(0);
  for (let at = start; at < end; at += step) {
    const rect = v128.load(at);
    const depth = i32x4.min_s(i32x4.sub(rect, low), i32x4.sub(high, rect));
    where = v128.bitselect(i32x4.splat(i32(at)), where, i32x4.gt_s(depth, best));
    best = i32x4.max_s(depth, best);
  }
  let most = i32x4.max_s(best, opposite(best));
  most = i32x4.max_s(most, i32x4.shuffle(most, most, 1, 0, 3, 2));
  const lane = usize(ctz(i32x4.bitmask(i32x4.eq(best, most)))) << 2;
  v128.store(LANES, where);
  return load<usize>(LANES + lane) + lane;
}

// #region few
/**
 * The union of up to 32 rectangles. Replacing each coordinate by its rank shrinks the cell to a bitmap of 64×64 with
 * no loss. There the union is an OR, and its horizontal edges are where one row differs from the row below.
 */
function uniteFew(start: usize, end: usize): void {
  for (let at = start; at < end; at += 16) {
    const rect = v128.load(at);
    const turned = inline.always(opposite(rect));
    let same = i32x4.splat(0);
    let crossed = i32x4.splat(0);
    for (let other = start; other < end; other += 16) {
      const sides = v128.load(other);
      same = i32x4.sub(same, i32x4.gt_s(rect, sides));
      crossed = i32x4.sub(crossed, i32x4.gt_s(turned, sides));
    }
    const rank = i32x4.add(same, inline.always(opposite(crossed)));
    const x0 = i32x4.extract_lane(rank, 0);
    const y0 = i32x4.extract_lane(rank, 1);
    const x1 = i32x4.extract_lane(rank, 2);
    const y1 = i32x4.extract_lane(rank, 3);
    store<i32>(XS + (x0 << 2), load<i32>(at));
    store<i32>(YS + (y0 << 2), load<i32>(at, 4));
    store<i32>(XS + (x1 << 2), load<i32>(at, 8));
    store<i32>(YS + (y1 << 2), load<i32>(at, 12));
    const mask = (u64(1) << x1) - (u64(1) << x0);
    const last = ROWS + (y1 << 3);
    for (let row = ROWS + (y0 << 3); row < last; row += 8) store<u64>(row, load<u64>(row) | mask);
  }
  addChanges(usize(end - start) >> 3);
}
// #endregion

/** Adds a shelf for each run of bits that a row gains, takes one away for each that it loses, and clears the rows. */
function addChanges(rows: usize): void {
  let end = CHANGES;
  let below: u64 = 0;
  for (let y: usize = 0; y < rows; y++) {
    const row = load<u64>(ROWS + (y << 3));
    store<u64>(ROWS + (y << 3), 0);
    const height = u64(load<u32>(YS + (y << 2)));
    const gained = row & ~below;
    const lost = below & ~row;
    store<u64>(end, gained ^ (gained << 1));
    store<u64>(end, height, 8);
    end += usize(gained !== 0) << 4;
    store<u64>(end, lost ^ (lost << 1));
    store<u64>(end, height | (u64(8) << 32), 8);
    end += usize(lost !== 0) << 4;
    below = row;
  }
  // One flat loop over all runs: an inner loop of one or two turns would be mispredicted most of the time.
  for (let change = CHANGES; change < end; ) {
    let ends = load<u64>(change);
    const x0 = load<i32>(XS + (usize(ctz(ends)) << 2));
    ends &= ends - 1;
    const x1 = load<i32>(XS + (usize(ctz(ends)) << 2));
    ends &= ends - 1;
    store<u64>(change, ends);
    inline.always(addShelf(x0, x1, load<i32>(change, 8), load<f64>(SIGNS + load<usize>(change, 12))));
    change += usize(ends === 0) << 4;
  }
}
