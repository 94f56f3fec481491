import {describe, expect, test} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import {correctWindow, printWindow, renderStaged, shapesOf} from "../../src/lib/index.js";
import {sceneOf} from "../../src/lib/layout/requery.js";
import {correctionText, correctionWarning} from "../../src/lib/optics/correction/report.js";
import {compareDoses, Judge} from "./judge.js";
import {correctedPasses, plainPasses, polygonsOn, thresholdFor} from "./judged.js";

const SIDE = 40;
const circle = (x, y, radius) =>
  Array.from({length: 48}, (_, i) => [Math.cos, Math.sin].map((part, axis) => [x, y][axis] + radius * part(i / 7.64)));

/** Lines, ends, a bend, a small square, a slope and a ring, with their lower-left corner near (at, at). */
function sceneAt(at = 0) {
  const moved = (points) => points.map((point) => point.map((place) => place + at));
  const rects = [
    [5.5, 5.2, 8.7, 24.6],
    [5.5, 21.5, 17.3, 24.6],
    [11.9, 5.45, 15.15, 18.1],
    [18.4, 5.5, 22.5, 9.6],
    [5.1, 28.35, 20.8, 34.5],
  ];
  const slope = [
    [18.6, 13.1],
    [21.2, 11.6],
    [33.9, 16.7],
    [32.2, 19.8],
  ];
  const ring = {outline: moved(circle(29.3, 28.6, 5.6)), holes: [moved(circle(29.3, 28.6, 2.3))]};
  const scene = sceneOf(shapesOf(at + SIDE, at + SIDE, {rects: moved(rects), polygons: [moved(slope), ring]}), 0.1);
  return {scene, grid: {...scene.grid, left: at, bottom: at, width: SIDE, height: SIDE}};
}

/** Gives the independent verdict on some passes, at a threshold. */
function judgeOf({scene, grid}, setup = {}) {
  const judge = new Judge(SIDE, setup, 24);
  const truth = judge.shapes(polygonsOn(scene, grid));
  return (passes) => {
    const printed = judge.pixels(passes);
    return (threshold = thresholdFor()) => compareDoses(printed, truth, threshold);
  };
}

const here = sceneAt();
const {scene, grid} = here;
const inFocus = judgeOf(here);

test("the judge finds no error in pixels that are the shapes, and ten nanometres in an edge that is moved so far", () => {
  const bar = (right) => [[8, 8, right, 8, right, 32, 8, 32]];
  const judge = new Judge(SIDE, {}, 12);
  const values = Array.from({length: SIDE ** 2}, (_, i) =>
    [i % SIDE, Math.floor(i / SIDE)].every((n) => n >= 8 && n < 32),
  );
  const printed = judge.pixels([{values: values.map(Number)}]);
  expect(compareDoses(printed, judge.shapes(bar(32)), 0.26).maxError).toBeLessThan(0.02);
  expect(compareDoses(printed, judge.shapes(bar(32.1)), 0.26).maxError).toBeCloseTo(10, 0);
});

describe("by an imaging sum that shares no code with it, the fit", () => {
  const outOfFocus = judgeOf(here, {defocus: 150});

  test.each([
    [65, 1.5],
    [16, 2.5],
  ])(
    "prints %d levels within %d nm, as steeply as exact area, and better out of focus and of dose",
    (levels, limit) => {
      const [before, after] = [plainPasses, correctedPasses].map((passes) => passes(scene, grid, {levels}));
      const [exact, fitted] = [before, after].map(inFocus);
      expect(exact().maxError).toBeGreaterThan(10);
      expect(fitted().maxError).toBeLessThanOrEqual(limit);
      expect(fitted().slopeLoss).toBeLessThanOrEqual(exact().slopeLoss + 0.02);
      const others = [0.9, 1.1].map((dose) => [exact, fitted].map((one) => one(thresholdFor() / dose)));
      others.push([before, after].map((passes) => outOfFocus(passes)()));
      for (const [was, is] of others) expect(is.maxError).toBeLessThan(was.maxError / 2);
      expect([fitted(), ...others.map(([, is]) => is)].map(({defects}) => defects)).toEqual([0, 0, 0, 0]);
    },
  );

  test("prints as well where four pieces meet", () => {
    const there = sceneAt(102);
    const {maxError, defects} = judgeOf(there)(correctedPasses(there.scene, there.grid, {levels: 16}))();
    expect(maxError).toBeLessThanOrEqual(2.5);
    expect(defects).toBe(0);
  });

  test("makes passes mend one another's rounding", () => {
    const options = {levels: 8, optics: {passes: 4}};
    const together = inFocus(correctedPasses(scene, grid, options))();
    const apart = correctWindow(scene, grid, options).passes.map(({grid: own, offset}) => {
      return {offset, values: correctedPasses(scene, own, {levels: 8})[0].values};
    });
    expect(together.maxError).toBeLessThan(1.5);
    expect(together.maxError).toBeLessThan(inFocus(apart)().maxError);
  });

  test.each([
    [{spot: 180}, {spot: 180}],
    [
      {na: 0.65, illumination: "annular", sigma: 0.8},
      {na: 0.65, sigma: 0.8, innerSigma: 0.48},
    ],
  ])("is five times as close as exact area under %j", (optics, setup) => {
    const judge = judgeOf(here, setup);
    const [exact, fitted] = [plainPasses, correctedPasses].map((passes) =>
      judge(passes(scene, grid, {optics}))(thresholdFor(optics)),
    );
    expect(fitted.maxError).toBeLessThan(exact.maxError / 5);
    expect(fitted.defects).toBe(0);
  });

  test("helps even a writer with four levels", () => {
    const [exact, fitted] = [plainPasses, correctedPasses].map((passes) => inFocus(passes(scene, grid, {levels: 4}))());
    expect(fitted.maxError).toBeLessThan(0.7 * exact.maxError);
    expect(fitted.defects).toBe(0);
  });

  test("aims at the shapes as a bias has moved them", () => {
    const bias = 0.08;
    const [drawn, grown] = [0, bias].map((by) =>
      sceneOf(shapesOf(128, 128, {rects: [[49.3 - by, 48.6 - by, 53.1 + by, 70.2 + by]]}), 0.1),
    );
    const block = {...grid, left: 40, bottom: 40};
    const verdict = judgeOf({scene: grown, grid: block})(correctedPasses(drawn, block, {stages: {bias}}))();
    expect(verdict.maxError).toBeLessThanOrEqual(1.5);
  });
});

test("the fast filter halves the mean error of exact area and lowers the largest, for a hundredth of the fit's work", () => {
  const options = {optics: {correct: "fast"}};
  const [exact, filtered] = [plainPasses, correctedPasses].map((passes) => inFocus(passes(scene, grid, options))());
  const meanOf = ({sites}) => sites.reduce((sum, {error}) => sum + error, 0) / sites.length;
  expect(meanOf(filtered)).toBeLessThan(meanOf(exact) / 2);
  expect(filtered.maxError).toBeLessThan(0.75 * exact.maxError);
  expect(filtered.defects).toBe(0);
  const [fast, fit] = [options, {}].map((each) => correctWindow(scene, grid, each).report.operations);
  expect(fast).toBeGreaterThan(0);
  expect(fast).toBeLessThan(fit / 100);
});

describe("where the filter cannot help", () => {
  const optics = {correct: "fast"};
  const barsAt = (shift) =>
    sceneOf(shapesOf(32, 32, {rects: [8, 14, 20].map((x) => [x + shift, 8, x + 3 + shift, 24])}), 0.1);

  test("it leaves shapes on the grid as they are", () => {
    const bars = barsAt(0);
    const {map} = correctWindow(bars, bars.grid, {optics}).passes[0];
    expect(map.values).toEqual(renderStaged(bars.query, bars.grid).values);
  });

  test("only the filter says that it is unchecked, also of a speck that has no printed edge", () => {
    const speck = sceneOf(shapesOf(16, 16, {rects: [[8, 8, 8.3, 8.3]]}), 0.1);
    const texts = ["fast", "fit"].map((correct) =>
      correctionText(printWindow(speck, speck.grid, {optics: {correct}}).correction, correct),
    );
    expect(texts).toEqual([
      expect.stringContaining("The filter does not check"),
      expect.stringContaining("No edge prints"),
    ]);
  });

  test("a print says so, with both errors", () => {
    const outcomes = [1 / 64, 0.5].map((shift) => {
      const bars = barsAt(shift);
      const [plain, filtered] = [{}, {optics}].map((options) => printWindow(bars, bars.grid, options));
      expect(filtered.correction.maxEpeBefore).toBe(plain.measures.maxEpe);
      expect(filtered.correction.maxEpeAfter).toBe(filtered.measures.maxEpe);
      return [filtered.measures.maxEpe > plain.measures.maxEpe, correctionWarning(filtered.correction)];
    });
    expect(outcomes).toEqual([
      [true, expect.stringMatching(/filter .* raises the largest edge error/)],
      [false, undefined],
    ]);
  });
});

test.each(["fit", "fast"])("blocks of a window fit together, to the byte (%s)", (correct) => {
  const there = sceneAt(102);
  const rowsOf = (block) => {
    const {width, height, values} = correctWindow(there.scene, block, {optics: {correct}}).passes[0].map;
    return Array.from({length: height}, (_, row) => [...values.subarray(row * width, (row + 1) * width)]);
  };
  const part = rowsOf({...there.grid, left: 129, bottom: 131, width: 9, height: 8});
  expect(new Set(part.flat()).size).toBeGreaterThan(10);
  expect(part).toEqual(
    rowsOf(there.grid)
      .slice(3, 11)
      .map((row) => row.slice(27, 36)),
  );
});

test("empty and solid blocks cost nothing, and the work follows the length of edge", () => {
  const on = (rects, side = 250) => {
    const shapes = sceneOf(shapesOf(side, side, {rects}), 0.1);
    return correctWindow(shapes, shapes.grid);
  };
  for (const [rects, level] of [
    [[], 0],
    [[[-50, -50, 300, 300]], 64],
  ]) {
    const {passes, report} = on(rects);
    expect([[...new Set(passes[0].map.values)], report.operations]).toEqual([[level], 0]);
  }
  const bars = (count) => Array.from({length: count}, (_, i) => [22.3 + 9.1 * i, 22.4, 26.6 + 9.1 * i, 92.7]);
  const [two, eight] = [2, 8].map((count) => on(bars(count)).report.operations);
  expect(on(bars(2), 500).report.operations).toBe(two);
  expect(on(bars(2), 100).report.operations).toBeGreaterThan(0.9 * two);
  expect(eight / two).toBeGreaterThan(2);
  expect(eight / two).toBeLessThan(4.5);
});

describe("where it cannot help", () => {
  test.each([1, 2, 3])("shapes that the lens does not resolve print no worse than by exact area (seed %d)", (seed) => {
    const random = seededRandom(seed);
    const rects = Array.from({length: 90}, () => {
      const [x, y] = [4 + 28 * random(), 4 + 28 * random()];
      return [x, y, x + 0.3 + 3 * random(), y + 0.3 + 3 * random()];
    });
    const specks = sceneOf(shapesOf(SIDE, SIDE, {rects}), 0.1);
    const [exact, fitted] = ["off", "fit"].map(
      (correct) => printWindow(specks, grid, {levels: 16, optics: {correct}}).measures,
    );
    expect(fitted.faintSites).toBeGreaterThan(0);
    expect(fitted.maxEpe).toBeLessThanOrEqual(exact.maxEpe);
    expect(fitted.defects).toBeLessThanOrEqual(exact.defects);
  });

  test("pixels that are the shapes already are kept, and the report says so", () => {
    const aligned = sceneOf(shapesOf(SIDE, SIDE, {rects: [[12, 12, 17, 30]]}), 0.1);
    const {passes, report} = correctWindow(aligned, grid);
    expect(passes[0].map.values).toEqual(renderStaged(aligned.query, grid).values);
    expect(correctionWarning(report)).toMatch(/already print as true/);
  });

  test("pixels far finer than the optics are left as they are, with the reason", () => {
    const fine = {...grid, pixel: 0.004};
    const {passes, report} = correctWindow(scene, fine);
    expect(passes[0].map.values).toEqual(renderStaged(scene.query, fine).values);
    expect(report.declined).toMatch(/pixel grid hardly shows/);
  });
});
