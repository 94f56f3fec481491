// The R-trees of a layer: over each node's pieces, over its links, and over each list of offsets. A tree is built when a
// window first needs it. Where threads share the index, the first to need a tree builds it for all.
import Flatbush from "flatbush";
import type {Box} from "../grid.js";
import {type Arranged, arrangedAt, arrangedBytes, fillArranged} from "./arranged-tree.js";
import type {LayerIndex, SharedTrees} from "./layer-index.js";

/** Up to this many boxes, or offsets, are quicker to scan than to search. */
export const FEW = 24;
export const FEW_OFFSETS = 512;

/** What one tree holds: items `first` up to `end` of a flat list of boxes (4 numbers each) or points (2). */
interface Items {
  readonly values: Float64Array;
  readonly size: 2 | 4;
  readonly first: number;
  readonly end: number;
}

/** Trees are numbered: one for the pieces of each node, then one for its links, then one for each repetition. The arranged trees follow. */
function itemsOf({root, nodes, links, pieces, repetitions}: LayerIndex, tree: number): Items {
  const run = (values: Float64Array, starts: Uint32Array, i: number): Items => {
    return {values, size: 4, first: starts[i], end: starts[i + 1]};
  };
  const nodeCount = root + 1;
  if (tree < nodeCount) return run(pieces.boxes, nodes.firstPiece, tree);
  if (tree < 2 * nodeCount) return run(links.boxes, nodes.firstLink, tree - nodeCount);
  const {first, end} = run(repetitions.offsets, repetitions.firstOffset, tree - 2 * nodeCount);
  return {values: repetitions.offsets, size: 2, first: first / 2, end: end / 2};
}

function build({values, size, first, end}: Items): Flatbush {
  const tree = new Flatbush(end - first);
  for (let at = size * first; at < size * end; at += size) {
    tree.add(values[at], values[at + 1], values[at + size - 2], values[at + size - 1]);
  }
  tree.finish();
  return tree;
}

const [UNBUILT, BUILDING, BUILT] = [0, 1, 2];

function firstArranged({root, repetitions}: LayerIndex): number {
  return 2 * (root + 1) + repetitions.firstOffset.length - 1;
}

/** Flatbush takes 36 bytes for each item and each branch. A branch has 16 children, but for the last of each level. */
const roomFor = (items: number): number => 40 * (items + 8);

/** Sets shared memory aside for every tree of an index. The system supplies it only as trees are built. */
export function roomForTrees(index: LayerIndex): SharedTrees {
  const plain = firstArranged(index);
  const count = plain + index.root + 1;
  const firstByte = new Float64Array(new SharedArrayBuffer(8 * count));
  let bytes = 0;
  for (let tree = 0; tree < count; tree++) {
    const {size, first, end} = itemsOf(index, tree < plain ? tree : tree - plain);
    firstByte[tree] = bytes;
    if (end - first <= (size === 4 ? FEW : FEW_OFFSETS)) continue;
    bytes += tree < plain ? roomFor(end - first) : arrangedBytes(end - first);
  }
  const states = new Int32Array(new SharedArrayBuffer(4 * count));
  return {states, firstByte, buffer: new SharedArrayBuffer(bytes)};
}

/** In milliseconds. A thread can be stopped while it builds, so after this long another writes the same bytes. */
const PATIENCE = 5000;

/** Has one thread call `store` with the tree's first byte, and gives that byte to all. */
function buildOnce({states, firstByte}: SharedTrees, tree: number, store: (at: number) => void): number {
  if (Atomics.compareExchange(states, tree, UNBUILT, BUILDING) === BUILDING) {
    Atomics.wait(states, tree, BUILDING, PATIENCE);
  }
  if (Atomics.load(states, tree) !== BUILT) {
    store(firstByte[tree]);
    Atomics.store(states, tree, BUILT);
    Atomics.notify(states, tree);
  }
  return firstByte[tree];
}

/** Makes a search that lists its finds, plus `first`, in room that it keeps. Each list spoils the last. */
function searcher(): (tree: Flatbush, area: Box, first: number) => Uint32Array {
  let found = new Uint32Array(0);
  let count = 0;
  let base = 0;
  const keep = (index: number) => {
    found[count++] = base + index;
    return false;
  };
  return (tree, area, first) => {
    if (found.length < tree.numItems) found = new Uint32Array(tree.numItems);
    count = 0;
    base = first;
    tree.search(area[0], area[1], area[2], area[3], keep);
    return found.subarray(0, count);
  };
}

const [searchPieces, searchLinks, searchOffsets] = [searcher(), searcher(), searcher()];

/** Each search is for more than FEW items, and its result holds until the next search of the same kind. */
export class Trees {
  private readonly known = new Map<number, Flatbush>();
  private readonly knownArranged = new Map<number, Arranged>();

  constructor(private readonly index: LayerIndex) {}

  /** Their order is that of the shapes of a query, by which a link to the workbench names the one that is selected. */
  piecesNear(node: number, area: Box): Uint32Array {
    return searchPieces(this.tree(node), area, this.index.nodes.firstPiece[node]);
  }

  linksNear(node: number, area: Box): Uint32Array {
    return searchLinks(this.tree(this.index.root + 1 + node), area, this.index.nodes.firstLink[node]);
  }

  /** Counted from the repetition's first offset. It must have more than FEW_OFFSETS. */
  offsetsWithin(repetition: number, area: Box): Uint32Array {
    return searchOffsets(this.tree(2 * (this.index.root + 1) + repetition), area, 0);
  }

  arranged(node: number): Arranged {
    const known = this.knownArranged.get(node) ?? this.openArranged(node);
    this.knownArranged.set(node, known);
    return known;
  }

  private openArranged(node: number): Arranged {
    const {pieces, sharedTrees: shared} = this.index;
    const {first, end} = itemsOf(this.index, node);
    const number = firstArranged(this.index) + node;
    const buffer = shared?.buffer ?? new ArrayBuffer(arrangedBytes(end - first));
    const tree = arrangedAt(pieces, first, end, buffer, shared?.firstByte[number] ?? 0);
    const fill = (): void => fillArranged(tree, pieces, first, end);
    if (shared) buildOnce(shared, number, fill);
    else fill();
    return tree;
  }

  private tree(number: number): Flatbush {
    const known = this.known.get(number) ?? this.open(number);
    this.known.set(number, known);
    return known;
  }

  private open(number: number): Flatbush {
    const [items, shared] = [itemsOf(this.index, number), this.index.sharedTrees];
    if (!shared) return build(items);
    function store(at: number): void {
      const {data} = build(items);
      new Uint8Array((shared as SharedTrees).buffer, at, data.byteLength).set(new Uint8Array(data));
    }
    return Flatbush.from(shared.buffer, buildOnce(shared, number, store));
  }
}

const treesByIndex = new WeakMap<LayerIndex, Trees>();

export function treesOf(index: LayerIndex): Trees {
  const trees = treesByIndex.get(index) ?? new Trees(index);
  treesByIndex.set(index, trees);
  return trees;
}
