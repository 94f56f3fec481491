// Sorting. Both sorts take any record of 16 bytes that starts with a float64 key.
import {spend} from "./debug";
import {copy, Item, sizeOf} from "./records";
import {allocate, allocateTable, release} from "./stack";

@unmanaged
class Entry extends Item<Entry> {
  key: f64;
  payload: u32;
  /** More payload to `sort`. `bucketSort` overwrites it. */
  bucket: i32;
}

/** Entries in a run that is sorted by insertion. */
const RUN = 16;

/** A stable merge sort. */
// @inline
export function sort<T>(first: T, end: T): void {
  if (sizeOf<T>() !== sizeOf<Entry>()) ERROR("Only records of 16 bytes can be sorted.");
  mergeSort(changetype<Entry>(first), changetype<Entry>(first).countTo(changetype<Entry>(end)));
}

/** For a few hundred records with keys at least 1 apart, whose last four bytes are free. */
// @inline
export function bucketSort<T>(first: T, end: T): void {
  if (sizeOf<T>() !== sizeOf<Entry>()) ERROR("Only records of 16 bytes can be sorted.");
  dealIntoBuckets(changetype<Entry>(first), changetype<Entry>(end));
  insertionSort(changetype<Entry>(first), changetype<Entry>(end));
}

function mergeSort(first: Entry, count: i32): void {
  for (let i = 0; i < count; i += RUN) insertionSort(first.plus(i), first.plus(min(i + RUN, count)));
  if (count <= RUN) return;
  const spare = allocate<Entry>(count);
  let from = first;
  let to = spare;
  for (let run = RUN; run < count; run <<= 1) {
    spend(count);
    for (let i = 0; i < count; i += 2 * run) {
      merge(from.plus(i), from.plus(min(i + run, count)), from.plus(min(i + 2 * run, count)), to.plus(i));
    }
    const was = from;
    from = to;
    to = was;
  }
  if (from !== first) copy(first, from, count);
  release(spare.address);
}

/** A counting sort into evenly spaced buckets, two for each entry, which leaves little for insertion to do. */
function dealIntoBuckets(first: Entry, end: Entry): void {
  let low = first.key;
  let high = low;
  for (let entry = first; entry < end; entry = entry.next) {
    const key = entry.key;
    low = key < low ? key : low;
    high = key > high ? key : high;
  }
  const count = first.countTo(end);
  const unsorted = allocate<Entry>(count);
  // At first this holds the size of the bucket before. Its running sum is where each bucket's next entry goes.
  const places = allocateTable<i32>(2 * count + 1);
  places.clear(2 * count + 1);
  const scale = f64(2 * count) / (high - low + 1);
  for (let entry = first, to = unsorted; entry < end; entry = entry.next, to = to.next) {
    const bucket = i32((entry.key - low) * scale);
    places[bucket + 1] = places[bucket + 1] + 1;
    to.vector = entry.vector;
    to.bucket = bucket;
  }
  for (let bucket = 0, place = 0; bucket < 2 * count; bucket++) {
    place += places[bucket];
    places[bucket] = place;
  }
  for (let entry = unsorted, last = unsorted.plus(count); entry < last; entry = entry.next) {
    const bucket = entry.bucket;
    const place = places[bucket];
    first.plus(place).vector = entry.vector;
    places[bucket] = place + 1;
  }
  release(unsorted.address);
}

function insertionSort(first: Entry, end: Entry): void {
  for (let next = first.next; next < end; next = next.next) {
    const entry = next.vector;
    const key = next.key;
    let hole = next;
    for (; hole > first && hole.previous.key > key; hole = hole.previous) hole.vector = hole.previous.vector;
    hole.vector = entry;
    spend(1 + (hole.countTo(next) >> 2));
  }
}

function merge(left: Entry, middle: Entry, end: Entry, out: Entry): void {
  let right = middle;
  for (; left < middle && right < end; out = out.next) {
    const takeRight = right.key < left.key;
    out.vector = select<Entry>(right, left, takeRight).vector;
    right = right.nextIf(takeRight);
    left = left.nextIf(!takeRight);
  }
  if (left < middle) copy(out, left, left.countTo(middle));
  else copy(out, right, right.countTo(end));
}
