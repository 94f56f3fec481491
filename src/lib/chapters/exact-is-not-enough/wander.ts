// A small shape that is moved across the grid, and where its edge prints.
import type {GreyMap} from "../../base/grey-map.js";
import {sceneOf} from "../../layout/requery.js";
import {shapesOf} from "../../layout/shapes-of.js";
import {printedContours} from "../../optics/contours.js";
import {printWithPixels} from "../../optics/print.js";
import type {CorrectionName} from "../../optics/settings.js";

/** In µm. */
export const PIXEL = 0.1;
export const [WIDTH, HEIGHT] = [12, 11];

/** Vertices in pixels from the one that is dragged. */
export const SHAPES = {
  line: [0, 0, 3, 0, 3, 7, 0, 7],
  corner: [0, 0, 8, 0, 8, 4, 4, 4, 4, 7, 0, 7],
  slope: [0, 0, 4, 0, 7.5, 7, 3.5, 7],
};

export interface Placing {
  readonly shape: keyof typeof SHAPES;
  readonly x: number;
  readonly y: number;
  readonly levels: number;
  readonly correct: CorrectionName;
}

export function outlineOf({shape, x, y}: Pick<Placing, "shape" | "x" | "y">): number[] {
  return SHAPES[shape].map((length, i) => length + (i % 2 ? y : x));
}

/** How many times its true size an edge's error is drawn. */
export const EXAGGERATION = 5;

export interface Wander {
  readonly pixels: GreyMap;
  readonly trueContours: Float64Array[];
  /** The printed edge, with its distance from the true one exaggerated. */
  readonly exaggerated: Float64Array[];
  readonly maxEpe: number;
}

export function wanderOf(placing: Placing): Wander {
  const scene = sceneOf(shapesOf(WIDTH, HEIGHT, {polygons: [outlineOf(placing)]}), PIXEL);
  const {levels, correct} = placing;
  const {image, truth, pixels, measures} = printWithPixels(scene, scene.grid, {
    levels,
    optics: {correct},
    oversample: 12,
  });
  const [printed, trueContours] = [image, truth].map(printedContours);
  return {
    pixels,
    trueContours,
    exaggerated: trueContours.map((points) => exaggerate(points, printed)),
    maxEpe: measures.maxEpe,
  };
}

/** Moves each point of the true edge towards the nearest of the printed edge, and on past it. */
function exaggerate(points: Float64Array, printed: readonly Float64Array[]): Float64Array {
  const moved = points.slice();
  for (let i = 0; i < points.length; i += 2) {
    const [dx, dy] = wayTo(printed, points[i], points[i + 1]);
    moved[i] += EXAGGERATION * dx;
    moved[i + 1] += EXAGGERATION * dy;
  }
  return moved;
}

function wayTo(contours: readonly Float64Array[], x: number, y: number): [dx: number, dy: number] {
  let shortest: [number, number] = [0, 0];
  let least = Infinity;
  for (const points of contours) {
    for (let i = 0; i < points.length; i += 2) {
      const next = (i + 2) % points.length;
      const [toX, toY] = [points[i] - x, points[i + 1] - y];
      const [alongX, alongY] = [points[next] - points[i], points[next + 1] - points[i + 1]];
      const share = Math.max(0, Math.min(1, -(toX * alongX + toY * alongY) / (alongX ** 2 + alongY ** 2 || 1)));
      const [dx, dy] = [toX + share * alongX, toY + share * alongY];
      if (dx * dx + dy * dy < least) [least, shortest] = [dx * dx + dy * dy, [dx, dy]];
    }
  }
  return shortest;
}
