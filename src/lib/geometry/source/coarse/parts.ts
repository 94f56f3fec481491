// What lies in a region, with the hierarchy opened only as far as need be. Coordinates are those of a Frame.
import type {Box} from "../../../layout/grid.js";
import type {Lattice} from "../../../layout/model.js";
import {overlaps, touches} from "../../../layout/query/boxes.js";
import type {Pen} from "../../../layout/query/draw.js";
import {boxAt, type LayerIndex, linearAt, NONE, repetitionAt} from "../../../layout/query/layer-index.js";
import {latticeRanges, latticeWithin, turnLattice} from "../../../layout/query/repetitions.js";
import {compose, IDENTITY, type Linear, localBox, turnBox} from "../../../layout/query/transform.js";
import {FEW, FEW_OFFSETS, treesOf} from "../../../layout/query/trees.js";
import {type Frame, SINGLE} from "../../../layout/query/walk.js";
import {checkRoom} from "./budget.js";

export interface Layer {
  readonly index: LayerIndex;
  readonly pen: Pen;
}

/** A node, or one piece of a node, under a transform but not yet moved. */
export interface Motif {
  readonly layer: Layer;
  readonly node: number;
  /** NONE for the whole node. */
  readonly piece: number;
  readonly linear: Linear;
  readonly box: Box;
  /** Its pieces, once flattened. */
  readonly weight: number;
}

/** Copies of a motif on a lattice that starts at (x, y). */
export interface Part {
  readonly motif: Motif;
  readonly x: number;
  readonly y: number;
  readonly lattice: Lattice;
  /** The box and the weight of all the copies. */
  readonly box: Box;
  readonly weight: number;
}

function motifOf(layer: Layer, node: number, piece: number, linear: Linear): Motif {
  const {nodes, pieces} = layer.index;
  const box = turnBox(linear, piece === NONE ? boxAt(nodes.boxes, node) : boxAt(pieces.boxes, piece));
  return {layer, node, piece, linear, box, weight: piece === NONE ? nodes.flatPieces[node] : 1};
}

export function partOf(motif: Motif, x: number, y: number, lattice = SINGLE): Part {
  const {columns, rows, columnStep, rowStep} = lattice;
  const ux = (columns - 1) * columnStep[0];
  const uy = (columns - 1) * columnStep[1];
  const vx = (rows - 1) * rowStep[0];
  const vy = (rows - 1) * rowStep[1];
  const box: Box = [
    x + motif.box[0] + Math.min(ux, 0) + Math.min(vx, 0),
    y + motif.box[1] + Math.min(uy, 0) + Math.min(vy, 0),
    x + motif.box[2] + Math.max(ux, 0) + Math.max(vx, 0),
    y + motif.box[3] + Math.max(uy, 0) + Math.max(vy, 0),
  ];
  return {motif, x, y, lattice, box, weight: columns * rows * motif.weight};
}

export function wholeLayer(layer: Layer, {x, y}: Frame): Part[] {
  return layer.index.root === NONE ? [] : [partOf(motifOf(layer, layer.index.root, NONE, IDENTITY), x, y)];
}

export function copiesOf({lattice}: Part): number {
  return lattice.columns * lattice.rows;
}

export function weightOf(parts: readonly Part[]): number {
  return parts.reduce((sum, part) => sum + part.weight, 0);
}

/** Columns i0 to i1 of rows j0 to j1. */
function blockOf({motif, x, y, lattice}: Part, i0: number, i1: number, j0: number, j1: number): Part {
  const {columnStep, rowStep} = lattice;
  const block = {columns: i1 - i0 + 1, rows: j1 - j0 + 1, columnStep, rowStep};
  return partOf(motif, x + (i0 * columnStep[0] + j0 * rowStep[0]), y + (i0 * columnStep[1] + j0 * rowStep[1]), block);
}

/** A copy of a motif that lies at (x, y) plus an offset touches the region when that offset is in here. */
function reachOf({box}: Motif, x: number, y: number, region: Box): Box {
  return [region[0] - x - box[2], region[1] - y - box[3], region[2] - x - box[0], region[3] - y - box[1]];
}

/** The parts that reach into a region, each cut down to the columns and rows that do. */
export function partsWithin(parts: readonly Part[], region: Box): Part[] {
  const found: Part[] = [];
  for (const part of parts) {
    if (!overlaps(part.box, region)) continue;
    if (copiesOf(part) === 1) found.push(part);
    else {
      const [[i0, i1], [j0, j1]] = latticeRanges(part.lattice, reachOf(part.motif, part.x, part.y, region));
      if (i0 <= i1 && j0 <= j1) found.push(blockOf(part, i0, i1, j0, j1));
    }
  }
  return found;
}

/** Two halves of a lattice, or what a single instance holds in the region. The part must not be a piece. */
export function openPart(part: Part, region: Box, found: Part[]): void {
  const {columns, rows} = part.lattice;
  if (columns * rows === 1) openInstance(part.motif, part.x, part.y, region, found);
  else if (columns > rows) {
    const half = Math.floor(columns / 2);
    found.push(blockOf(part, 0, half - 1, 0, rows - 1), blockOf(part, half, columns - 1, 0, rows - 1));
  } else {
    const half = Math.floor(rows / 2);
    found.push(blockOf(part, 0, columns - 1, 0, half - 1), blockOf(part, 0, columns - 1, half, rows - 1));
  }
}

/** Calls back with the position of each copy that touches the region. */
export function forEachCopy(part: Part, region: Box, visit: (x: number, y: number) => void): void {
  const {motif, x, y, lattice} = part;
  const {columnStep: u, rowStep: v} = lattice;
  latticeWithin(lattice, reachOf(motif, x, y, region), (i0, i1, j0, j1) => {
    for (let j = j0; j <= j1; j++) {
      for (let i = i0; i <= i1; i++) visit(x + (i * u[0] + j * v[0]), y + (i * u[1] + j * v[1]));
    }
  });
}

/** The items from `first` up to `end` whose boxes touch an area. */
function itemsNear(boxes: Float64Array, first: number, end: number, area: Box, search: () => Uint32Array) {
  if (end - first > FEW) return search();
  const near: number[] = [];
  for (let i = first; i < end; i++) if (touches(boxes, i, area)) near.push(i);
  return near;
}

export function openInstance({layer, node, linear}: Motif, x: number, y: number, region: Box, found: Part[]): void {
  const {index} = layer;
  const {nodes, pieces, links} = index;
  const {firstPiece, firstLink} = nodes;
  const trees = treesOf(index);
  const local = localBox(linear, x, y, region);
  const searchPieces = () => trees.piecesNear(node, local);
  const nearPieces = itemsNear(pieces.boxes, firstPiece[node], firstPiece[node + 1], local, searchPieces);
  const searchLinks = () => trees.linksNear(node, local);
  const nearLinks = itemsNear(links.boxes, firstLink[node], firstLink[node + 1], local, searchLinks);
  checkRoom(found.length + nearPieces.length + nearLinks.length);
  for (const piece of nearPieces) found.push(partOf(motifOf(layer, node, piece, linear), x, y));
  const {a, b, c, d} = linear;
  for (const link of nearLinks) {
    const motif = motifOf(layer, links.node[link], NONE, compose(linear, linearAt(index, links.linear[link])));
    const linkX = x + (a * links.x[link] + c * links.y[link]);
    const linkY = y + (b * links.x[link] + d * links.y[link]);
    const repetition = links.repetition[link] === NONE ? SINGLE : repetitionAt(index, links.repetition[link]);
    if (!("offsets" in repetition)) {
      found.push(partOf(motif, linkX, linkY, turnLattice(repetition, linear)));
      continue;
    }
    const {offsets} = repetition;
    const reach = localBox(linear, 0, 0, reachOf(motif, linkX, linkY, region));
    const near = offsets.length > 2 * FEW_OFFSETS ? trees.offsetsWithin(links.repetition[link], reach) : undefined;
    const count = near ? near.length : offsets.length / 2;
    checkRoom(found.length + count);
    for (let k = 0; k < count; k++) {
      const at = 2 * (near ? near[k] : k);
      const [dx, dy] = [offsets[at], offsets[at + 1]];
      found.push(partOf(motif, linkX + (a * dx + c * dy), linkY + (b * dx + d * dy)));
    }
  }
}
