// One layer of a cell's hierarchy, without the cells that draw nothing on it. All of it lies in typed arrays, a column
// for each field, so that threads can share one copy.
import type {Box} from "../grid.js";
import type {Repetition} from "../model.js";
import type {Pieces} from "./pieces.js";
import {type Linear, ORIENTATIONS} from "./transform.js";

export const NONE = -1;

export interface LayerIndex {
  /** The last node, or NONE if nothing on the layer has any extent. */
  readonly root: number;
  readonly nodes: Nodes;
  readonly links: Links;
  readonly pieces: Pieces;
  /** a, b, c, d of each transform that is none of the eight ORIENTATIONS. They are numbered on from those. */
  readonly linears: Float64Array;
  readonly repetitions: Repetitions;
  /** Shapes as the file states them, once flattened. */
  readonly shapeCount: number;
  /** Present once the index is shared between threads. */
  readonly sharedTrees?: SharedTrees;
}

/** A node is a cell on this layer, or one repeated shape. Each comes after all that it links to. */
export interface Nodes {
  /** x0, y0, x1, y1 of each. Tight, but for some nodes that are placed at odd angles: see outline.ts. */
  readonly boxes: Float64Array;
  /** Node n owns the pieces from firstPiece[n] up to firstPiece[n + 1], and likewise the links. */
  readonly firstPiece: Uint32Array;
  readonly firstLink: Uint32Array;
  /** Pieces, once it is flattened. */
  readonly flatPieces: Float64Array;
  /** Vertices of those pieces, with a rectangle as none and a disc at its fewest. */
  readonly flatVertices: Float64Array;
  /** The sum of √radius over the discs among them, to which their further vertices are proportional. */
  readonly flatCurves: Float64Array;
  /** The most pieces that it, or any one node under it, owns. */
  readonly grain: Uint32Array;
}

/** A link places a node in another, once or repeatedly. */
export interface Links {
  /** Around all its copies, in the coordinates of the node that owns it. */
  readonly boxes: Float64Array;
  readonly node: Uint32Array;
  readonly linear: Uint32Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** NONE for a single copy. */
  readonly repetition: Int32Array;
}

export interface Repetitions {
  /** Columns, rows, the column step and the row step of each. Zeros for one that lists its offsets. */
  readonly lattices: Float64Array;
  /** Repetition r lists the x, y pairs from offsets[firstOffset[r]] up to offsets[firstOffset[r + 1]]. */
  readonly firstOffset: Uint32Array;
  readonly offsets: Float64Array;
}

/** Numbers in one of `lattices`. */
export const LATTICE = 6;

/** Room for the search trees, which whichever thread first needs one builds for all: see trees.ts. */
export interface SharedTrees {
  readonly states: Int32Array;
  readonly firstByte: Float64Array;
  readonly buffer: SharedArrayBuffer;
}

export function boxAt(boxes: Float64Array, i: number): Box {
  return [boxes[4 * i], boxes[4 * i + 1], boxes[4 * i + 2], boxes[4 * i + 3]];
}

export function linearAt({linears}: LayerIndex, i: number): Linear {
  if (i < ORIENTATIONS.length) return ORIENTATIONS[i];
  const at = 4 * (i - ORIENTATIONS.length);
  return {a: linears[at], b: linears[at + 1], c: linears[at + 2], d: linears[at + 3], orientation: -1};
}

export function repetitionAt({repetitions}: LayerIndex, i: number): Repetition {
  const {lattices, firstOffset, offsets} = repetitions;
  const at = LATTICE * i;
  if (lattices[at] === 0) return {offsets: offsets.subarray(firstOffset[i], firstOffset[i + 1])};
  return {
    columns: lattices[at],
    rows: lattices[at + 1],
    columnStep: [lattices[at + 2], lattices[at + 3]],
    rowStep: [lattices[at + 4], lattices[at + 5]],
  };
}
