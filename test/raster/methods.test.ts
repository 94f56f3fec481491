import fc from "fast-check";
import {describe, expect, test} from "vitest";
import {primitiveAt, primitiveCount} from "../../src/lib/geometry/primitives.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {prepare, render} from "../../src/lib/raster/engine/render.js";
import {configure, methodNamed} from "../../src/lib/raster/methods/index.js";
import {reference, worstError} from "../reference.js";
import {runs, scenes} from "./scenes.js";

const errorOf = (shapes, options) => worstError(render(shapes, {...options, float: true}).values, reference(shapes));

function expectWithin(bound, options, geometry = scenes(6, {polygons: 3})) {
  fc.assert(
    fc.property(geometry, (scene) => {
      expect(errorOf(shapesOf(6, 6, scene), options)).toBeLessThan(bound);
    }),
    runs(100),
  );
}

describe("area methods against the reference", () => {
  test("clip is exact", () => expectWithin(0.01, {method: "clip"}));
  test("rect is exact", () => expectWithin(1e-4, {method: "rect"}, scenes(6, {rects: 40, polygons: 0})));

  test.each([1, 2, 4])("trap-table at 256 has no error, with %i sub-pixels a side", (supersample) =>
    expectWithin(0.5, {method: "trap-table", supersample}),
  );

  test.each(["nearest", "bilinear"])("trap-table improves with the size of its table, read by %s", (lookup) => {
    const shapes = shapesOf(40, 40, {polygons: [[1.3, 2.1, 38.2, 9.7, 30.4, 37.9, 8.8, 30.3]]});
    const errors = [8, 32, 128, 512].map((table) => errorOf(shapes, {method: "trap-table", table, lookup}));
    for (let i = 1; i < errors.length; i++) expect(errors[i]).toBeLessThan(errors[i - 1] / 2);
  });

  test.each(["quad", "quad-table"])("%s is right in a pixel that one vertical edge crosses", (method) => {
    const {values} = render(shapesOf(5, 5, {rects: [[0, 0, 2.3, 5]]}), {method, float: true});
    expect(64 * values[12]).toBeCloseTo(64 * 0.3, 2);
  });
});

describe("overlap", () => {
  const twice = shapesOf(1, 1, {rects: Array(2).fill([0, 0, 0.25, 1])});

  test.each(["clip", "rect", "trap-table"])("%s counts it once by default, and twice unmerged", (method) => {
    expect(render(twice, {method}).values[0]).toBe(16);
    expect(render(twice, {method, merge: false}).values[0]).toBe(32);
  });

  test("bytes stop at full where floats go on", () => {
    const shapes = shapesOf(1, 1, {rects: Array(5).fill([0, 0, 1, 1])});
    expect(render(shapes, {method: "rect", merge: false}).values[0]).toBe(64);
    expect(render(shapes, {method: "rect", merge: false, float: true}).values[0]).toBe(5);
  });
});

test.each(["exact", "clip", "quad", "quad-table", "trap-table"])("%s explains the shade that it renders", (name) => {
  const {method, settings} = configure({method: name});
  const shapes = shapesOf(5, 5, {rects: [[3.2, 0.1, 4.7, 1.4]], polygons: [[0.2, 0.3, 4.6, 4.1, 0.9, 3.3]]});
  const primitives = prepare(shapes, {method: name});
  const {values} = render(shapes, {method: name, float: true});
  const explained = values.map((_, at) => {
    let total = 0;
    for (let i = 0; i < primitiveCount(primitives); i++) {
      total += method.explain(primitiveAt(primitives, i), at % 5, 4 - Math.floor(at / 5), settings).coverage;
    }
    return total;
  });
  expect(worstError(explained, values)).toBeLessThan(1e-3);
});

describe("refusals", () => {
  const triangle = shapesOf(4, 4, {polygons: [[0, 0, 3, 0, 0, 3]]});

  test("rect says that it cannot draw sloped edges, and what can", () => {
    for (const merge of [true, false]) expect(() => render(triangle, {method: "rect", merge})).toThrow(/sloped.*exact/);
  });

  test("an unknown method or a value out of range is named", () => {
    expect(() => methodNamed("fast")).toThrow(/no method "fast".*exact/);
    expect(() => render(triangle, {method: "trap-table", table: 4})).toThrow(/table must be .* 8 to 1024/);
    expect(() => render(triangle, {method: "trap-table", supersample: 3})).toThrow(/1, 2 or 4/);
  });
});
