// The quick search of a node's pieces, for those to whom their order means nothing.
import Flatbush from "flatbush";
import type {Box} from "../grid.js";
import {type Arranged, arrange} from "./arrange.js";
import {pointBounds} from "./boxes.js";
import type {Pieces} from "./pieces.js";

/** Boxes that share a leaf. */
const GROUP = 16;

export interface ArrangedTree extends Arranged {
  readonly groups: Flatbush;
}

export function buildArranged(pieces: Pieces, first: number, end: number): ArrangedTree {
  const {boxes, outlines} = arrange(pieces, first, end);
  const groups = new Flatbush(groupsOf(end - first));
  for (let at = 0; at < outlines.length; at += GROUP) {
    const box = pointBounds(boxes, 4 * at, 4 * Math.min(at + GROUP, outlines.length));
    groups.add(box[0], box[1], box[2], box[3]);
  }
  groups.finish();
  return {boxes, outlines, groups};
}

export function groupsOf(count: number): number {
  return Math.ceil(count / GROUP);
}

/** In shared memory a tree's boxes come first, then its outlines, and from this byte its groups. */
export function bytesBeforeGroups(count: number): number {
  return 32 * count + 8 * Math.ceil(count / 2);
}

export function storeArranged({boxes, outlines, groups}: ArrangedTree, buffer: ArrayBufferLike, at: number): void {
  new Float64Array(buffer, at, boxes.length).set(boxes);
  new Int32Array(buffer, at + boxes.byteLength, outlines.length).set(outlines);
  new Uint8Array(buffer, at + bytesBeforeGroups(outlines.length), groups.data.byteLength).set(
    new Uint8Array(groups.data),
  );
}

export function storedArranged(buffer: ArrayBufferLike, at: number, count: number): ArrangedTree {
  const boxes = new Float64Array(buffer, at, 4 * count);
  const outlines = new Int32Array(buffer, at + boxes.byteLength, count);
  return {boxes, outlines, groups: Flatbush.from(buffer, at + bytesBeforeGroups(count))};
}

let found = new Uint32Array(0);

/** The places in a tree's lists of up to `most` boxes that touch an area. Each result spoils the last. */
export function searchArranged({boxes, outlines, groups}: ArrangedTree, area: Box, most: number): Uint32Array {
  if (found.length < outlines.length) found = new Uint32Array(outlines.length);
  const near = groups.search(area[0], area[1], area[2], area[3]);
  let count = 0;
  for (let k = 0; k < near.length && count < most; k++) {
    count = listTouching(boxes, GROUP * near[k], Math.min(GROUP * (near[k] + 1), outlines.length), area, found, count);
  }
  return found.subarray(0, Math.min(count, most));
}

/** Adds to a list those of some boxes that touch an area, with no branch to mispredict. Gives its new length. */
function listTouching(
  boxes: Float64Array,
  first: number,
  end: number,
  area: Box,
  list: Uint32Array,
  length: number,
): number {
  const left = area[0];
  const bottom = area[1];
  const right = area[2];
  const top = area[3];
  let count = length;
  for (let i = first; i < end; i++) {
    list[count] = i;
    const across = +(boxes[4 * i] <= right) & +(boxes[4 * i + 2] >= left);
    count += across & +(boxes[4 * i + 1] <= top) & +(boxes[4 * i + 3] >= bottom);
  }
  return count;
}
