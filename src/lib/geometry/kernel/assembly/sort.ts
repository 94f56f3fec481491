// Sorting. Both sorts take any record of 16 bytes that starts with a float64 key.
import {spend} from "./debug";
import {ROUNDER} from "./fixed";
import {copy, Item, sizeOf, Table} from "./records";
import {allocate, allocateTable, release} from "./stack";

@unmanaged
class Entry extends Item<Entry> {
  key: f64;
  payload: u64;
}

/** Entries in a run that is sorted by insertion. */
const RUN = 16;
/** From this many entries on, they are first dealt into buckets. */
const FEWEST_TO_DEAL = 256;

/** A stable sort. */
// @inline
export function sort<T>(first: T, end: T): void {
  if (sizeOf<T>() !== sizeOf<Entry>()) ERROR("Only records of 16 bytes can be sorted.");
  const count = changetype<Entry>(first).countTo(changetype<Entry>(end));
  if (count < FEWEST_TO_DEAL) mergeSort(changetype<Entry>(first), count);
  else sortEachBucket(changetype<Entry>(first), count);
}

/** For a few hundred records with keys at least 1 apart. */
// @inline
export function bucketSort<T>(first: T, end: T): void {
  if (sizeOf<T>() !== sizeOf<Entry>()) ERROR("Only records of 16 bytes can be sorted.");
  const count = changetype<Entry>(first).countTo(changetype<Entry>(end));
  release(dealIntoBuckets(changetype<Entry>(first), count, 2 * count).address);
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

function sortEachBucket(first: Entry, count: i32): void {
  spend(2 * count);
  const buckets = count >> 1;
  const ends = dealIntoBuckets(first, count, buckets);
  for (let bucket = 0, start = 0; bucket < buckets; start = ends[bucket++]) {
    if (ends[bucket] > start + 1) mergeSort(first.plus(start), ends[bucket] - start);
  }
  release(ends.address);
}

/** A counting sort into evenly spaced buckets. Leaves on the stack where each of them ends. */
function dealIntoBuckets(first: Entry, count: i32, buckets: i32): Table<i32> {
  const end = first.plus(count);
  let lows = f64x2.splat(first.key);
  let highs = lows;
  for (let entry = first; entry < end; entry = entry.next) {
    const key = v128.load64_splat(entry.address);
    lows = f64x2.pmin(lows, key);
    highs = f64x2.pmax(highs, key);
  }
  const low = f64x2.extract_lane(lows, 0);
  const high = f64x2.extract_lane(highs, 0);
  // At first this holds the size of the bucket before. Its running sum is where each bucket's next entry goes.
  const places = allocateTable<i32>(buckets + 1);
  places.clear(buckets + 1);
  const bucketOf = allocateTable<i32>(count);
  const unsorted = allocate<Entry>(count);
  // The tiny term keeps the scale finite when all keys are equal.
  const scale = (f64(buckets) - 0.75) / (high - low + 1e-100);
  for (let i = 0; i < count; i++) {
    const bucket = i32(reinterpret<i64>((first.plus(i).key - low) * scale + ROUNDER));
    places[bucket + 1] = places[bucket + 1] + 1;
    unsorted.plus(i).vector = first.plus(i).vector;
    bucketOf[i] = bucket;
  }
  for (let bucket = 0, place = 0; bucket < buckets; bucket++) {
    place += places[bucket];
    places[bucket] = place;
  }
  for (let i = 0; i < count; i++) {
    const place = places[bucketOf[i]];
    first.plus(place).vector = unsorted.plus(i).vector;
    places[bucketOf[i]] = place + 1;
  }
  release(bucketOf.address);
  return places;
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
