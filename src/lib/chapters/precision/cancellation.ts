// The thesis's first clipping shader (section 5.1.1), which lost its digits far from the origin, and the cures.
// This is its model in float32. The shader itself is in cancellation-gpu.ts.

import {type Coverage, pixelIndex} from "../../base/grey-map.js";
import {seededRandom} from "../../base/random.js";
import {compare} from "../../fidelity/compare.js";
import {STAMP_HEIGHT, STAMP_WIDTH} from "../../layout/grid.js";
import {shapesOf} from "../../layout/shapes-of.js";
import {render} from "../../raster/engine/render.js";

type Point = [x: number, y: number];

/** What is subtracted before any area is worked out. */
export const CURES = ["nothing", "pixel", "stamp"] as const;
export type Cure = (typeof CURES)[number];

export const [WIDTH, HEIGHT] = [8, 6];

/** What the shader is handed. */
export interface FarScene {
  readonly corners: readonly Point[];
  /** The position of the lower left pixel. */
  readonly offset: Point;
  readonly subtractFirst: boolean;
}

const f32 = Math.fround;

/** `triangle` is x, y of three corners, anticlockwise. It is moved `distance` whole pixels up and to the right. */
export function farScene(triangle: readonly number[], distance: number, cure: Cure): FarScene {
  const offset: Point = cure === "stamp" ? [distance % STAMP_WIDTH, distance % STAMP_HEIGHT] : [distance, distance];
  const corners = [0, 2, 4].map((i): Point => [f32(triangle[i] + offset[0]), f32(triangle[i + 1] + offset[1])]);
  return {corners, offset, subtractFirst: cure !== "nothing"};
}

function clipTo(polygon: readonly Point[], axis: 0 | 1, border: number, side: 1 | -1): Point[] {
  return polygon.flatMap((to, i) => {
    const from = polygon.at(i - 1) as Point;
    const [a, b] = [from, to].map((point) => side * f32(point[axis] - border));
    const t = f32(a / f32(a - b));
    const crossing = from.map((c, k) => f32(c + f32(f32(to[k] - c) * t))) as Point;
    return [...(a < 0 !== b < 0 ? [crossing] : []), ...(b >= 0 ? [to] : [])];
  });
}

function shade({corners, offset, subtractFirst}: FarScene, x: number, y: number): number {
  const pixel = [offset[0] + x, offset[1] + y];
  const origin = subtractFirst ? pixel : [0, 0];
  let polygon = corners.map((corner) => corner.map((c, k) => f32(c - origin[k])) as Point);
  for (const axis of [0, 1] as const) {
    const low = pixel[axis] - origin[axis];
    polygon = clipTo(clipTo(polygon, axis, low, 1), axis, low + 1, -1);
  }
  const twice = polygon.reduce((sum, to, i) => {
    const from = polygon.at(i - 1) as Point;
    return f32(sum + f32(f32(from[0] * to[1]) - f32(to[0] * from[1])));
  }, 0);
  return Math.min(Math.max(twice / 2, 0), 1);
}

export function drawFar(scene: FarScene): Coverage {
  const map = {width: WIDTH, height: HEIGHT, values: new Float32Array(WIDTH * HEIGHT)};
  for (let y = 0; y < HEIGHT; y++)
    for (let x = 0; x < WIDTH; x++) map.values[pixelIndex(map, x, y)] = shade(scene, x, y);
  return map;
}

export function trueCoverage(triangle: readonly number[]): Coverage {
  return render(shapesOf(WIDTH, HEIGHT, {polygons: [triangle]}), {float: true});
}

/** The step from a positive float32 to the next one. */
export function spacingAt(value: number): number {
  return 2 ** (Math.floor(Math.log2(value)) - 23);
}

export interface FarError {
  readonly distance: number;
  readonly cure: Cure;
  readonly maxError: number;
}

/** The largest error among some seeded triangles, at each distance and under each cure. */
export function sweepDistances(distances: readonly number[], count: number): FarError[] {
  const random = seededRandom(1);
  const triangles = Array.from({length: count}, () => [0, 0, WIDTH - 1, 1, 3, HEIGHT - 1].map((c) => c + random()));
  const truths = triangles.map(trueCoverage);
  return distances.flatMap((distance) =>
    CURES.map((cure) => {
      const errors = triangles.map((triangle, i) => compare(drawFar(farScene(triangle, distance, cure)), truths[i]));
      return {distance, cure, maxError: Math.max(...errors.map(({maxError}) => maxError))};
    }),
  );
}
