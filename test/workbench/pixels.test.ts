import {describe, expect, test} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import {explainPixel} from "../../src/lib/fidelity/cause.js";
import {modelPixel} from "../../src/lib/fidelity/explain.js";
import {classify, PIXEL_KINDS} from "../../src/lib/fidelity/kinds.js";
import {worstPixels} from "../../src/lib/fidelity/rank.js";
import {locate} from "../../src/lib/geometry/locate.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {prepare, render} from "../../src/lib/raster/engine/render.js";
import {methods} from "../../src/lib/raster/methods/index.js";
import {selectAt, selectedIndex} from "../../src/lib/workbench/select.js";
import type {Selection} from "../../src/lib/workbench/view.js";

const SIDE = 8;
const at = (x, y) => (SIDE - 1 - y) * SIDE + x;

test.each(methods)("$name's pixels are the sum of their parts", (method) => {
  const random = seededRandom(4);
  const some = (count, numbers) =>
    Array.from({length: count}, () => Array.from({length: numbers}, () => random() * SIDE));
  const shapes = shapesOf(SIDE, SIDE, {
    rects: some(4, 4),
    polygons: method.accepts === "rectangles" ? [] : some(3, 6),
  });
  for (const supersample of [1, 2]) {
    const options = {method: method.name, table: 16, supersample, float: true};
    const primitives = prepare(shapes, options);
    const [located, kinds, {values}] = [locate(primitives), classify(primitives), render(primitives, options)];
    for (let i = 0; i < SIDE * SIDE; i++) {
      const [x, y] = [i % SIDE, Math.floor(i / SIDE)];
      const {level, kind} = modelPixel(located, options, x, y);
      expect([level, kind]).toEqual([expect.closeTo(64 * values[at(x, y)], 2), PIXEL_KINDS[kinds[at(x, y)]]]);
    }
  }
});

describe("the cause of the error in pixel (2, 2)", () => {
  const slope = {polygons: [[0, 0, 7, 0, 0, 3.9]]};
  const corner = {rects: [[0, 0, 2 + 53 / 64, 2 + 53 / 64]]};
  test.each([
    [
      "overlap",
      {method: "rect", merge: false},
      {
        rects: [
          [0, 0, 2.75, 4],
          [2.25, 0, 4, 4],
        ],
      },
    ],
    ["table-quantization", {method: "trap-table", table: 8, lookup: "nearest"}, slope],
    ["area-sampling", {method: "quad"}, slope],
    ["area-sampling", {method: "quad-table"}, {rects: [[0, 0, 2.5, 2.5]]}],
    ["area-sampling", {method: "trap-table", corners: 3}, {polygons: [[2.2, 0, 2.6, 0, 2.5, 2.8]]}],
    ["micropixels", {method: "rect-mask"}, {rects: [[0, 0, 2.3, 4]]}],
    [
      "corner-equalization",
      {method: "rect-dither"},
      {
        rects: [
          [0, 0, 2 + 4 / 64, 4],
          [2 + 4 / 64, 0, 4, 4],
        ],
      },
    ],
    ["corner-equalization", {method: "rect-mask"}, corner],
    ["precision", {method: "clip"}, {rects: [[0, 0, 2.3, 4]]}, 2 ** -12],
    ["masks", {method: "exact", rounded: true}, {rects: [[0, 0, 2.3, 4]]}],
  ])("is in the chapter %s for %j", (chapter, options, geometry, noise = 0) => {
    const shapes = shapesOf(SIDE, SIDE, geometry);
    const exact = 64 * render(shapes, {float: true}).values[at(2, 2)];
    const level = render(shapes, {...options, float: !options.rounded}).values[at(2, 2)] * (options.rounded ? 1 : 64);
    const {cause} = explainPixel(locate(prepare(shapes, options)), options, {x: 2, y: 2, level: level + noise, exact});
    expect(level + noise).not.toBe(exact);
    expect(cause.chapter).toBe(chapter);
    if (cause.remedy) expect(Math.abs(cause.remedy.error)).toBeLessThan(Math.abs(level - exact) / 2);
  });
});

test("the worst pixels are those of a full sort, ties in reading order", () => {
  const random = seededRandom(2);
  const [a, b] = [0, 1].map(() => ({
    width: 40,
    height: 30,
    values: Uint8Array.from({length: 1200}, () => random() * 9),
  }));
  const all = Array.from(a.values, (value, i) => ({x: i % 40, y: 29 - Math.floor(i / 40), error: value - b.values[i]}))
    .filter(({error}) => error !== 0)
    .sort((p, q) => Math.abs(q.error) - Math.abs(p.error));
  for (const most of [1, 50, 5000]) expect(worstPixels(a, b, most)).toEqual(all.slice(0, most));
});

test("clicks go round the primitives under them, and reach a sliver from anywhere in its pixel", () => {
  const shapes = shapesOf(SIDE, SIDE, {
    rects: [
      [0, 0, 3, 3],
      [1, 1, 4, 4],
      [6.1, 0, 6.101, 8],
    ],
  });
  const located = locate(prepare(shapes, {method: "rect-mask"}));
  let selection: Selection | undefined;
  const click = (x, y) => {
    selection = selectAt(located, {x, y}, selection);
    return selectedIndex(located, selection);
  };
  expect([click(2, 2), click(2, 2), click(2, 2), click(6.9, 5.5), click(5.5, 5.5)]).toEqual([0, 1, 0, 2, undefined]);
});
