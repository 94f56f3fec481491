// The triangle that the figures on lines and on conservative rasterization share.

import type {Trapezoid} from "../../../lib/geometry/primitives.js";
import type {Box} from "../../../lib/layout/grid.js";
import type {Handle} from "../../kit/handle.js";
import type {Point} from "../../kit/marks.js";
import type {Plane} from "../../kit/plane.js";

export const [WIDTH, HEIGHT] = [12, 7];
export const BOX: Box = [0, 0, WIDTH, HEIGHT];
export const PIXELS = Array.from({length: WIDTH * HEIGHT}, (_, i): Point => [i % WIDTH, Math.floor(i / WIDTH)]);

export function apexHandle(view: Plane, onMove: () => void): Handle {
  const within: Box = [1, 2.5, WIDTH - 1, HEIGHT - 0.75];
  return view.handle({name: "apex", label: "Apex of the triangle", x: 7.75, y: 5.375, within, step: 1 / 16, onMove});
}

/** As a trapezoid whose top has no length. */
export function triangleTo({x, y}: Handle): Trapezoid {
  return [1.625, y, 2.25, 9.125, x, x];
}

/** The bottom, the right side and the left side, anticlockwise: the outside is on their right. */
export function edgesOf([y0, y1, left0, right0, left1, right1]: Trapezoid): [from: Point, to: Point][] {
  return [
    [
      [left0, y0],
      [right0, y0],
    ],
    [
      [right0, y0],
      [right1, y1],
    ],
    [
      [left1, y1],
      [left0, y0],
    ],
  ];
}

/** The unit normal that points out of an edge. */
export function outwards([[x0, y0], [x1, y1]]: readonly [Point, Point]): Point {
  const length = Math.hypot(x1 - x0, y1 - y0);
  return [(y1 - y0) / length, (x0 - x1) / length];
}

/** How far a point lies inside an edge's line. */
export function inside(edge: readonly [Point, Point], x: number, y: number): number {
  const [[nx, ny], [x0, y0]] = [outwards(edge), edge[0]];
  return nx * (x0 - x) + ny * (y0 - y);
}
