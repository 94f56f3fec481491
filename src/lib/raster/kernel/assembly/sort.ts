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
