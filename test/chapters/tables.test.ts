import {expect, test} from "vitest";
import {
  example,
  roundingErrors,
  sampleTexture,
  tabulate,
  textureCoordinate,
  valueAt,
} from "../../src/lib/chapters/table-quantization/sampled.js";
import {sweepTables} from "../../src/lib/chapters/table-quantization/table-sweep.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {sum} from "../reference.js";

test("the thesis's example at 2.75 rounds to 4, and its nearest entry to 5", () => {
  expect(example(2.75)).toBeCloseTo(4.2014, 4);
  expect(valueAt(tabulate(8), 2.75, "nearest")).toBe(5);
});

test.each([8, 15, 57])("a line between two of %i entries is too high by h²f″/8 in the middle", (entries) => {
  const h = 7 / (entries - 1);
  for (let x = h / 2; x < 7; x += h) {
    expect(valueAt(tabulate(entries), x, "linear") - example(x)).toBeCloseTo((h * h * 10) / 9 / 8, 12);
  }
});

test("a texture read at t is off by t − ½ entries, and from centre to centre by nothing", () => {
  const indices = [0, 1, 2, 3, 4, 5, 6, 7];
  for (const t of [0.125, 0.3, 0.5, 0.9]) {
    expect(sampleTexture(indices, t) - 7 * t).toBeCloseTo(t - 0.5, 12);
    expect(sampleTexture(indices, textureCoordinate(t, 8))).toBeCloseTo(7 * t, 12);
  }
});

test.each([8, 29, 225])("the stretches where %i entries round wrongly are those that sampling finds", (entries) => {
  const xs = Array.from({length: 20_000}, (_, i) => (7 * (i + 0.5)) / 20_000);
  const h = 7 / (entries - 1);
  const errors = xs.map((x) => Math.round(example(h * Math.round(x / h))) - Math.round(example(x)));
  const stretches = roundingErrors(entries);
  expect(xs.map((x) => stretches.find(({from, to}) => from <= x && x < to)?.error ?? 0)).toEqual(errors);
});

test("a larger table makes rounded errors rarer but no smaller", () => {
  const [small, large] = [57, 3585].map(roundingErrors);
  const extent = (stretches) => sum(stretches.map(({from, to}) => to - from));
  expect(extent(large)).toBeLessThan(extent(small) / 32);
  for (const stretches of [small, large]) expect(Math.max(...stretches.map(({error}) => Math.abs(error)))).toBe(1);

  const triangle = shapesOf(200, 200, {polygons: [[1.3, 2.1, 197.2, 61.7, 83.9, 198.4]]});
  const [coarse, , fine] = sweepTables([triangle], [128, 1024]);
  expect(fine).toMatchObject({lookup: "nearest", bytes: 4 * 1024 ** 2, maxStep: 1});
  expect(coarse.maxStep).toBe(1);
  expect(fine.wrongShare).toBeLessThan(coarse.wrongShare / 4);
});
