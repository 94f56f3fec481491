import "./debug-kernels.js";
import fc from "fast-check";
import {expect, test} from "vitest";
import {fracture} from "../../src/lib/geometry/fracture.js";
import {primitiveAt, primitiveCount, toShapes} from "../../src/lib/geometry/primitives.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {reference, sum, worstError} from "../reference.js";
import {runs, scenes} from "./scenes.js";

const piecesOf = (primitives) => Array.from({length: primitiveCount(primitives)}, (_, i) => primitiveAt(primitives, i));
const areaOf = ([y0, y1, left0, right0, left1, right1]) => ((y1 - y0) * (right0 - left0 + right1 - left1)) / 2;

function expectPieces(shapes, merge, area) {
  const primitives = fracture(shapes, {merge});
  const pieces = piecesOf(primitives);
  const proper = ([y0, y1, ...xs]) => y0 < y1 && xs[0] <= xs[1] && xs[2] <= xs[3];
  expect(pieces.every(proper)).toBe(true);
  expect(pieces.flat().every((c) => c >= 0 && c <= shapes.width)).toBe(true);
  expect(worstError(reference(toShapes(primitives)), reference(shapes))).toBeLessThan(1e-3);
  expect(sum(pieces.map(areaOf))).toBeCloseTo(area, 4);
}

test("merged pieces cover the union, and their areas add up to it, so none overlap", () => {
  fc.assert(
    fc.property(fc.oneof(scenes(5, {polygons: 3}), scenes(5, {rects: 80, polygons: 0})), (scene) => {
      const shapes = shapesOf(5, 5, scene);
      expectPieces(shapes, true, sum(reference(shapes)));
    }),
    runs(150),
  );
});

test("unmerged pieces cover the union, and their areas add up to those of the shapes", () => {
  fc.assert(
    fc.property(scenes(5, {polygons: 3}), ({rects, polygons}) => {
      const alone = [...rects.map((r) => ({rects: [r]})), ...polygons.map((p) => ({polygons: [p]}))];
      const area = sum(alone.map((scene) => sum(reference(shapesOf(5, 5, scene)))));
      expectPieces(shapesOf(5, 5, {rects, polygons}), false, area);
    }),
    runs(150),
  );
});

test("a rectangle or flat-topped trapezoid stays one piece", () => {
  for (const merge of [true, false]) {
    const shapes = shapesOf(9, 9, {rects: [[6, 1, 8, 7]], polygons: [[1, 2, 5, 2, 4, 6, 2.5, 6]]});
    expect(piecesOf(fracture(shapes, {merge}))).toEqual([
      [1, 7, 6, 8, 6, 8],
      [2, 6, 1, 5, 2.5, 4],
    ]);
  }
});

test("any four points on two heights, bow ties included, keep their area unmerged", () => {
  const vertex = fc.tuple(fc.integer({min: 0, max: 5}), fc.constantFrom(1, 3.5));
  fc.assert(
    fc.property(fc.array(vertex, {minLength: 3, maxLength: 4}), (vertices) => {
      const shapes = shapesOf(5, 5, {polygons: [vertices.flat()]});
      expectPieces(shapes, false, sum(reference(shapes)));
    }),
    runs(200),
  );
});

test("rectangles that abut or overlap in a line merge into one", () => {
  const rects = [
    [1, 1, 3, 2],
    [2, 1, 5, 2],
    [1, 2, 5, 4],
  ];
  expect(piecesOf(fracture(shapesOf(9, 9, {rects})))).toEqual([[1, 4, 1, 5, 1, 5]]);
});
