// Axis-aligned shapes take routes of their own through the kernel: 32-bit integers, bitmaps of ranks, and squeezed slabs.
import "./debug-kernels.js";
import fc from "fast-check";
import {expect, test} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import {fracture} from "../../src/lib/geometry/fracture.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {render} from "../../src/lib/raster/engine/render.js";
import {reference, summedAreas, worstError, wrongLevels} from "../reference.js";
import {metered, pixels} from "./meter.js";
import {runs} from "./scenes.js";

/** Rectangles on a grid of `steps` to a pixel. A coarse grid gives few distinct coordinates, and a fine one many. */
function scatter({seed, count, side, steps, width, height}) {
  const random = seededRandom(seed);
  const near = (at) => Math.round((at + (random() - 0.5) * side) * steps) / steps;
  const rects = Array.from({length: count}, () => {
    const [x, y] = [random() * width, random() * height];
    return [near(x), near(y), near(x), near(y)];
  });
  return shapesOf(width, height, {rects});
}

/** Up to 4×4 tiles. Larger rectangles come in smaller numbers, which keeps the reference quick. */
const stamps = fc
  .record({
    seed: fc.nat(),
    kind: fc.constantFrom([1, 600], [30, 600], [150, 600], [30, 40], [600, 40], [600, 6], [4000, 6], [4000, 1]),
    steps: fc.constantFrom(1, 4, 128, 2 ** 20),
    width: fc.noBias(fc.integer({min: 1, max: 400})),
    height: fc.noBias(fc.integer({min: 1, max: 400})),
  })
  .map(({kind: [count, side], ...rest}) => scatter({count, side, ...rest}));

test("the levels and the coverage of a union are the reference's, on stamps of many tiles", () => {
  const {routes} = metered(() =>
    fc.assert(
      fc.property(stamps, (shapes) => {
        const truth = reference(shapes);
        expect(wrongLevels(pixels(shapes), truth)).toEqual([]);
        expect(worstError(pixels(shapes, Float32Array), truth)).toBeLessThan(1e-5);
      }),
      runs(40),
    ),
  );
  expect(routes).toEqual(expect.arrayContaining(["IntegerTile", "FloatTile", "Binned"]));
});

test("the levels of a sum are its rounded area, however deep the shapes lie", () => {
  const {routes} = metered(() =>
    fc.assert(
      fc.property(stamps, (shapes) => {
        expect(wrongLevels(pixels(shapes, Uint8Array, "sum"), summedAreas(shapes))).toEqual([]);
      }),
      runs(40),
    ),
  );
  expect(routes).toEqual(expect.arrayContaining(["IntegerTile", "OverflowedTile"]));
});

test("the levels of a stamp of several blocks are the reference's", () => {
  for (const [width, height] of [
    [2200, 140],
    [140, 2200],
  ]) {
    const shapes = scatter({seed: 1, count: 1500, side: 30, steps: 128, width, height});
    expect(wrongLevels(pixels(shapes), reference(shapes))).toEqual([]);
  }
});

test("`rect` gives the reference's levels, from shapes and from their merged pieces", () => {
  const shapes = scatter({seed: 2, count: 600, side: 40, steps: 128, width: 300, height: 300});
  const truth = reference(shapes);
  for (const stamp of [shapes, fracture(shapes)]) {
    expect(wrongLevels(render(stamp, {method: "rect"}).values, truth)).toEqual([]);
  }
});

test.each([2, 3, 4, 5, 8, 1024])("one pixel under %i copies of a shape is full", (copies) => {
  const shapes = shapesOf(128, 128, {rects: Array(copies).fill([70, 127, 71, 128])});
  const {values} = render(shapes, {method: "rect", merge: false});
  expect(values[70]).toBe(64);
  expect(values.filter(Boolean)).toHaveLength(1);
});

test("a mesh of wires far finer than a pixel leaves the product of its gaps, around the shapes that lie on it", () => {
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom(0, 5, 60), (seed, count) => {
      const random = seededRandom(seed);
      const wire = (at = random() * 6) => [at, at + random() / 30];
      const vertical = Array.from({length: 150}, () => wire()).map(([x0, x1]) => [x0, -1, x1, 7]);
      const horizontal = Array.from({length: 150}, () => wire()).map(([y0, y1]) => [-1, y0, 7, y1]);
      const others = Array.from({length: count}, () => [random() * 6, random() * 6]).map(([x, y]) => [
        x,
        y,
        x + random(),
        y + random(),
      ]);
      const shapes = shapesOf(6, 6, {rects: [...vertical, ...horizontal, ...others]});
      expect(worstError(render(shapes, {float: true}).values, reference(shapes))).toBeLessThan(1e-4);
    }),
    runs(10),
  );
});
