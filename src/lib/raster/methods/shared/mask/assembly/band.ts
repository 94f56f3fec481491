// The band of masks in hand, and the masks of boxes, as boxMask in ../model.ts gives them.

/** Rows have room for a vector past their end, and do not all fall into the same sets of the cache. */
export const ROW_PADDING: usize = 80;

/** Where row 0 would lie, if the band reached down to it. */
export let origin: usize = 0;
export let stride: usize = 0;
export let bandStart = 0;
export let bandEnd = 0;

export function placeBand(masks: usize, rowBytes: usize, start: i32, end: i32): void {
  origin = masks - usize(start) * rowBytes;
  stride = rowBytes;
  bandStart = start;
  bandEnd = end;
}

const PLACES = 65;
let spans: usize = 0;
let flips: usize = 0;

/** `across` and then `up` for every pair of steps, and the corner tables or 0. */
export function setEdges(spansAt: usize, flipsAt: usize): void {
  spans = spansAt;
  flips = flipsAt;
}

export function across(left: i32, right: i32): u64 {
  return load<u64>(spans + (usize(left * PLACES + right) << 3));
}

export function boxMask(left: i32, bottom: i32, right: i32, top: i32): u64 {
  const mask = across(left, right) & across(PLACES + bottom, top);
  return flips ? mask ^ flip(left, bottom, right, top) : mask;
}

function flip(left: i32, bottom: i32, right: i32, top: i32): u64 {
  if ((left > 0 && right < 64) || (bottom > 0 && top < 64)) return 0;
  const quadrant = i32(left > 0) + 2 * i32(bottom > 0);
  return load<u64>(
    flips + (usize((quadrant * PLACES + (bottom ? bottom : top)) * PLACES + (left ? left : right)) << 3),
  );
}

export function light(at: usize, mask: u64): void {
  store<u64>(at, load<u64>(at) | mask);
}

/** ORs one mask into the sub-pixels from `at` up to `end`. */
export function lightRun(at: usize, end: usize, mask: u64): void {
  if (at >= end) return;
  const pair = i64x2.splat(mask);
  for (; at + 8 < end; at += 16) v128.store(at, v128.or(v128.load(at), pair));
  light(end - 8, mask);
}
