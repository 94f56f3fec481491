// The R-trees of a layer: over each node's pieces, over its links, and over each list of offsets. A tree is built when a
// window first needs it. Where threads share the index, the first to need a tree builds it for all.
import Flatbush from "flatbush";
import type {Box} from "../grid.js";
import {pointBounds} from "./boxes.js";
import type {LayerIndex, SharedTrees} from "./layer-index.js";

/** Up to this many boxes, or offsets, are quicker to scan than to search. */
export const FEW = 24;
export const FEW_OFFSETS = 512;

/** Rectangles that share a leaf. They are neighbours, as arrange.ts has sorted them. */
const GROUP = 16;

/** What one tree holds: items `first` up to `end` of a flat list of boxes (4 numbers each) or points (2). */
interface Items {
  readonly values: Float64Array;
  readonly size: 2 | 4;
  readonly first: number;
  /** Those before this one go into leaves by groups, and the others one by one. */
  readonly firstSingle: number;
  readonly end: number;
}

const groupsOf = ({first, firstSingle}: Items): number => Math.ceil((firstSingle - first) / GROUP);
const leavesOf = (items: Items): number => groupsOf(items) + items.end - items.firstSingle;

/** Trees are numbered: one for the pieces of each node, then one for its links, then one for each repetition. */
function itemsOf({root, nodes, links, pieces, repetitions}: LayerIndex, tree: number): Items {
  const run = (values: Float64Array, starts: Uint32Array, i: number): Items => {
    return {values, size: 4, first: starts[i], firstSingle: starts[i], end: starts[i + 1]};
  };
  const nodeCount = root + 1;
  if (tree < nodeCount) return {...run(pieces.boxes, nodes.firstPiece, tree), firstSingle: nodes.firstOutline[tree]};
  if (tree < 2 * nodeCount) return run(links.boxes, nodes.firstLink, tree - nodeCount);
  const {first, end} = run(repetitions.offsets, repetitions.firstOffset, tree - 2 * nodeCount);
  return {values: repetitions.offsets, size: 2, first: first / 2, firstSingle: first / 2, end: end / 2};
}

function build(items: Items): Flatbush {
  const {values, size, first, firstSingle, end} = items;
  const tree = new Flatbush(leavesOf(items));
  for (let item = first; item < firstSingle; item += GROUP) {
    tree.add(...pointBounds(values, size * item, size * Math.min(item + GROUP, firstSingle)));
  }
  for (let at = size * firstSingle; at < size * end; at += size) {
    tree.add(values[at], values[at + 1], values[at + size - 2], values[at + size - 1]);
  }
  tree.finish();
  return tree;
}

const [UNBUILT, BUILDING, BUILT] = [0, 1, 2];

/** Sets shared memory aside for every tree of an index. The system supplies it only as trees are built. */
export function roomForTrees(index: LayerIndex): SharedTrees {
  const count = 2 * (index.root + 1) + index.repetitions.firstOffset.length - 1;
  const firstByte = new Float64Array(new SharedArrayBuffer(8 * count));
  let bytes = 0;
  for (let tree = 0; tree < count; tree++) {
    const items = itemsOf(index, tree);
    firstByte[tree] = bytes;
    // Flatbush takes 36 bytes for each leaf and each branch. A branch has 16 children, but for the last of each level.
    if (items.end - items.first > (items.size === 4 ? FEW : FEW_OFFSETS)) bytes += 40 * (leavesOf(items) + 8);
  }
  const states = new Int32Array(new SharedArrayBuffer(4 * count));
  return {states, firstByte, bytes: new Uint8Array(new SharedArrayBuffer(bytes))};
}

/** In milliseconds. A thread can be stopped while it builds, so after this long another writes the same bytes. */
const PATIENCE = 5000;

function buildOnce(index: LayerIndex, tree: number, {states, firstByte, bytes}: SharedTrees): Flatbush {
  if (Atomics.compareExchange(states, tree, UNBUILT, BUILDING) === BUILDING) {
    Atomics.wait(states, tree, BUILDING, PATIENCE);
  }
  if (Atomics.load(states, tree) !== BUILT) {
    bytes.set(new Uint8Array(build(itemsOf(index, tree)).data), firstByte[tree]);
    Atomics.store(states, tree, BUILT);
    Atomics.notify(states, tree);
  }
  return Flatbush.from(bytes.buffer, firstByte[tree]);
}

interface Tree {
  readonly items: Items;
  readonly leaves: Flatbush;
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

/** Lists the items that touch an area, in room that it keeps. Each list spoils the last. */
class Finder {
  private found = new Uint32Array(0);

  /** Items are counted from `base`. It stops once it has `most`. */
  find({items, leaves}: Tree, area: Box, base: number, most: number): Uint32Array {
    const {values, first, firstSingle, end} = items;
    if (this.found.length < end - first) this.found = new Uint32Array(end - first);
    const {found} = this;
    const groups = groupsOf(items);
    const near = leaves.search(area[0], area[1], area[2], area[3]);
    let count = 0;
    for (let k = 0; k < near.length && count < most; k++) {
      const start = first + GROUP * near[k];
      if (near[k] >= groups) found[count++] = firstSingle + near[k] - groups - base;
      else count = listTouching(values, start, Math.min(start + GROUP, firstSingle), area, found, count);
    }
    return found.subarray(0, Math.min(count, most));
  }
}

const [pieceFinder, linkFinder, offsetFinder] = [new Finder(), new Finder(), new Finder()];

/** Each search is for more than FEW items, and its result holds until the next search of the same kind. */
export class Trees {
  private readonly known = new Map<number, Tree>();

  constructor(private readonly index: LayerIndex) {}

  piecesNear(node: number, area: Box, most = Infinity): Uint32Array {
    return pieceFinder.find(this.tree(node), area, 0, most);
  }

  linksNear(node: number, area: Box): Uint32Array {
    return linkFinder.find(this.tree(this.index.root + 1 + node), area, 0, Infinity);
  }

  /** Counted from the repetition's first offset. It must have more than FEW_OFFSETS. */
  offsetsWithin(repetition: number, area: Box): Uint32Array {
    const tree = this.tree(2 * (this.index.root + 1) + repetition);
    return offsetFinder.find(tree, area, tree.items.first, Infinity);
  }

  private tree(number: number): Tree {
    const {index} = this;
    let tree = this.known.get(number);
    if (!tree) {
      const items = itemsOf(index, number);
      tree = {items, leaves: index.sharedTrees ? buildOnce(index, number, index.sharedTrees) : build(items)};
      this.known.set(number, tree);
    }
    return tree;
  }
}

const treesByIndex = new WeakMap<LayerIndex, Trees>();

export function treesOf(index: LayerIndex): Trees {
  const trees = treesByIndex.get(index) ?? new Trees(index);
  treesByIndex.set(index, trees);
  return trees;
}
