// Puts a node's pieces in the order that queries rely on: rectangles first, with neighbours in the layout close in the list.
// A window then finds its rectangles in a few stretches of memory, and a search tree needs only one box for each stretch.
import type {PieceList} from "./pieces.js";

/** So few rectangles are left in the order that they have. */
const FEW_RECTS = 48;
/** From this many on, a round of sorting takes three bits of each side, and below it two. */
const MANY_RECTS = 2048;
/** Enough for a nanometre in a metre, twice over. It bounds the work whatever the rectangles. */
const MOST_ROUNDS = 32;

/** Spreads up to three bits four places apart. */
const SPREAD = Uint16Array.of(0x000, 0x001, 0x010, 0x011, 0x100, 0x101, 0x110, 0x111);

/** Arranges the pieces from `first` on, which are the last of the list. The outlines keep their order. Gives the first of those. */
export function arrangePieces(pieces: PieceList, first: number): number {
  const endRect = putRectsFirst(pieces, first);
  if (endRect - first <= FEW_RECTS) return endRect;
  const rects = pieces.boxes.values.subarray(4 * first, 4 * endRect);
  sortRects(rects, new Float64Array(rects.length), new Uint16Array(endRect - first), MOST_ROUNDS);
  return endRect;
}

/** Gives the end of the rectangles. As they have no values, the others' values stay where they are. */
function putRectsFirst({boxes: {values: boxes}, starts: {values: starts}, count}: PieceList, first: number): number {
  if (starts[first] === starts[count]) return count;
  let outlines = 0;
  for (let i = first; i < count; i++) if (starts[i] < starts[i + 1]) outlines++;
  const endRect = count - outlines;
  if (starts[endRect] === starts[first]) return endRect;
  // From the end, each outline changes places with the last rectangle that is still behind it.
  for (let i = count - 1, to = count - 1; to >= endRect; i--) {
    if (starts[i] === starts[to + 1]) continue;
    for (let side = 0; side < 4; side++) {
      const edge = boxes[4 * to + side];
      boxes[4 * to + side] = boxes[4 * i + side];
      boxes[4 * i + side] = edge;
    }
    starts[to--] = starts[i];
  }
  starts.fill(starts[first], first, endRect);
  return endRect;
}

/**
 * Along a Z curve through all four sides, so that long wires gather apart from the small shapes beneath them. Each round is a
 * counting sort within the bounds of its own rectangles, so that a cluster is sorted as finely as it needs.
 */
function sortRects(rects: Float64Array, spare: Float64Array, keys: Uint16Array, rounds: number): void {
  const count = rects.length / 4;
  const ends = countKeys(rects, count < MANY_RECTS ? 2 : 3, keys);
  if (ends[keys[0]] === count) return;
  for (let key = 0, start = 0; key < ends.length; key++) {
    const size = ends[key];
    ends[key] = start;
    start += size;
  }
  spare.set(rects);
  scatter(spare, keys, ends, rects);
  for (let key = 0, start = 0; key < ends.length; start = ends[key++]) {
    if (ends[key] - start > FEW_RECTS && rounds > 1)
      sortRects(rects.subarray(4 * start, 4 * ends[key]), spare, keys, rounds - 1);
  }
}

/** Writes each rectangle's key, and gives how many have each. */
function countKeys(rects: Float64Array, bits: number, keys: Uint16Array): Uint32Array {
  let [left, bottom, right, top] = [rects[0], rects[1], rects[2], rects[3]];
  for (let at = 4; at < rects.length; at += 4) {
    if (rects[at] < left) left = rects[at];
    if (rects[at + 1] < bottom) bottom = rects[at + 1];
    if (rects[at + 2] > right) right = rects[at + 2];
    if (rects[at + 3] > top) top = rects[at + 3];
  }
  const steps = 2 ** bits - 0.001;
  const [across, up] = [steps / (right - left), steps / (top - bottom)];
  const counts = new Uint32Array(1 << (4 * bits));
  for (let at = 0, i = 0; at < rects.length; at += 4, i++) {
    const low = 2 * SPREAD[((rects[at + 1] - bottom) * up) & 7] + SPREAD[((rects[at] - left) * across) & 7];
    const high = 2 * SPREAD[((rects[at + 3] - bottom) * up) & 7] + SPREAD[((rects[at + 2] - left) * across) & 7];
    keys[i] = 4 * low + high;
    counts[4 * low + high]++;
  }
  return counts;
}

/** `places` holds where each key starts, and afterwards where it ends. */
function scatter(from: Float64Array, keys: Uint16Array, places: Uint32Array, to: Float64Array): void {
  for (let at = 0, i = 0; at < to.length; at += 4, i++) {
    const place = 4 * places[keys[i]]++;
    to[place] = from[at];
    to[place + 1] = from[at + 1];
    to[place + 2] = from[at + 2];
    to[place + 3] = from[at + 3];
  }
}
