import fc from "fast-check";
import {describe, expect, it} from "vitest";
import {greyLevel} from "../../src/lib/base/grey-map.js";
import {seededRandom} from "../../src/lib/base/random.js";
import {cheapest, paretoFront} from "../../src/lib/fidelity/budget.js";
import {compare, HISTOGRAM_BINS} from "../../src/lib/fidelity/compare.js";
import {classify, PIXEL_KINDS} from "../../src/lib/fidelity/kinds.js";
import {sampleStamps} from "../../src/lib/fidelity/sample.js";
import {fitPowerLaw, studentT} from "../../src/lib/fidelity/statistics.js";
import {addTallies, fidelityOf, tallyOf} from "../../src/lib/fidelity/tally.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";

const map = (levels, width = levels.length) => ({
  width,
  height: levels.length / width,
  values: Float32Array.from(levels, (level) => level / 64),
});
const filled = (where) => ({
  count: () => 1,
  query: (stamp) => shapesOf(1, 1, {rects: where(stamp) ? [[0, 0, 1, 1]] : []}),
});
const tally = (rendered, exact) => tallyOf(compare(map(rendered), map(exact)), {fragments: 0, primitives: 0});

describe("compare", () => {
  it("averages over pixels that are non-zero in either image", () => {
    const result = compare(map([0, 64, 0.75, 0, 10.5, 21], 3), map([0, 64, 0, 2, 10, 20], 3));
    expect(result).toMatchObject({pixels: 5, maxError: 2, majorShare: 1 / 5, minorShare: 2 / 5});
    expect(result).toMatchObject({meanError: 4.25 / 5, bias: 0.25 / 5, worst: {x: 0, y: 0, error: -2}});
  });

  it("finds no minor error in correct rounding, ties included", () => {
    const exact = map(Array.from({length: 64 * 3}, (_, i) => (i >> 2) + 0.5 + ((i % 4) - 2) * 5e-5));
    const rounded = Uint8Array.from(exact.values, (_, i) => greyLevel(((i >> 2) + 0.5) / 64));
    const result = compare({...exact, values: rounded}, exact);
    expect(result.maxError).toBeGreaterThan(0.5);
    expect(result.minorShare).toBe(0);
  });

  it("puts each error in the bin that names it", () => {
    for (const [i, {from, to}] of HISTOGRAM_BINS.entries()) {
      for (const error of [(from + to) / 2, from < 0 ? from : to]) {
        expect(compare(map([100 + error]), map([100])).histogram.indexOf(1)).toBe(i);
      }
    }
  });

  it("refuses NaN, which would hide from the maximum", () => {
    expect(() => compare(map([Number.NaN]), map([1]))).toThrow(/NaN/);
  });
});

describe("classify", () => {
  const picture = (width, height, rects, traps = []) => {
    const kinds = classify({width, height, rects: Float64Array.from(rects), traps: Float64Array.from(traps)});
    const letters = [...kinds].map((kind) => PIXEL_KINDS[kind][0].replace("o", ".")).join("");
    return letters.match(new RegExp(`.{${width}}`, "g"));
  };

  it("names the parts of rectangles", () => {
    const rects = [0.5, 0.5, 3.5, 3.5, 3.5, 1, 5, 2, 5.2, 0, 5.7, 3];
    expect(picture(6, 4, rects)).toEqual(["caac..", "aiia.t", "aiijit", "caac.t"]);
  });

  it("names the parts of a triangle", () => {
    expect(picture(5, 4, [], [0.5, 3.5, 0.2, 4.8, 2.5, 2.5])).toEqual(["..c..", ".sts.", "ssiss", "caaac"]);
  });
});

describe("tallies", () => {
  it("weigh stamps alike, and skip empty ones", () => {
    const stamps = [tally([3], [1]), tally([0], [0]), tally([1, 1, 1, 1.75], [1, 1, 1, 1])];
    expect(fidelityOf(stamps.reduce(addTallies))).toMatchObject({
      stamps: 2,
      pixels: 5,
      maxError: 2,
      meanError: (2 + 0.75 / 4) / 2,
      majorShare: 1 / 2,
      minorShare: 1 / 8,
      intervals: undefined,
    });
  });

  it("give intervals that hold the population's mean 95% of the time", () => {
    const random = seededRandom(5);
    const population = Array.from({length: 24}, () => tally([10 + random() + random() + random()], [8]));
    const truth = fidelityOf(population.reduce(addTallies)).meanError;
    const grid = {x: 0, y: 0, pixel: 1, left: 0, bottom: 0, width: 24, height: 1};
    let held = 0;
    for (let seed = 0; seed < 2000; seed++) {
      const {stamps, drawn, total} = sampleStamps(
        grid,
        filled(() => true),
        {sample: 8, seed, stamp: [1, 1]},
      );
      const {intervals} = fidelityOf(stamps.map(([i]) => population[i]).reduce(addTallies), drawn / total);
      if (intervals.meanError[0] <= truth && truth <= intervals.meanError[1]) held++;
    }
    expect(Math.abs(held / 2000 - 0.95)).toBeLessThan(0.02);
  });
});

it("samples only non-empty stamps, and a larger sample holds the smaller", () => {
  const grid = {x: 0, y: 0, pixel: 1, left: 0, bottom: 0, width: 512 * 9, height: 2048 * 7};
  const take = (sample) =>
    sampleStamps(
      grid,
      filled(({left}) => left <= 512),
      {sample, seed: 3},
    );
  expect(take(5).stamps.filter(([column]) => column < 2)).toHaveLength(5);
  expect(take(9).stamps).toEqual(expect.arrayContaining(take(5).stamps));
  expect(new Set(take(20).stamps.map(String)).size).toBe(14);
  expect(take(20)).toMatchObject({drawn: 63, total: 63});
});

it("has Student's t as tables print it", () => {
  const printed = {1: 12.706, 4: 2.776, 5: 2.571, 10: 2.228, 30: 2.042, 1000: 1.962};
  for (const [degrees, t] of Object.entries(printed)) expect(Math.abs(studentT(+degrees) - t)).toBeLessThan(0.001);
});

it("fits a power law, leaving out zeros", () => {
  const fit = fitPowerLaw([...[8, 16, 64].map((x) => [x, 5 / x ** 2]), [1024, 0]]);
  expect([fit.slope, fit.factor, fit.r2]).toEqual([-2, 5, 1].map((value) => expect.closeTo(value, 9)));
  expect(fitPowerLaw([[8, 1]])).toBeUndefined();
});

it("finds the Pareto front and the cheapest row as a search of all pairs does", () => {
  const small = fc.integer({min: 0, max: 5});
  const row = fc.record({
    method: fc.constant("trap-table"),
    fragments: small,
    tableBytes: small,
    maxError: small,
    meanError: small,
  });
  const beats = (a, b) =>
    a.fragments <= b.fragments &&
    a.maxError <= b.maxError &&
    !(a.fragments === b.fragments && a.maxError === b.maxError);
  const property = fc.property(fc.array(row), small, (rows, limit) => {
    expect(new Set(paretoFront(rows))).toEqual(new Set(rows.filter((b) => !rows.some((a) => beats(a, b)))));
    const rank = ({tableBytes, fragments}) => 10 * tableBytes + fragments;
    const best = cheapest(rows, {maxError: limit}, "tableBytes");
    expect(best ? rank(best) : Infinity).toBe(Math.min(...rows.filter(({maxError}) => maxError <= limit).map(rank)));
  });
  fc.assert(property, {seed: 1});
});
