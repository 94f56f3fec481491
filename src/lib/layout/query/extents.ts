// The bounds and the shape counts of all layers in one pass, for a hierarchy whose placements all keep the axes. The
// bounds of a cell then follow from those of the cells in it, with no need of an index.
import type {Box} from "../grid.js";
import {copyCount, forEachShape, type Geometry, PATH, PATH_HEADER, POLYGON, RECT, ROUND_PATH} from "../model.js";
import {KIND, PLACEMENT, X, Y} from "../placements.js";
import {pointBounds, unite} from "./boxes.js";
import type {Branch} from "./branches.js";
import {PieceList} from "./pieces.js";
import {offsetBounds} from "./repetitions.js";
import {turnBox} from "./transform.js";

export interface Extent {
  /** In database units. Inside out if no shape has any extent. */
  box: Box;
  /** Once flattened. */
  shapes: number;
}

const NOWHERE = pointBounds([]);

/** The extent of each layer of the last branch. None of the branches may be `rotated`. */
export function extentsOf(branches: readonly Branch[]): Map<string, Extent> {
  const found: Map<string, Extent>[] = [];
  const pieces = new PieceList();
  for (const branch of branches) {
    const {cell, kinds, children, linears, counts} = branch;
    const extents = new Map<string, Extent>();
    for (const [key, geometry] of cell.layers) extents.set(key, extentOf(geometry, pieces));
    for (const [kind, positions] of positionBounds(branch).entries()) {
      const {repetition} = kinds[kind];
      const spread = repetition ? added(positions, offsetBounds(repetition)) : positions;
      for (const [key, {box, shapes}] of found[children[kind]]) {
        const extent = extents.get(key) ?? {box: NOWHERE, shapes: 0};
        extent.shapes += shapes * copyCount(repetition) * counts[kind];
        if (box[0] <= box[2]) extent.box = unite(extent.box, added(spread, turnBox(linears[kind], box)));
        extents.set(key, extent);
      }
    }
    found.push(extents);
  }
  return found[found.length - 1];
}

/** The box around the sums of a point of one box and a point of the other. */
function added(a: Box, b: Box): Box {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]];
}

/** For each kind of placement, the box around its positions. */
function positionBounds({kinds, records}: Branch): [number, number, number, number][] {
  const boxes = kinds.map((): [number, number, number, number] => [...NOWHERE]);
  for (let at = 0; at < records.length; at += PLACEMENT) {
    const box = boxes[records[at + KIND]];
    box[0] = Math.min(box[0], records[at + X]);
    box[1] = Math.min(box[1], records[at + Y]);
    box[2] = Math.max(box[2], records[at + X]);
    box[3] = Math.max(box[3], records[at + Y]);
  }
  return boxes;
}

/** Of a cell's own shapes on one layer. `pieces` is only room to work in. */
function extentOf(geometry: Geometry, pieces: PieceList): Extent {
  const {data} = geometry;
  const extent = {box: NOWHERE, shapes: 0};
  forEachShape(geometry, (kind, start, end, repetition) => {
    extent.shapes += copyCount(repetition);
    if (!repetition && liesWithin(extent.box, kind, data, start, end)) return;
    pieces.clear();
    pieces.addShape(kind, data, start, end);
    if (pieces.count === 0) return;
    const box = pointBounds(pieces.boxes.values, 0, pieces.boxes.length);
    extent.box = unite(extent.box, repetition ? added(offsetBounds(repetition), box) : box);
  });
  return extent;
}

/** Whether a shape is sure to lie in a box, without outlining it. */
function liesWithin(box: Box, kind: number, data: Float64Array, start: number, end: number): boolean {
  const isPath = kind === PATH || kind === ROUND_PATH;
  if (!(isPath || kind === RECT || kind === POLYGON)) return false;
  // Only a path of one segment has no mitres.
  if (isPath && end - start > PATH_HEADER + 4) return false;
  const reach = isPath ? Math.abs(data[start]) + Math.abs(data[start + 1]) + Math.abs(data[start + 2]) : 0;
  for (let at = isPath ? start + PATH_HEADER : start; at < end; at += 2) {
    const x = data[at];
    const y = data[at + 1];
    if (x - reach < box[0] || y - reach < box[1] || x + reach > box[2] || y + reach > box[3]) return false;
  }
  return true;
}
