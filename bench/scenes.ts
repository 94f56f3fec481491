// Made-up stamps of any number of shapes, for how time grows and for the cases that are hard on us.

import {seededRandom} from "../src/lib/base/random.js";
import type {Shapes} from "../src/lib/layout/shapes.js";
import {shapesOf} from "../src/lib/layout/shapes-of.js";
import {TANGLES} from "./tangles.js";

const [WIDTH, HEIGHT] = [512, 2048];

/** Shapes of up to `side` pixels, anywhere. No two share a coordinate, and the more there are the deeper they lie. */
function scatter(kind: "rects" | "triangles", count: number, side: number): Shapes {
  const random = seededRandom(count);
  const shapes = Array.from({length: count}, () => {
    const [x, y] = [random() * (WIDTH - side), random() * (HEIGHT - side)];
    return Array.from({length: kind === "rects" ? 4 : 6}, (_, i) => (i % 2 ? y : x) + random() * side);
  });
  return shapesOf(WIDTH, HEIGHT, kind === "rects" ? {rects: shapes} : {polygons: shapes});
}

/** Wires that run the whole width or height, so that the union has a quarter of the count squared in holes. */
function mesh(count: number): Shapes {
  const rects = Array.from({length: count}, (_, i) =>
    i % 2
      ? [(i * WIDTH) / count, 0, ((i + 1) * WIDTH) / count, HEIGHT]
      : [0, (i * HEIGHT) / count, WIDTH, ((i + 1) * HEIGHT) / count],
  );
  return shapesOf(WIDTH, HEIGHT, {rects});
}

/** Each with the smaller of the two counts at which it is timed. */
export const SCENES: Record<string, [make: (count: number) => Shapes, count: number]> = {
  "small rectangles": [(count) => scatter("rects", count, 4), 30_000],
  "rectangles piled deep": [(count) => scatter("rects", count, 100), 30_000],
  "small triangles": [(count) => scatter("triangles", count, 4), 10_000],
  "triangles piled deep": [(count) => scatter("triangles", count, 100), 10_000],
  "crossing wires": [mesh, 400],
  ...Object.fromEntries(
    Object.entries(TANGLES).map(([name, make]) => [
      name,
      [(count: number) => shapesOf(WIDTH, WIDTH, {polygons: make(count, WIDTH)}), 300],
    ]),
  ),
};
