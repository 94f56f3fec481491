// The same changes as the stages make, applied to the shapes. They are what the stages are judged against.

import {type Coverage, pixelIndex} from "../../base/grey-map.js";
import type {Box} from "../../layout/grid.js";
import {shapesOf} from "../../layout/shapes-of.js";
import {render} from "../../raster/engine/render.js";
import {type Distortion, displacement} from "../../raster/stages/distortion.js";

/** x, y of each vertex, anticlockwise. */
export type Polygon = readonly number[];

function vertex(polygon: Polygon, i: number): [x: number, y: number] {
  const at = (2 * i + polygon.length) % polygon.length;
  return [polygon[at], polygon[at + 1]];
}

/** Moves every side outwards, and extends it to meet its neighbours. No side may shrink to nothing. */
export function offsetPolygon(polygon: Polygon, distance: number): number[] {
  function normal(i: number): [x: number, y: number] {
    const [[x0, y0], [x1, y1]] = [vertex(polygon, i), vertex(polygon, i + 1)];
    const length = Math.hypot(x1 - x0, y1 - y0);
    return [(y1 - y0) / length, (x0 - x1) / length];
  }
  return polygon.map((coordinate, n) => {
    const [a, b] = [normal((n >> 1) - 1), normal(n >> 1)];
    return coordinate + (distance * (a[n & 1] + b[n & 1])) / (1 + a[0] * b[0] + a[1] * b[1]);
  });
}

/** The outline whose distorted image is the polygon. Its sides bend, so they are cut into pieces of a pixel. */
export function undistortPolygon(polygon: Polygon, distortion: Distortion, stamp: Box): number[] {
  const shift = displacement(distortion, stamp);
  const points: number[] = [];
  for (let i = 0; i < polygon.length / 2; i++) {
    const [[x0, y0], [x1, y1]] = [vertex(polygon, i), vertex(polygon, i + 1)];
    const pieces = Math.ceil(Math.hypot(x1 - x0, y1 - y0));
    for (let n = 0; n < pieces; n++) {
      const [u, v] = [x0 + ((x1 - x0) * n) / pieces, y0 + ((y1 - y0) * n) / pieces];
      let [x, y] = [u, v];
      for (let round = 0; round < 12; round++) [x, y] = [u - shift(0, x, y), v - shift(1, x, y)];
      points.push(x, y);
    }
  }
  return points;
}

export function coverageOf(width: number, height: number, polygons: readonly Polygon[]): Coverage {
  return render(shapesOf(width, height, {polygons}), {float: true});
}

/** The exact coverage of the undistorted polygons, each pixel brightened by as much as its image is enlarged. */
export function undistortedDose(width: number, height: number, polygons: readonly Polygon[], distortion: Distortion) {
  const stamp: Box = [0, 0, width, height];
  const outlines = polygons.map((polygon) => undistortPolygon(polygon, distortion, stamp));
  const map = coverageOf(width, height, outlines);
  const shift = displacement(distortion, stamp);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const byX = (axis: 0 | 1): number => shift(axis, x + 1, y + 0.5) - shift(axis, x, y + 0.5);
      const byY = (axis: 0 | 1): number => shift(axis, x + 0.5, y + 1) - shift(axis, x + 0.5, y);
      map.values[pixelIndex(map, x, y)] *= (1 + byX(0)) * (1 + byY(1)) - byX(1) * byY(0);
    }
  }
  return {map, outlines};
}
