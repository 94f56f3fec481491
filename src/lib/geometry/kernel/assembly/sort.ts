import {release, reserve} from "./stack";

const RUN: usize = 16 * 16;

/** Sorts 16-byte entries by the float64 that each starts with. A stable merge sort over insertion-sorted runs. */
export function sort(start: usize, end: usize): void {
  for (let run = start; run < end; run += RUN) insertionSort(run, min(run + RUN, end));
  const size = end - start;
  if (size <= RUN) return;
  const spare = reserve(size);
  let from = start;
  let to = spare;
  for (let width = RUN; width < size; width <<= 1) {
    for (let at: usize = 0; at < size; at += 2 * width) {
      merge(from + at, from + min(at + width, size), from + min(at + 2 * width, size), to + at);
    }
    const was = from;
    from = to;
    to = was;
  }
  if (from !== start) memory.copy(start, from, size);
  release(spare);
}

/**
 * As `sort`, for a few hundred entries whose last four bytes are free. It deals them into evenly spaced buckets, which
 * leaves little for insertion to do.
 */
export function bucketSort(start: usize, end: usize): void {
  let low = load<f64>(start);
  let high = low;
  for (let at = start; at < end; at += 16) {
    const key = load<f64>(at);
    low = key < low ? key : low;
    high = key > high ? key : high;
  }
  const size = end - start;
  const copy = reserve(size);
  // Two buckets an entry. Each holds the bytes of the one before it, and then the place of its own next entry.
  const buckets = reserve((size >> 1) + 4);
  memory.fill(buckets, 0, (size >> 1) + 4);
  const scale = f64(size >> 3) / (high - low + 1);
  for (let at = start, to = copy; at < end; at += 16, to += 16) {
    const bucket = buckets + (usize(i32((load<f64>(at) - low) * scale)) << 2);
    store<usize>(bucket, load<usize>(bucket, 4) + 16, 4);
    v128.store(to, v128.load(at));
    store<usize>(to, bucket, 12);
  }
  for (let bucket = buckets, place = start; bucket < buckets + (size >> 1); bucket += 4) {
    place += load<usize>(bucket);
    store<usize>(bucket, place);
  }
  for (let at = copy; at < copy + size; at += 16) {
    const bucket = load<usize>(at, 12);
    const place = load<usize>(bucket);
    v128.store(place, v128.load(at));
    store<usize>(bucket, place + 16);
  }
  insertionSort(start, end);
  release(copy);
}

function insertionSort(start: usize, end: usize): void {
  for (let next = start + 16; next < end; next += 16) {
    const entry = v128.load(next);
    const key = load<f64>(next);
    let at = next;
    for (; at > start && load<f64>(at - 16) > key; at -= 16) v128.store(at, v128.load(at - 16));
    v128.store(at, entry);
  }
}

function merge(left: usize, middle: usize, end: usize, out: usize): void {
  let right = middle;
  for (; left < middle && right < end; out += 16) {
    const takeRight = usize(load<f64>(right) < load<f64>(left));
    v128.store(out, v128.load(select(right, left, takeRight)));
    right += takeRight << 4;
    left += (takeRight ^ 1) << 4;
  }
  if (left < middle) memory.copy(out, left, middle - left);
  else memory.copy(out, right, end - right);
}
