// A part is a box of a stamp with the geometry that touches it: what the GPU draws at once.
import type {Primitives} from "../../../../geometry/primitives.js";
import type {Box} from "../../../../layout/grid.js";
import type {Shapes} from "../../../../layout/shapes.js";
import type {Geometry} from "./kernel.js";
import {TILE} from "./tiles.js";

export interface Part {
  readonly geometry: Geometry;
  /** In pixels of the stamp. */
  readonly box: Box;
  /**
   * The box's lower-left corner in the geometry's own coordinates. Shapes are moved so that this is 0, as a stamp of them
   * may be of any size. Primitives stay where they are.
   */
  readonly corner: readonly [x: number, y: number];
}

/** Is asked of each shape's bounding box. */
export type Wanted = (x0: number, y0: number, x1: number, y1: number) => boolean;

export function wholePart(geometry: Geometry): Part {
  return {geometry, box: [0, 0, geometry.width, geometry.height], corner: [0, 0]};
}

export function sizeOf({box: [x0, y0, x1, y1]}: Part) {
  const [width, height] = [x1 - x0, y1 - y0];
  return {width, height, columns: Math.ceil(width / TILE), rows: Math.ceil(height / TILE)};
}

/** The records of `size` numbers that pass a test, which is given the place of each. */
function filterRecords(numbers: Float64Array, size: number, passes: (at: number) => boolean): Float64Array {
  const kept = new Float64Array(numbers.length);
  let end = 0;
  for (let at = 0; at < numbers.length; at += size) {
    if (passes(at)) for (let i = 0; i < size; i++) kept[end++] = numbers[at + i];
  }
  return kept.subarray(0, end);
}

function selectTraps({traps}: Primitives, wanted: Wanted): Float64Array {
  return filterRecords(traps, 6, (at) => {
    const [y0, y1, left0, right0, left1, right1] = traps.subarray(at, at + 6);
    return wanted(Math.min(left0, left1), y0, Math.max(right0, right1), y1);
  });
}

function selectPolygons({points, starts}: Shapes, wanted: Wanted): Pick<Shapes, "points" | "starts"> {
  const kept = new Float64Array(points.length);
  const keptStarts = [0];
  let vertices = 0;
  for (let i = 0; i + 1 < starts.length; i++) {
    let [x0, y0, x1, y1] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let at = 2 * starts[i]; at < 2 * starts[i + 1]; at += 2) {
      x0 = Math.min(x0, points[at]);
      x1 = Math.max(x1, points[at]);
      y0 = Math.min(y0, points[at + 1]);
      y1 = Math.max(y1, points[at + 1]);
    }
    if (!wanted(x0, y0, x1, y1)) continue;
    kept.set(points.subarray(2 * starts[i], 2 * starts[i + 1]), 2 * vertices);
    vertices += starts[i + 1] - starts[i];
    keptStarts.push(vertices);
  }
  return {points: kept.subarray(0, 2 * vertices), starts: Uint32Array.from(keptStarts)};
}

/** A copy with only the shapes or primitives that are wanted. */
export function select(geometry: Geometry, wanted: Wanted): Geometry {
  const all = geometry.rects;
  const rects = filterRecords(all, 4, (at) => wanted(all[at], all[at + 1], all[at + 2], all[at + 3]));
  if ("traps" in geometry) return {...geometry, rects, traps: selectTraps(geometry, wanted)};
  return {...geometry, rects, ...selectPolygons(geometry, wanted)};
}

function partWithin(part: Part, box: Box): Part {
  const [left, bottom] = [part.corner[0] + box[0] - part.box[0], part.corner[1] + box[1] - part.box[1]];
  const [width, height] = [box[2] - box[0], box[3] - box[1]];
  const touches: Wanted = (x0, y0, x1, y1) => x1 > left && y1 > bottom && x0 < left + width && y0 < bottom + height;
  const geometry = select(part.geometry, touches);
  if ("traps" in geometry) return {geometry, box, corner: [left, bottom]};
  for (const pairs of [geometry.rects, geometry.points]) {
    for (let i = 0; i < pairs.length; i++) pairs[i] -= i % 2 === 0 ? left : bottom;
  }
  return {geometry: {...geometry, width, height}, box, corner: [0, 0]};
}

/** Cuts the longer side, between two tiles. The part must have more than one. */
export function halves(part: Part): [Part, Part] {
  const [x0, y0, x1, y1] = part.box;
  const {columns, rows} = sizeOf(part);
  const [x, y] = [x0 + TILE * (columns >> 1), y0 + TILE * (rows >> 1)];
  return columns > rows
    ? [partWithin(part, [x0, y0, x, y1]), partWithin(part, [x, y0, x1, y1])]
    : [partWithin(part, [x0, y0, x1, y]), partWithin(part, [x0, y, x1, y1])];
}

/** How many coordinates a part holds. */
export function weightOf({geometry}: Part): number {
  return geometry.rects.length + ("traps" in geometry ? geometry.traps : geometry.points).length;
}
