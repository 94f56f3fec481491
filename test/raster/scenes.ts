// Random geometry for property tests.
import fc from "fast-check";

/** Always the same cases, unless RUNS asks for a longer search. */
export const runs = (numRuns) => (process.env.RUNS ? {numRuns: numRuns * process.env.RUNS} : {numRuns, seed: 64});

/** Coarse grids make edges touch and coincide, and the fine one makes them do so nowhere. */
function coordinate(size, steps) {
  return fc.noBias(fc.integer({min: -2 * steps, max: (size + 2) * steps})).map((step) => step / steps);
}

const rect = (size, steps) => fc.array(coordinate(size, steps), {minLength: 4, maxLength: 4});
const points = (size, steps, most) =>
  fc.array(fc.tuple(coordinate(size, steps), coordinate(size, steps)), {minLength: 3, maxLength: most, size: "max"});

/** Any polygon, which as a rule crosses itself, and ones whose edges are all horizontal or vertical. */
function polygon(size, steps) {
  const staircase = (list) => list.flatMap(([x, y], i) => [x, y, list[(i + 1) % list.length][0], y]);
  return fc.oneof(
    points(size, steps, 7).map((list) => list.flat()),
    points(size, steps, 5).map(staircase),
  );
}

/** {rects, polygons} around a square of `size` pixels. */
export function scenes(size, {rects = 8, polygons = 6} = {}) {
  return fc.constantFrom(1, 2, 8, 2 ** 20).chain((steps) =>
    fc.record({
      rects: fc.array(rect(size, steps), {maxLength: rects, size: "max"}),
      polygons: fc.array(polygon(size, steps), {maxLength: polygons, size: "max"}),
    }),
  );
}

/** The scene with every point moved. */
export function moved({rects, polygons}, move) {
  const each = (shape) => shape.flatMap((x, i) => (i % 2 ? [] : move(x, shape[i + 1])));
  return {rects: rects.map(each), polygons: polygons.map(each)};
}
