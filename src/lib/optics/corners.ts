import {type Primitives, primitiveAt, primitiveCount} from "../geometry/primitives.js";
import type {Box} from "../layout/grid.js";

/** Vertices that are closer than this, in pixels, count as the same vertex. */
const CLOSE = 2 ** -12;

/**
 * The points within a box where the outline of disjoint primitives turns by 45° to 135°. At each vertex, every side that
 * ends there adds its doubled angle as a unit vector, signed by the hand on which the inside lies. Shared sides cancel,
 * as do the two halves of a straight one, and a turn by θ leaves a length of 2 sin θ.
 */
export function cornersOf(primitives: Primitives, [x0, y0, x1, y1]: Box): {x: number; y: number}[] {
  const vertices = new Map<number, {x: number; y: number; cos: number; sin: number}>();
  function add(x: number, y: number, angle: number, sign: number): void {
    if (x < x0 || x >= x1 || y < y0 || y >= y1) return;
    const key = Math.round(x / CLOSE) * (Math.ceil(y1 / CLOSE) + 1) + Math.round(y / CLOSE);
    const vertex = vertices.get(key) ?? {x, y, cos: 0, sin: 0};
    vertex.cos += sign * Math.cos(2 * angle);
    vertex.sin += sign * Math.sin(2 * angle);
    vertices.set(key, vertex);
  }
  for (let i = 0; i < primitiveCount(primitives); i++) {
    const [bottom, top, left0, right0, left1, right1] = primitiveAt(primitives, i);
    const ring = [left0, bottom, right0, bottom, right1, top, left1, top, left0, bottom];
    for (let n = 0; n < 8; n += 2) {
      const angle = Math.atan2(ring[n + 3] - ring[n + 1], ring[n + 2] - ring[n]);
      add(ring[n], ring[n + 1], angle, 1);
      add(ring[n + 2], ring[n + 3], angle, -1);
    }
  }
  return [...vertices.values()].filter(({cos, sin}) => Math.hypot(cos, sin) > 1.4);
}
