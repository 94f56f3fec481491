// The quick search of a node's pieces, for those to whom their order means nothing. It is an R-tree over a copy of the boxes in
// the order of arrange.ts. Each branch stands for a run of that list, and the finds are such runs, which the kernel takes whole.
import type {Box} from "../grid.js";
import {arrange} from "./arrange.js";
import {pointBounds, touches} from "./boxes.js";
import {NONE} from "./layer-index.js";
import type {Pieces} from "./pieces.js";

/** Boxes under a leaf, and children of a branch. */
const LEAF = 16;
const BRANCH = 8;

export interface Arranged {
  readonly boxes: Float64Array;
  /** For each box, its piece. For a rectangle that is NONE, as the box says all. Empty if all are rectangles. */
  readonly outlines: Int32Array;
  /** The boxes around the leaves, then those around each level of branches. The last level has only the root. */
  readonly levels: readonly Float64Array[];
}

function levelSizes(count: number): number[] {
  const sizes = [Math.ceil(count / LEAF)];
  while (sizes[0] > 1) sizes.unshift(Math.ceil(sizes[0] / BRANCH));
  return sizes.reverse();
}

/** The most that the tree of so many pieces takes. */
export function arrangedBytes(count: number): number {
  return 32 * levelSizes(count).reduce((sum, size) => sum + size, count) + 8 * Math.ceil(count / 2);
}

/** The tree of the pieces from `first` up to `end`, as it lies in a buffer from the byte `at` on. */
export function arrangedAt(
  {starts}: Pieces,
  first: number,
  end: number,
  buffer: ArrayBufferLike,
  at: number,
): Arranged {
  let free = at;
  const [boxes, ...levels] = [end - first, ...levelSizes(end - first)].map((count) => {
    free += 32 * count;
    return new Float64Array(buffer, free - 32 * count, 4 * count);
  });
  return {boxes, levels, outlines: new Int32Array(buffer, free, starts[first] < starts[end] ? end - first : 0)};
}

/** Fills a tree. Each of its numbers is written once, so two threads may do this at the same time. */
export function fillArranged({boxes, outlines, levels}: Arranged, pieces: Pieces, first: number, end: number): void {
  const {starts} = pieces;
  const order = arrange(pieces.boxes, first, end);
  gather(pieces.boxes, order, boxes);
  for (let i = 0; i < outlines.length; i++) outlines[i] = starts[order[i]] < starts[order[i] + 1] ? order[i] : NONE;
  for (const [i, level] of levels.entries()) enclose(i === 0 ? boxes : levels[i - 1], i === 0 ? LEAF : BRANCH, level);
}

function gather(boxes: Float64Array, order: Uint32Array, out: Float64Array): void {
  for (let i = 0; i < order.length; i++) {
    const at = 4 * order[i];
    out[4 * i] = boxes[at];
    out[4 * i + 1] = boxes[at + 1];
    out[4 * i + 2] = boxes[at + 2];
    out[4 * i + 3] = boxes[at + 3];
  }
}

/** Writes the box around each `group` boxes. */
function enclose(boxes: Float64Array, group: number, out: Float64Array): void {
  for (let to = 0; to < out.length; to += 4) {
    out.set(pointBounds(boxes, group * to, Math.min(group * (to + 4), boxes.length)), to);
  }
}

/** Gives `take` runs of the tree's list, which hold all the boxes that touch an area and a few more, until it returns true. */
export function searchArranged(
  {boxes, levels}: Arranged,
  area: Box,
  take: (first: number, end: number) => boolean,
): void {
  /** The run that is still growing. */
  let first = 0;
  let end = 0;

  /** Each box of the level stands for `size` pieces. True ends the search. */
  function search(level: number, from: number, size: number): boolean {
    const branches = levels[level];
    for (let i = from, to = Math.min(from + BRANCH, branches.length / 4); i < to; i++) {
      if (!touches(branches, i, area)) continue;
      if (level > 0 && !liesWithin(branches, i, area)) {
        if (search(level - 1, BRANCH * i, size / BRANCH)) return true;
        continue;
      }
      if (i * size > end) {
        if (first < end && take(first, end)) return true;
        first = i * size;
      }
      end = Math.min((i + 1) * size, boxes.length / 4);
    }
    return false;
  }

  const top = levels.length - 1;
  if (!search(top, 0, Math.round(LEAF * BRANCH ** top)) && first < end) take(first, end);
}

function liesWithin(boxes: Float64Array, index: number, area: Box): boolean {
  const at = 4 * index;
  return boxes[at] >= area[0] && boxes[at + 1] >= area[1] && boxes[at + 2] <= area[2] && boxes[at + 3] <= area[3];
}
