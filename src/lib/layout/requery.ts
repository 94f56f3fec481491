import type {Grid} from "./grid.js";
import {type Shapes, snap} from "./shapes.js";

/**
 * Answers queries from shapes that were already taken on `from`, where the layout itself is not at hand. A grid must have
 * the same pixel size, but may be offset by part of a pixel.
 */
export function requery({rects, points, starts}: Shapes, from: Grid): (grid: Grid) => Shapes {
  return ({x, y, pixel, left, bottom, width, height}) => {
    const dx = snap((from.x - x) / pixel) + from.left - left;
    const dy = snap((from.y - y) / pixel) + from.bottom - bottom;
    const touches = (x0: number, y0: number, x1: number, y1: number): boolean =>
      x1 + dx > 0 && y1 + dy > 0 && x0 + dx < width && y0 + dy < height;
    const [boxes, vertices, ends]: number[][] = [[], [], [0]];
    for (let i = 0; i < rects.length; i += 4) {
      if (!touches(rects[i], rects[i + 1], rects[i + 2], rects[i + 3])) continue;
      boxes.push(rects[i] + dx, rects[i + 1] + dy, rects[i + 2] + dx, rects[i + 3] + dy);
    }
    for (let n = 1; n < starts.length; n++) {
      let [x0, y0, x1, y1] = [Infinity, Infinity, -Infinity, -Infinity];
      for (let i = 2 * starts[n - 1]; i < 2 * starts[n]; i += 2) {
        x0 = Math.min(x0, points[i]);
        x1 = Math.max(x1, points[i]);
        y0 = Math.min(y0, points[i + 1]);
        y1 = Math.max(y1, points[i + 1]);
      }
      if (!touches(x0, y0, x1, y1)) continue;
      for (let i = 2 * starts[n - 1]; i < 2 * starts[n]; i += 2) vertices.push(points[i] + dx, points[i + 1] + dy);
      ends.push(vertices.length / 2);
    }
    const lists = {
      rects: Float64Array.from(boxes),
      points: Float64Array.from(vertices),
      starts: Uint32Array.from(ends),
    };
    return {width, height, left, bottom, ...lists};
  };
}

/** Shapes drawn in pixels of `pixel` µm, as a source with its window. */
export function sceneOf(shapes: Shapes, pixel: number): {grid: Grid; query: (grid: Grid) => Shapes} {
  const {width, height, left = 0, bottom = 0} = shapes;
  const grid = {x: 0, y: 0, pixel, left, bottom, width, height};
  return {grid, query: requery(shapes, grid)};
}
