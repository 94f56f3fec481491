// An order of boxes in which neighbours in the layout are close in the list. A window then finds its boxes in a few runs.

/** So few boxes are left in the order that they have. */
const FEW_BOXES = 160;
/** From this many on, a round of sorting takes three bits of each side, and below it two. */
const MANY_BOXES = 2048;
/** Enough for a nanometre in a metre, twice over. It bounds the work whatever the boxes. */
const MOST_ROUNDS = 32;

/** Spreads up to three bits four places apart. */
const SPREAD = Uint16Array.of(0x000, 0x001, 0x010, 0x011, 0x100, 0x101, 0x110, 0x111);

const countsByRound: Uint32Array[] = [];
const bounds = new Float64Array(4);

/** The lists of one sorting. `order` holds indices into `boxes`, and the other two have room for as many. */
interface Lists {
  readonly boxes: Float64Array;
  readonly order: Uint32Array;
  readonly spare: Uint32Array;
  readonly keys: Uint16Array;
}

/** The indices from `first` up to `end` of a flat list of boxes, in that order. */
export function arrange(boxes: Float64Array, first: number, end: number): Uint32Array {
  const count = end - first;
  const order = countFrom(first, count);
  const lists = {boxes, order, spare: new Uint32Array(count), keys: new Uint16Array(count)};
  if (count > FEW_BOXES) sort(lists, 0, count, MOST_ROUNDS);
  return order;
}

/**
 * Along a Z curve through all four sides, so that long wires gather apart from the small shapes beneath them. Each round is a
 * counting sort within the bounds of its own boxes, so that a cluster is sorted as finely as it needs.
 */
function sort(lists: Lists, from: number, to: number, rounds: number): void {
  const {order, spare, keys} = lists;
  const bits = to - from < MANY_BOXES ? 2 : 3;
  const keyCount = 1 << (4 * bits);
  countsByRound[rounds] ??= new Uint32Array(2 ** 12);
  const places = countsByRound[rounds].fill(0, 0, keyCount);
  findBounds(lists, from, to);
  countKeys(lists, from, to, bits, places);
  if (places[keys[from]] === to - from) return;
  startEach(places, keyCount, from);
  scatter(lists, from, to, places);
  order.set(spare.subarray(from, to), from);
  if (rounds > 1) for (const [start, end] of longRuns(places, keyCount, from)) sort(lists, start, end, rounds - 1);
}

// Each long loop ends a function of its own. V8 compiles a loop as it runs, and starts again if it then meets code that has not run.

function countFrom(first: number, count: number): Uint32Array {
  const list = new Uint32Array(count);
  for (let i = 0; i < count; i++) list[i] = first + i;
  return list;
}

function findBounds({boxes, order}: Lists, from: number, to: number): void {
  bounds.fill(Infinity, 0, 2).fill(-Infinity, 2);
  for (let i = from; i < to; i++) {
    const at = 4 * order[i];
    const x0 = boxes[at];
    const y0 = boxes[at + 1];
    const x1 = boxes[at + 2];
    const y1 = boxes[at + 3];
    if (x0 < bounds[0]) bounds[0] = x0;
    if (y0 < bounds[1]) bounds[1] = y0;
    if (x1 > bounds[2]) bounds[2] = x1;
    if (y1 > bounds[3]) bounds[3] = y1;
  }
}

/** Writes each box's key, and counts how many have each. */
function countKeys({boxes, order, keys}: Lists, from: number, to: number, bits: number, counts: Uint32Array): void {
  const left = bounds[0];
  const bottom = bounds[1];
  const across = ((1 << bits) - 0.001) / (bounds[2] - left);
  const up = ((1 << bits) - 0.001) / (bounds[3] - bottom);
  for (let i = from; i < to; i++) {
    const at = 4 * order[i];
    const low = 2 * SPREAD[((boxes[at + 1] - bottom) * up) & 7] + SPREAD[((boxes[at] - left) * across) & 7];
    const high = 2 * SPREAD[((boxes[at + 3] - bottom) * up) & 7] + SPREAD[((boxes[at + 2] - left) * across) & 7];
    keys[i] = 4 * low + high;
    counts[4 * low + high]++;
  }
}

/** Turns each key's count into the place where its boxes start. */
function startEach(counts: Uint32Array, keyCount: number, from: number): void {
  for (let key = 0, start = from; key < keyCount; key++) {
    const count = counts[key];
    counts[key] = start;
    start += count;
  }
}

/** `places` holds where each key starts, and afterwards where it ends. */
function scatter({order, spare, keys}: Lists, from: number, to: number, places: Uint32Array): void {
  for (let i = from; i < to; i++) spare[places[keys[i]]++] = order[i];
}

/** Where the keys start and end that have more than a few boxes. */
function longRuns(ends: Uint32Array, keyCount: number, from: number): [start: number, end: number][] {
  const runs: [number, number][] = [];
  for (let key = 0, start = from; key < keyCount; start = ends[key++]) {
    if (ends[key] - start > FEW_BOXES) runs.push([start, ends[key]]);
  }
  return runs;
}
