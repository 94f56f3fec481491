import type {Box} from "../grid.js";
import {pointBounds, touches, unite} from "./boxes.js";

/** Polygons with fewer vertices are passed on as they are. */
export const LONG_OUTLINE = 256;
const LEAF_EDGES = 16;

/** The boxes of a binary tree over an outline's edges. Node 1 is all of them, and node n halves into 2n and 2n + 1. */
export function chainBoxes(points: Float64Array): Float64Array {
  const edges = points.length / 2 - 1;
  const boxes = new Float64Array(8 * 2 ** Math.ceil(Math.log2(edges / LEAF_EDGES)));
  const fill = (node: number, first: number, last: number): Box => {
    const middle = (first + last) >> 1;
    const box =
      last - first <= LEAF_EDGES
        ? pointBounds(points, 2 * first, 2 * last + 2)
        : unite(fill(2 * node, first, middle), fill(2 * node + 1, middle, last));
    boxes.set(box, 4 * node);
    return box;
  };
  fill(1, 0, edges);
  return boxes;
}

/**
 * Calls back with an outline that fills the area exactly as `points` does. A run of edges whose box misses the area is
 * replaced by one step across and one up, within that box. No winding number in the area changes, no edge that touches
 * it moves, and an axis-aligned outline stays so.
 */
export function shortenOutline(
  points: Float64Array,
  boxes: Float64Array,
  area: Box,
  vertex: (x: number, y: number) => void,
): void {
  const add = (node: number, first: number, last: number): void => {
    if (!touches(boxes, node, area)) {
      vertex(points[2 * first], points[2 * first + 1]);
      vertex(points[2 * last], points[2 * first + 1]);
    } else if (last - first <= LEAF_EDGES) {
      for (let i = first; i < last; i++) vertex(points[2 * i], points[2 * i + 1]);
    } else {
      add(2 * node, first, (first + last) >> 1);
      add(2 * node + 1, (first + last) >> 1, last);
    }
  };
  add(1, 0, points.length / 2 - 1);
  vertex(points[points.length - 2], points[points.length - 1]);
}
