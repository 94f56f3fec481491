import {expect, test} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import {grow, pieceCounts, RULES, ruleErrors} from "../../src/lib/chapters/overlap/overlap.js";
import {byRank, cornerWeights, sumRightwards, sumUpwards} from "../../src/lib/chapters/overlap/union.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {reference, worstError} from "../reference.js";

test.each([
  [0, {add: 1, blend: 0.75, or: 0.5, union: 0.5}],
  [0.25, {add: 1, blend: 0.75, or: 0.75, union: 0.75}],
  [0.5, {add: 1, blend: 0.75, or: 1, union: 1}],
])("two halves of a pixel, %f apart", (x, expected) => {
  const shapes = shapesOf(1, 1, {rects: [0, x].map((left) => [left, 0, left + 0.5, 1])});
  for (const [rule, value] of Object.entries(expected)) expect(RULES[rule](shapes).values[0], rule).toBe(value);
});

test("abutting pieces that grow by g make adding wrong by 2g times their share of the row", () => {
  const wire = shapesOf(4, 2, {rects: [0.5, 1.5].map((left) => [left, 0.625, left + 1, 2])});
  expect(ruleErrors(wire).map(({maxError}) => maxError)[0]).toBe(0);
  expect(ruleErrors(grow(wire, 0.125))[0]).toMatchObject({rule: "add", maxError: 64 * 0.25 * 0.5});
});

test("a grating of n bars across n others merges into n² + 2n pieces", () => {
  const bars = [1, 3, 5].flatMap((at) => [
    [0, at, 7, at + 1],
    [at, 0, at + 1, 7],
  ]);
  expect(pieceCounts(shapesOf(7, 7, {rects: bars}))).toEqual({apart: 6, merged: 15});
});

test("a rectangle's corner weights, summed both ways, are its coverage", () => {
  const random = seededRandom(1);
  for (let i = 0; i < 50; i++) {
    const shapes = shapesOf(7, 6, {rects: [[7, 6, 7, 6].map((side) => side * random())]});
    const weights = cornerWeights([...shapes.rects], 7, 6);
    expect(weights.flat().filter(Boolean).length).toBeLessThanOrEqual(16);
    expect(worstError(sumRightwards(sumUpwards(weights)).toReversed().flat(), reference(shapes))).toBeLessThan(1e-9);
  }
});

test("equal coordinates share a rank", () => {
  const {xs, ranked} = byRank([
    [2, 0, 10, 1],
    [0.5, 0, 2, 7],
  ]);
  expect(xs).toEqual([0.5, 2, 10]);
  expect(ranked.map(String)).toEqual(["1,0,2,1", "0,0,1,2"]);
});
