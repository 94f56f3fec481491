import fc from "fast-check";
import {describe, expect, test} from "vitest";
import {accumulate} from "../../src/lib/geometry/kernel/kernel.js";
import {openSource} from "../../src/lib/geometry/source.js";
import {LayoutBuilder} from "../../src/lib/layout/builder.js";
import {stampAt} from "../../src/lib/layout/grid.js";
import {shapeCount} from "../../src/lib/layout/shapes.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {render} from "../../src/lib/raster/engine/render.js";
import {referenceOf, sum, worstError} from "../reference.js";
import {moved, runs, scenes} from "./scenes.js";

const SIZE = 6;
const WINDOW = [0, 0, SIZE, SIZE];
const threeLayers = fc.array(scenes(SIZE, {rects: 3, polygons: 2}), {minLength: 3, maxLength: 3});

/** Scene i goes on layer i + 1, in µm. A speck far away keeps a layer from being absent. */
function layoutOf(layers, names = {}) {
  const builder = new LayoutBuilder(1);
  const cell = builder.cell("TOP");
  for (const [i, {rects = [], polygons = []}] of layers.entries()) {
    for (const rect of [...rects, [50, 50, 51, 51]]) cell.rect(`${i + 1}/0`, ...rect);
    for (const polygon of polygons) cell.polygon(`${i + 1}/0`, polygon);
  }
  for (const [name, key] of Object.entries(names)) builder.nameLayer(name, key);
  return builder.finish();
}

const coverage = (shapes, options = {}) => render(shapes, {...options, float: true}).values;

function coverOf(source, grid) {
  const values = new Float32Array(grid.width * grid.height);
  source.cover(grid, {width: grid.width, height: grid.height, values});
  return values;
}

describe("an expression covers where its rule holds, within a pixel too", () => {
  test.each([
    ["1/0 + 2/0", (a, b) => a || b],
    ["1/0 & 2/0", (a, b) => a && b],
    ["1/0 - 2/0", (a, b) => a && !b],
    ["1/0 ^ 2/0", (a, b) => a !== b],
    ["1/0 - 2/0 + 3/0", (a, b, c) => (a && !b) || c],
    ["1/0 - (2/0 + 3/0)", (a, b, c) => a && !(b || c)],
    ["1/0 ^ 2/0 ^ 3/0", (a, b, c) => (a !== b) !== c],
    ["(1/0 ^ 2/0) & (3/0 - 1/0)", (a, b, c) => a !== b && c && !a],
    ["1/0 - 1/0", () => false],
  ])("%s", (layer, rule) => {
    const property = fc.property(threeLayers, fc.boolean(), fc.boolean(), (layers, invert, borrow) => {
      const source = openSource(layoutOf(layers), {layer, invert});
      const grid = source.grid(1, WINDOW);
      const operands = layers.map((scene) => shapesOf(SIZE, SIZE, scene));
      const expected = referenceOf(operands, (...covered) => rule(...covered) !== invert);
      const shapes = source.query(grid, {borrow});
      expect(worstError(coverage(shapes), expected)).toBeLessThan(0.001);
      expect(worstError(coverage(shapes, {method: "clip"}), expected)).toBeLessThan(0.01);
      expect(worstError(coverOf(source, grid), expected)).toBeLessThan(0.001);
      if (shapeCount(shapes) > 0) expect(source.count(grid)).toBeGreaterThan(0);
    });
    fc.assert(property, runs(30));
  });
});

test("the mask is the layout mirrored, magnified and inverted, however it is cut", () => {
  const choices = fc.record({
    layer: fc.constantFrom("1/0", "1/0 - 2/0"),
    mirror: fc.constantFrom(undefined, "x", "y"),
    magnify: fc.constantFrom(0.5, 1, 2, 2.5),
    invert: fc.boolean(),
  });
  const property = fc.property(threeLayers, choices, (layers, options) => {
    const {layer, mirror, magnify, invert} = options;
    const source = openSource(layoutOf(layers), options);
    const grid = source.grid(1, [1, 0, 5, 6]);
    const [width, height] = [4 * magnify, 6 * magnify];
    expect([grid.width, grid.height]).toEqual([width, height]);
    const onMask = (x, y) => [(mirror === "x" ? 5 - x : x - 1) * magnify, (mirror === "y" ? 6 - y : y) * magnify];
    const operands = layers.map((scene) => shapesOf(width, height, moved(scene, onMask)));
    const expected = referenceOf(operands, (a, b) => (a && !(b && layer !== "1/0")) !== invert);
    expect(worstError(coverage(source.query(grid)), expected)).toBeLessThan(0.001);
    expect(worstError(coverOf(source, grid), expected)).toBeLessThan(0.001);
    const pixel = (i) => stampAt(grid, i % width, height - 1 - Math.floor(i / width), 1, 1);
    const singly = expected.map((_, i) => coverage(source.query(pixel(i), {borrow: true}))[0]);
    expect(worstError(singly, expected)).toBeLessThan(0.001);
  });
  fc.assert(property, runs(40));
});

test("bounds and grids are the mask's: mirrored about the origin, and magnified", () => {
  const source = openSource(layoutOf([{rects: [[1, 2, 3, 4]]}]), {layer: "1/0", mirror: "x", magnify: 4});
  expect(source.bounds).toEqual([-204, 8, -4, 204]);
  expect(source.grid(2, [1, 2, 3, 5])).toMatchObject({x: -12, y: 8, width: 4, height: 6});
  expect(sum(coverage(source.query(source.grid(1))))).toBe(16 * (4 + 1));
});

describe("the way an expression is written", () => {
  // Within the window, 1/0 has 8 µm², 2/0 has 6, and they share 2.
  const layers = [{rects: [[0, 0, 4, 2]]}, {rects: [[3, 0, 6, 2]]}];
  const layout = layoutOf(layers, {poly: "1/0", "n-well": "2/0"});
  const area = (layer) => {
    const source = openSource(layout, {layer});
    return sum(coverage(source.query(source.grid(1, WINDOW))));
  };

  test.each([
    [12, ["1/0+2/0", "1/0 | 2/0", "1 or 2", "poly + 'n-well'", "1 / 0 + 2 / 0"]],
    [2, ["1/0&2/0", "1/0 * 2/0", "1/0 AND 2/0"]],
    [6, ["1/0-2/0", "1/0 − 2/0", "1/0 not 2/0", 'poly - "n-well"', "n-well", "((2/0))"]],
    [10, ["1/0^2/0", "1/0 xor 2/0"]],
  ])("%d µm² for %j", (expected, spellings) => {
    expect(spellings.map(area)).toEqual(spellings.map(() => expected));
  });

  test.each([
    ["1/0 + 2/0 & 1/0", /order of the operation at character 11 is unclear/],
    ["1/0 | 2/0 - 1/0", /unclear/],
    ["1/0 +", /missing at the end/],
    ["", /missing at the end/],
    ["not 1/0", /missing at character 1/],
    ["(1/0 + 2/0", /closing bracket is missing/],
    ["1/0)", /closes nothing/],
    ["1/0 2/0", /one of \+ & - \^ is missing at character 5/],
    ["'poly", /never closed/],
    ["1/0 - 9/0", /no shapes on layer 9\/0/],
    ["(".repeat(5000), /more than 1000 terms/],
  ])("refusal %#", (layer, cause) => {
    expect(() => area(layer)).toThrow(cause);
  });

  test.each([
    [{magnify: 0}, /magnification/],
    [{magnify: Number.NaN}, /magnification/],
    [{mirror: "z"}, /mirror/],
  ])("%j is refused", (options, cause) => {
    expect(() => openSource(layout, {layer: "1/0", ...options})).toThrow(cause);
  });
});

test("the kernel's complement has the bytes of the inverted shapes, in grey levels and in floats", () => {
  const ties = {
    rects: [
      [0, 0, 1 / 128, 1],
      [1, 0, 1 + 2 ** -20, 1 / 32],
      [0, 2, 9, 9],
    ],
  };
  const same = (scene) => {
    const layout = layoutOf([scene]);
    const [plain, inverted] = [false, true].map((invert) => openSource(layout, {layer: "1/0", invert}));
    const grid = plain.grid(1, [0, 0, 140, SIZE]);
    for (const float of [false, true]) {
      const expected = render(inverted.query(grid), {float});
      const map = {...expected, values: expected.values.map(() => 7)};
      accumulate(plain.query(grid), "complement", map);
      expect(map.values.findIndex((value, i) => value !== expected.values[i])).toBe(-1);
    }
  };
  same(ties);
  same({rects: [[-1, -1, 200, 9]]});
  fc.assert(fc.property(scenes(SIZE, {rects: 6, polygons: 0}), same), runs(30));
});
