// What the thesis says of its area methods, on the patterns that stand in for its own.
import {join} from "node:path";
import {describe, expect, test} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import {openSource} from "../../src/lib/geometry/source.js";
import {stampAt} from "../../src/lib/layout/grid.js";
import {pattern} from "../../src/lib/layout/patterns/index.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {render} from "../../src/lib/raster/engine/render.js";
import {configure} from "../../src/lib/raster/methods/index.js";
import {render as renderFile, scratch, writeShapes} from "../output/helpers.js";
import {read} from "../output/readers.js";
import {reference, worstError} from "../reference.js";

const coverage = (shapes, options) => render(shapes, {...options, float: true}).values;

function stampOf(name, column, row) {
  const {layout, layer, grid} = pattern(name);
  return openSource(layout, {layer}).query(stampAt(grid, column, row));
}

test("rect is within 0.0001 of the area in float64, on a whole stamp of logic", () => {
  const shapes = stampOf("logic", 7, 11);
  const {width, height, rects} = shapes;
  expect(rects.length / 4).toBeGreaterThan(20_000);
  // The rectangles of a pattern are disjoint, so their areas add up.
  const areas = new Float64Array(width * height);
  for (let i = 0; i < rects.length; i += 4) {
    const [x0, y0, x1, y1] = rects.subarray(i, i + 4);
    for (let y = Math.max(0, Math.floor(y0)); y < Math.min(height, y1); y++) {
      for (let x = Math.max(0, Math.floor(x0)); x < Math.min(width, x1); x++) {
        areas[(height - 1 - y) * width + x] +=
          (Math.min(x1, x + 1) - Math.max(x0, x)) * (Math.min(y1, y + 1) - Math.max(y0, y));
      }
    }
  }
  expect(worstError(coverage(shapes, {method: "rect"}), areas)).toBeLessThanOrEqual(0.0001);
});

test.each(["logic", "stress", "mixed"])("trap-table improves with size on %s, to no error above 0.5 at 256", (name) => {
  const shapes = stampOf(name, 1, 1);
  const exact = coverage(shapes);
  const errors = [16, 64, 256].map((table) => worstError(coverage(shapes, {method: "trap-table", table}), exact));
  expect(errors[1]).toBeLessThan(errors[0] / 2);
  expect(errors[2]).toBeLessThan(errors[1] / 2);
  expect(errors[2]).toBeLessThanOrEqual(0.5);
});

describe("a corner's pixel", () => {
  const random = seededRandom(3);
  const between = (low, high) => Math.round((low + (high - low) * random()) * 4096) / 4096;
  /** Trapezoids with their upper right corner in pixel (4, 4), each also mirrored into the other three corners. */
  const cases = Array.from({length: 400}, () => {
    const [right1, y1, right0] = [between(4.01, 4.99), between(4.01, 4.99), between(1, 9)];
    const [y0, left0, left1] = [between(3.2, 4), right0 - 4 * between(0, 1) ** 2, right1 - between(0, 1.5)];
    const flat = [y0, y1, left0, right0, left1, right1];
    const acrossX = ([y0, y1, l0, r0, l1, r1]) => [y0, y1, 9 - r0, 9 - l0, 9 - r1, 9 - l1];
    const acrossY = ([y0, y1, l0, r0, l1, r1]) => [9 - y1, 9 - y0, l1, r1, l0, r0];
    return [flat, acrossX(flat), acrossY(flat), acrossX(acrossY(flat))];
  })
    .flat()
    .map((trap) => {
      const [y0, y1, l0, r0, l1, r1] = trap;
      const polygon = [l0, y0, r0, y0, r1, y1, l1, y1].map((value) => value - 4);
      const [truth] = reference(shapesOf(1, 1, {polygons: [polygon]}));
      const [three, twelve] = [3, 12].map((corners) => {
        const {method, settings} = configure({method: "trap-table", corners});
        return method.explain(trap, 4, 4, settings);
      });
      const alone = twelve.steps[0].label.includes("other side: passes by");
      return {truth, three: three.coverage, twelve: twelve.coverage, alone, number: /case (\d+)/.exec(twelve.debug)[1]};
    });

  test("is exact in each of the twelve cases, under the 12-case solver", () => {
    expect(new Set(cases.map(({number}) => number)).size).toBe(12);
    for (const {twelve, truth} of cases) expect(64 * Math.abs(twelve - truth)).toBeLessThan(0.005);
  });

  test("is exact under the 3-case solver where the other side passes by, and otherwise too bright", () => {
    expect(new Set(cases.filter(({alone}) => alone).map(({number}) => number)).size).toBe(3);
    for (const {three, twelve, alone} of cases) expect(Math.sign(three - twelve)).toBe(alone ? 0 : 1);
  });

  test("at the tip of an acute triangle needs the twelve cases", () => {
    const shapes = shapesOf(5, 5, {polygons: [[2.6, 1.1, 3, 4, 2.2, 4]]});
    const errorWith = (corners) => worstError(coverage(shapes, {method: "trap-table", corners}), reference(shapes));
    expect(errorWith(12)).toBeLessThan(0.1);
    // It keeps what lies beyond the other side: a band 0.9 high, which narrows from 0.4.
    expect(errorWith(3)).toBeCloseTo(64 * 0.9 * (0.4 - (0.45 * 0.4) / 2.9), 2);
  });
});

describe("the documented faults", () => {
  test("quad-table darkens a pixel that only the line of an edge reaches, and trap-table does not", () => {
    // The top edge ends in pixel (2, 1). Its line goes on through pixel (3, 1), which holds only the sloped side.
    const shapes = shapesOf(8, 3, {polygons: [[0, 0, 8, 0, 2.75, 1.75, 0, 1.75]]});
    const at = 8 + 3;
    const truth = reference(shapes)[at];
    expect(coverage(shapes, {method: "trap-table"})[at]).toBeCloseTo(truth, 3);
    // All that lies above the top's line is taken away a second time.
    expect(coverage(shapes, {method: "quad-table"})[at]).toBeCloseTo(truth - 0.25, 3);
  });

  test("quad-table is never too bright", () => {
    const shapes = stampOf("stress", 0, 0);
    const exact = coverage(shapes);
    const errors = coverage(shapes, {method: "quad-table"}).map((value, i) => 64 * (value - exact[i]));
    expect(errors.reduce((a, b) => Math.max(a, b))).toBeLessThan(0.5);
    expect(errors.reduce((a, b) => Math.min(a, b))).toBeLessThan(-10);
  });

  test("quad takes coverage to be linear in distance, which is wrong at 45°", () => {
    const shapes = shapesOf(5, 5, {polygons: [[-9, 0, 5.5, 0, 0.5, 5, -9, 5]]});
    // The edge cuts a triangle of half a pixel a side off pixel (2, 2), and passes √2/4 from its centre.
    expect(reference(shapes)[12]).toBeCloseTo(7 / 8, 9);
    expect(coverage(shapes, {method: "quad"})[12]).toBeCloseTo(0.5 + Math.SQRT2 / 4, 4);
  });
});

describe("render --no-merge", () => {
  const folder = scratch();
  const input = writeShapes(folder(), [{rect: [0, 0, 0.5, 1]}, {rect: [0.25, 0, 0.625, 1]}]);
  async function level(flags) {
    const out = join(folder(), "out.npy");
    await renderFile(input, out, `--pixel 1um ${flags}`);
    return (await read(out)).values[0];
  }

  test.each(["clip", "rect", "quad", "quad-table", "trap-table"])(
    "makes %s count the overlap twice",
    async (method) => {
      expect([await level(`--method ${method}`), await level(`--method ${method} --no-merge`)]).toEqual([40, 56]);
    },
  );

  test.each(["rect-dither", "rect-dither-table", "rect-mask", "trap-mask"])("leaves %s right", async (method) => {
    expect(await level(`--method ${method} --no-merge`)).toBe(40);
  });
});
