// The union of axis-aligned rectangles. Each is one vector of fixed-point x0, y0, x1, y1, and so is the cell they lie in.
import {uniteByRank} from "./bitmap";
import {addIntegerRects} from "./integers";
import {squeezeSlabs} from "./slabs";
import {release, reserve} from "./stack";
import {addRects} from "./tile";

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

export function addCell(cell: v128, integers: bool): void {
  v128.store(LANES, cell);
  if (integers) addIntegerRects(LANES, LANES + 16);
  else addRects(LANES, LANES + 16);
}

/**
 * Adds the union's area to one of the two accumulators, and uses up the list. The cell is cut until a bitmap can hold
 * it or one rectangle fills it. Cuts follow the rectangles' own sides, so that any number of duplicates is gone after
 * four.
 */
export function uniteRects(start: usize, end: usize, cell: v128, integers: bool): void {
  while (end > start) {
    if (covers(start, end, cell)) {
      addCell(cell, integers);
      return;
    }
    const before = end;
    end = squeezeSlabs(start, end, cell);
    if (end < before) continue;
    if (uniteByRank(start, end, integers)) return;
    const side = centralSide(start, end, cell);
    const axis = i32(side >> 2) & 1;
    const cut = load<i32>(side);
    const high = reserve(end - start);
    partition(start, end, axis, cut, high);
    const low = lowEnd;
    const size = highEnd - high;
    // Only the shorter list recurses, which bounds the depth.
    const highIsShort = size < low - start;
    if (highIsShort) uniteRects(high, high + size, half(cell, axis, cut, 1), integers);
    else {
      uniteRects(start, low, half(cell, axis, cut, 0), integers);
      memory.copy(start, high, size);
    }
    release(high);
    end = highIsShort ? low : start + size;
    cell = half(cell, axis, cut, highIsShort ? 0 : 1);
  }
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
