// Axis-aligned shapes take routes of their own through the kernel: 32-bit integers, bitmaps of ranks, and squeezed slabs.
import fc from "fast-check";
import {expect, test} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import {shapesOf} from "../../src/lib/layout/shapes.js";
import {prepare, render} from "../../src/lib/raster/engine/render.js";
import {reference, worstError} from "../reference.js";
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

const stamps = fc
  .record({
    seed: fc.nat(),
    count: fc.constantFrom(1, 30, 600, 4000),
    side: fc.constantFrom(1, 6, 40, 600),
    steps: fc.constantFrom(1, 4, 128, 2 ** 20),
    width: fc.integer({min: 1, max: 300}),
    height: fc.integer({min: 1, max: 300}),
  })
  .map(scatter);

const rounded = ({values}) => Uint8Array.from(values, (value) => Math.min(64, Math.floor(64 * value + 0.5)));
const differences = (a, b) => a.reduce((count, value, i) => count + (value !== b[i]), 0);

test("the levels of a union are those of its merged pieces, summed in float64", () => {
  fc.assert(
    fc.property(stamps, (shapes) => {
      const truth = rounded(render(prepare(shapes), {method: "rect", float: true}));
      expect(differences(render(shapes).values, truth)).toBe(0);
      expect(differences(render(shapes, {method: "rect"}).values, truth)).toBe(0);
      expect(differences(rounded(render(shapes, {float: true})), truth)).toBe(0);
    }),
    runs(60),
  );
});

test("the levels of a sum are its rounded coverage, however deep the shapes lie", () => {
  fc.assert(
    fc.property(stamps, (shapes) => {
      const options = {method: "rect", merge: false};
      expect(differences(render(shapes, options).values, rounded(render(shapes, {...options, float: true})))).toBe(0);
    }),
    runs(60),
  );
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
      const level = Array.from({length: 150}, () => wire()).map(([y0, y1]) => [-1, y0, 7, y1]);
      const others = Array.from({length: count}, () => [random() * 6, random() * 6]).map(([x, y]) => [
        x,
        y,
        x + random(),
        y + random(),
      ]);
      const shapes = shapesOf(6, 6, {rects: [...vertical, ...level, ...others]});
      expect(worstError(render(shapes, {float: true}).values, reference(shapes))).toBeLessThan(1e-4);
    }),
    runs(10),
  );
});
