import type {Box} from "../grid.js";

/** The box around x, y pairs. */
export function pointBounds(points: ArrayLike<number>, start = 0, end = points.length): Box {
  let x0 = Infinity;
  let y0 = Infinity;
  let x1 = -Infinity;
  let y1 = -Infinity;
  for (let i = start; i < end; i += 2) {
    x0 = Math.min(x0, points[i]);
    y0 = Math.min(y0, points[i + 1]);
    x1 = Math.max(x1, points[i]);
    y1 = Math.max(y1, points[i + 1]);
  }
  return [x0, y0, x1, y1];
}

export function unite(a: Box, b: Box): Box {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

/** It is inside out if they do not meet. */
export function intersect(a: Box, b: Box): Box {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

/** Whether two boxes share some area. */
export function overlaps(a: Box, b: Box): boolean {
  return a[0] < b[2] && a[1] < b[3] && a[2] > b[0] && a[3] > b[1];
}

/** Whether box `index` of a flat list of boxes touches the area. */
export function touches(boxes: Float64Array, index: number, area: Box): boolean {
  const at = 4 * index;
  return boxes[at] <= area[2] && boxes[at + 1] <= area[3] && boxes[at + 2] >= area[0] && boxes[at + 3] >= area[1];
}

/** The share of a box that lies in the area. */
export function shareWithin(box: Box, area: Box): number {
  const width = Math.min(box[2], area[2]) - Math.max(box[0], area[0]);
  const height = Math.min(box[3], area[3]) - Math.max(box[1], area[1]);
  return width > 0 && height > 0 ? (width / (box[2] - box[0])) * (height / (box[3] - box[1])) : 0;
}
