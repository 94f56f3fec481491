// A copy of a node's boxes in which neighbours in the layout are close in the list. A window then finds its pieces in a few
// stretches of memory, and a search tree needs only one leaf for each stretch.
import type {Box} from "../grid.js";
import {pointBounds} from "./boxes.js";
import {NONE} from "./layer-index.js";
import type {Pieces} from "./pieces.js";

export interface Arranged {
  readonly boxes: Float64Array;
  /** For each box, its piece. For a rectangle that is NONE, as the box says all. */
  readonly outlines: Int32Array;
}

/** So few boxes are left in the order that they have. */
const FEW_BOXES = 48;
/** From this many on, a round of sorting takes three bits of each side, and below it two. */
const MANY_BOXES = 2048;
/** Enough for a nanometre in a metre, twice over. It bounds the work whatever the boxes. */
const MOST_ROUNDS = 32;

/** Spreads up to three bits four places apart. */
const SPREAD = Uint16Array.of(0x000, 0x001, 0x010, 0x011, 0x100, 0x101, 0x110, 0x111);

const countsByRound: Uint32Array[] = [];

/** The pieces from `first` up to `end`. */
export function arrange({boxes, starts}: Pieces, first: number, end: number): Arranged {
  const count = end - first;
  const arranged = {boxes: boxes.slice(4 * first, 4 * end), outlines: new Int32Array(count).fill(NONE)};
  if (starts[first] < starts[end]) {
    for (let i = first; i < end; i++) if (starts[i] < starts[i + 1]) arranged.outlines[i - first] = i;
  }
  const spare = {boxes: new Float64Array(4 * count), outlines: new Int32Array(count)};
  if (count > FEW_BOXES) sort(arranged, spare, new Uint16Array(count), MOST_ROUNDS);
  return arranged;
}

/**
 * Along a Z curve through all four sides, so that long wires gather apart from the small shapes beneath them. Each round is a
 * counting sort within the bounds of its own boxes, so that a cluster is sorted as finely as it needs.
 */
function sort(list: Arranged, spare: Arranged, keys: Uint16Array, rounds: number): void {
  const {boxes, outlines} = list;
  const bits = outlines.length < MANY_BOXES ? 2 : 3;
  countsByRound[rounds] ??= new Uint32Array(2 ** 12);
  const ends = countsByRound[rounds].subarray(0, 2 ** (4 * bits)).fill(0);
  countKeys(boxes, pointBounds(boxes), bits, keys, ends);
  if (ends[keys[0]] === outlines.length) return;
  for (let key = 0, start = 0; key < ends.length; key++) {
    const size = ends[key];
    ends[key] = start;
    start += size;
  }
  spare.boxes.set(boxes);
  spare.outlines.set(outlines);
  scatter(spare, keys, ends, list);
  for (let key = 0, start = 0; key < ends.length && rounds > 1; start = ends[key++]) {
    if (ends[key] - start <= FEW_BOXES) continue;
    const part = {boxes: boxes.subarray(4 * start, 4 * ends[key]), outlines: outlines.subarray(start, ends[key])};
    sort(part, spare, keys, rounds - 1);
  }
}

/** Writes each box's key, and counts how many have each. */
function countKeys(boxes: Float64Array, bounds: Box, bits: number, keys: Uint16Array, counts: Uint32Array): void {
  const left = bounds[0];
  const bottom = bounds[1];
  const across = ((1 << bits) - 0.001) / (bounds[2] - left);
  const up = ((1 << bits) - 0.001) / (bounds[3] - bottom);
  for (let at = 0, i = 0; at < boxes.length; at += 4, i++) {
    const low = 2 * SPREAD[((boxes[at + 1] - bottom) * up) & 7] + SPREAD[((boxes[at] - left) * across) & 7];
    const high = 2 * SPREAD[((boxes[at + 3] - bottom) * up) & 7] + SPREAD[((boxes[at + 2] - left) * across) & 7];
    keys[i] = 4 * low + high;
    counts[4 * low + high]++;
  }
}

/** `places` holds where each key starts, and afterwards where it ends. */
function scatter(from: Arranged, keys: Uint16Array, places: Uint32Array, {boxes, outlines}: Arranged): void {
  for (let i = 0; i < outlines.length; i++) {
    const place = places[keys[i]]++;
    outlines[place] = from.outlines[i];
    for (let side = 0; side < 4; side++) boxes[4 * place + side] = from.boxes[4 * i + side];
  }
}
