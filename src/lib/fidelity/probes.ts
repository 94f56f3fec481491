// Experiments that isolate one cause of error each, to set beside figures whose patterns we cannot see.

import {LEVELS, pixelIndex} from "../base/grey-map.js";
import {seededRandom} from "../base/random.js";
import {primitiveAt, primitiveCount} from "../geometry/primitives.js";
import type {Shapes} from "../layout/shapes.js";
import {shapesOf} from "../layout/shapes-of.js";
import type {RenderOptions} from "../raster/engine/pixel-source.js";
import {prepare, render} from "../raster/engine/render.js";
import type {BuiltInOptions} from "../raster/methods/index.js";
import {configure} from "../raster/methods/index.js";

type Rect = [x0: number, y0: number, x1: number, y1: number];

/** Rectangles in a cell of 3×3 pixels, from four numbers between 0 and 1. The middle pixel holds what the name says. */
const SCENES = {
  "one corner": (a, b) => [[0, 0, 1 + a, 1 + b]],
  "two corners": (a, b, c, d) => [
    [0, 0, 1 + Math.min(a, c), 1 + b],
    [1 + Math.max(a, c), 1 + d, 3, 3],
  ],
  "line thinner than a micropixel": (a, b) => [[1 + a, 0, 1 + a + b / 8, 3]],
} satisfies Record<string, (a: number, b: number, c: number, d: number) => Rect[]>;

export type Scene = keyof typeof SCENES;
export const SCENE_NAMES = Object.keys(SCENES) as Scene[];

/** A stamp of `side` × `side` random cases of a scene, each mirrored at random so that all four corners occur. */
export function sceneShapes(scene: Scene, side: number, seed = 1): Shapes {
  const random = seededRandom(seed);
  const rects: Rect[] = [];
  for (let i = 0; i < side * side; i++) {
    const [left, bottom] = [4 * (i % side), 4 * Math.floor(i / side)];
    const [flipX, flipY] = [random() < 0.5, random() < 0.5];
    for (const [x0, y0, x1, y1] of SCENES[scene](random(), random(), random(), random())) {
      const [xs, ys] = [flipX ? [3 - x1, 3 - x0] : [x0, x1], flipY ? [3 - y1, 3 - y0] : [y0, y1]];
      rects.push([left + xs[0], bottom + ys[0], left + xs[1], bottom + ys[1]]);
    }
  }
  return shapesOf(4 * side, 4 * side, {rects});
}

/** Rectangles as the thesis's shader sees them (5.1.3): position and size in float32, and added in float32. */
export function inFloat32(rects: Float64Array): Float64Array {
  const {fround} = Math;
  return rects.map((value, i) =>
    i % 4 < 2 ? fround(value) : fround(fround(rects[i - 2]) + fround(value - rects[i - 2])),
  );
}

/** Pixels from one star to the next. */
const STAR_PITCH = 8;

/** The errors at the centres of `side` × `side` stars, each turned and placed at random within its pixel. */
export function starErrors(wedges: number, side: number, options: readonly RenderOptions[], seed = 1): number[][] {
  const random = seededRandom(seed);
  const centres = Array.from({length: side * side}, (_, i) =>
    [i % side, Math.floor(i / side)].map((place) => STAR_PITCH * place + 3),
  );
  const polygons = centres.flatMap(([column, row]) => {
    const [x, y, turn] = [column + random(), row + random(), random()];
    const rim = (place: number): number[] => {
      const angle = (2 * Math.PI * (place + turn)) / wedges;
      return [x + 3 * Math.cos(angle), y + 3 * Math.sin(angle)];
    };
    return Array.from({length: wedges}, (_, i) => [x, y, ...rim(i), ...rim(i + 0.5)]);
  });
  const shapes = shapesOf(STAR_PITCH * side, STAR_PITCH * side, {polygons});
  const exact = render(shapes, {float: true});
  const places = centres.map(([x, y]) => pixelIndex(exact, x, y));
  return options.map((one) => {
    const {values} = render(shapes, {...one, float: true});
    return places.map((at) => LEVELS * (values[at] - exact.values[at]));
  });
}

/** The error in grey levels that each primitive in a pixel would have there alone, in ascending order. */
export function errorsByPiece(shapes: Shapes, options: BuiltInOptions, x: number, y: number): number[] {
  const primitives = prepare(shapes, options);
  const both = [configure(options), configure({method: "clip"})];
  const errors: number[] = [];
  for (let i = 0; i < primitiveCount(primitives); i++) {
    const piece = primitiveAt(primitives, i);
    const [drawn, exact] = both.map(({method, settings}) => method.explain(piece, x, y, settings).coverage);
    if (drawn > 0 || exact > 0) errors.push(LEVELS * (drawn - exact));
  }
  return errors.sort((a, b) => a - b);
}
