// Shapes as the exact kernel takes them: as they are drawn, with no fracture and no merging.
//
// The records are four integers for each rectangle, then four for each stretch, and then x and y of every vertex. A
// stretch is a few consecutive edges of one polygon. A polygon's first vertex is repeated after its last.
import type {Shapes} from "../../../../layout/shapes.js";
import type {Items} from "./kernel.js";

/** Rounding to this many bits of a pixel moves an edge by at most 0.00006 grey level. */
export const FRACTION_BITS = 19;
const UNIT = 2 ** FRACTION_BITS;
/** The longest side of what is drawn at once. With a guard band at each end, differences of coordinates fit 32 bits. */
export const LONGEST_SIDE = 2048;
const GUARD = 1000;

export const EDGES_A_STRETCH = 16;
/** `polygon` tells polygons apart, and `right` is the greatest x of the whole polygon. */
export const STRETCH = {firstVertex: 0, edges: 1, polygon: 2, right: 3, words: 4};

const toFixed = (coordinate: number): number => Math.floor(coordinate * UNIT + 0.5);

/** Kept from one stamp to the next. */
let room = new Int32Array(0);

/** What is left of a polygon on one side of a line along an axis. Winding numbers on that side do not change. */
function clipToLine(points: ArrayLike<number>, axis: 0 | 1, limit: number, way: 1 | -1): number[] {
  const kept: number[] = [];
  for (let to = 0, from = points.length - 2; to < points.length; from = to, to += 2) {
    const [before, after] = [way * (points[from + axis] - limit), way * (points[to + axis] - limit)];
    if (before * after < 0) {
      const [start, end] = [points[from + 1 - axis], points[to + 1 - axis]];
      const crossing = start + ((end - start) * before) / (before - after);
      kept.push(axis === 0 ? limit : crossing, axis === 0 ? crossing : limit);
    }
    if (after >= 0) kept.push(points[to], points[to + 1]);
  }
  return kept;
}

/** The same shapes within the stamp, with no vertex beyond the guard band. Most stamps have none to begin with. */
function guarded(shapes: Shapes): Shapes {
  const {points, starts, width, height} = shapes;
  const isFar = (first: number, end: number): boolean => {
    for (let i = 2 * first; i < 2 * end; i++) if (points[i] < -GUARD || points[i] > LONGEST_SIDE + GUARD) return true;
    return false;
  };
  if (!isFar(0, starts[starts.length - 1])) return shapes;
  const polygons = Array.from({length: starts.length - 1}, (_, i): ArrayLike<number> => {
    const polygon = points.subarray(2 * starts[i], 2 * starts[i + 1]);
    if (!isFar(starts[i], starts[i + 1])) return polygon;
    const across = clipToLine(clipToLine(polygon, 0, -1, 1), 0, width + 1, -1);
    return clipToLine(clipToLine(across, 1, -1, 1), 1, height + 1, -1);
  });
  const newStarts = new Uint32Array(starts.length);
  for (const [i, {length}] of polygons.entries()) newStarts[i + 1] = newStarts[i] + length / 2;
  const newPoints = new Float64Array(2 * newStarts[polygons.length]);
  for (const [i, polygon] of polygons.entries()) newPoints.set(polygon, 2 * newStarts[i]);
  return {...shapes, points: newPoints, starts: newStarts};
}

export function packShapes(shapes: Shapes): Items {
  const {rects, points, starts} = guarded(shapes);
  const polygons = Math.max(0, starts.length - 1);
  let stretches = 0;
  for (let i = 0; i < polygons; i++) stretches += Math.ceil((starts[i + 1] - starts[i]) / EDGES_A_STRETCH);
  let stretchAt = rects.length;
  let vertexAt = stretchAt + STRETCH.words * stretches;
  const words = vertexAt + 2 * ((starts[polygons] ?? 0) + polygons);
  if (room.length < words) room = new Int32Array(Math.ceil(1.5 * words));
  const records = room;

  for (let i = 0; i < rects.length; i++) records[i] = toFixed(Math.min(Math.max(rects[i], 0), LONGEST_SIDE));
  for (let polygon = 0; polygon < polygons; polygon++) {
    const [first, edges] = [2 * starts[polygon], starts[polygon + 1] - starts[polygon]];
    if (edges === 0) continue;
    let right = 0;
    for (let i = 0; i < 2 * edges; i += 2) {
      records[vertexAt + i] = toFixed(points[first + i]);
      records[vertexAt + i + 1] = toFixed(points[first + i + 1]);
      right = Math.max(right, records[vertexAt + i]);
    }
    records[vertexAt + 2 * edges] = records[vertexAt];
    records[vertexAt + 2 * edges + 1] = records[vertexAt + 1];
    for (let edge = 0; edge < edges; edge += EDGES_A_STRETCH, stretchAt += STRETCH.words) {
      records[stretchAt + STRETCH.firstVertex] = vertexAt + 2 * edge;
      records[stretchAt + STRETCH.edges] = Math.min(EDGES_A_STRETCH, edges - edge);
      records[stretchAt + STRETCH.polygon] = polygon;
      records[stretchAt + STRETCH.right] = right;
    }
    vertexAt += 2 * (edges + 1);
  }
  return {
    records: records.subarray(0, vertexAt),
    numbers: {rects: rects.length / 4, count: rects.length / 4 + stretches},
  };
}
