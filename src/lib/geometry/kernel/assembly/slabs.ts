// Wires that cross make a union with their count squared in corners. A pixel's area does not need those corners: moving
// strips sideways within a column of pixels changes no area there. So all the rectangles that run the cell's whole height,
// its slabs, can be pushed together into one for each column; and likewise for rows. This is the simplifying step of Chan's
// algorithm for Klee's measure problem, taken pixel by pixel.
import {sort} from "./sort";
import {release, reserve} from "./stack";
import {FRACTION_BITS} from "./tile";

const PIXEL = 1 << FRACTION_BITS;

function isSlab(rect: usize, cell: v128, axis: i32): bool {
  const across = axis ? 5 : 10;
  return (i32x4.bitmask(i32x4.eq(v128.load(rect), cell)) & across) === across;
}

/** How much lies below a coordinate, of disjoint intervals in order: each is the length before it, its start and its end. */
function lengthBelow(start: usize, end: usize, coordinate: i32): i32 {
  while (end - start > 16) {
    const middle = start + (((end - start) >> 5) << 4);
    if (load<i32>(middle, 8) <= coordinate) start = middle;
    else end = middle;
  }
  return load<i32>(start) + max(0, min(coordinate, load<i32>(start, 12)) - load<i32>(start, 8));
}

/** Sorts intervals and joins those that meet. Returns their new end. */
function join(start: usize, end: usize): usize {
  sort(start, end);
  let last = start;
  store<i32>(last, 0);
  for (let at = start + 16; at < end; at += 16) {
    if (load<i32>(at, 8) <= load<i32>(last, 12)) store<i32>(last, max(load<i32>(last, 12), load<i32>(at, 12)), 12);
    else {
      store<i32>(last + 16, load<i32>(last) + load<i32>(last, 12) - load<i32>(last, 8));
      store<u64>(last + 16, load<u64>(at, 8), 8);
      last += 16;
    }
  }
  return last + 16;
}

/** Where slabs far outnumber the pixels along an axis, rewrites the list with one a pixel. Returns its new end. */
export function squeezeSlabs(start: usize, end: usize, cell: v128): usize {
  // Lane 0 counts the rectangles that have the cell's left and right sides, and lane 1 those with its bottom and top.
  let counts = i32x4.splat(0);
  for (let at = start; at < end; at += 16) {
    const same = i32x4.eq(v128.load(at), cell);
    counts = i32x4.sub(counts, v128.and(same, i32x4.shuffle(same, same, 2, 3, 0, 1)));
  }
  const pixels = i32x4.shr_u(i32x4.sub(i32x4.shuffle(cell, cell, 2, 3, 0, 1), cell), FRACTION_BITS);
  const upright = i32x4.extract_lane(counts, 1);
  const level = i32x4.extract_lane(counts, 0);
  if (2 * upright > 3 * i32x4.extract_lane(pixels, 0) + 16) return squeeze(start, end, cell, 0, upright);
  if (2 * level > 3 * i32x4.extract_lane(pixels, 1) + 16) return squeeze(start, end, cell, 1, level);
  return end;
}

function squeeze(start: usize, end: usize, cell: v128, axis: i32, count: i32): usize {
  const ends = axis ? i32x4.shuffle(cell, cell, 1, 3, 1, 3) : i32x4.shuffle(cell, cell, 0, 2, 0, 2);
  const low = i32x4.extract_lane(ends, 0);
  const high = i32x4.extract_lane(ends, 1);
  const bytes = usize(count) << 4;
  const lane = usize(axis) << 2;
  const slabs = reserve(bytes);
  for (let at = start, to = slabs; at < end; at += 16) {
    if (!inline.always(isSlab(at, cell, axis))) continue;
    store<f64>(to, load<i32>(at + lane));
    store<i32>(to, load<i32>(at + lane), 8);
    store<i32>(to, load<i32>(at + lane, 8), 12);
    to += 16;
  }
  const slabsEnd = join(slabs, slabs + bytes);

  // What the slabs leave free moves to the low side of its pixel, and the other rectangles move with it.
  let out = start;
  for (let at = start; at < end; at += 16) {
    if (inline.always(isSlab(at, cell, axis))) continue;
    v128.store(out, v128.load(at));
    for (let side = out + lane; side < out + 16; side += 8) {
      const x = load<i32>(side);
      if (x === low || x === high) continue;
      store<i32>(side, x - lengthBelow(slabs, slabsEnd, x) + lengthBelow(slabs, slabsEnd, x & -PIXEL));
    }
    out += usize(load<i32>(out + lane) < load<i32>(out + lane, 8)) << 4;
  }
  for (let x = low, before = 0; x < high; ) {
    x = min((x & -PIXEL) + PIXEL, high);
    const length = lengthBelow(slabs, slabsEnd, x) - before;
    if (length === 0) continue;
    before += length;
    v128.store(out, cell);
    store<i32>(out + lane, x - length);
    store<i32>(out + lane, x, 8);
    out += 16;
  }
  release(slabs);
  return out;
}
