// Edges that lie along one another or run through one point must come out right, and cost no more than their number.
import "./debug-kernels.js";
import {describe, expect, test} from "vitest";
import {TANGLES} from "../../bench/tangles.js";
import {Collector} from "../../src/lib/geometry/collector.js";
import {fracture} from "../../src/lib/geometry/fracture.js";
import {sweepAll} from "../../src/lib/geometry/kernel/kernel.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {reference, referenceOf, sum, worstError} from "../reference.js";
import {areaOfPieces, metered, pixels} from "./meter.js";

const stampOf = (make, count, size) => shapesOf(size, size, {polygons: make(count, size)});

describe.each(Object.entries(TANGLES))("%s", (_, make) => {
  test("the coverage is the reference's, and the merged pieces add up to it", () => {
    const shapes = stampOf(make, 24, 6);
    const truth = reference(shapes);
    expect(worstError(pixels(shapes, Float32Array), truth)).toBeLessThan(1e-4);
    expect(areaOfPieces(fracture(shapes))).toBeCloseTo(sum(truth), 6);
  });

  test.each([
    ["pixels", pixels],
    ["trapezoids", fracture],
  ])("ten times the shapes take at most 13 times the work, as %s", (_, run) => {
    const {work} = metered(() => run(stampOf(make, 300, 140)));
    expect(metered(() => run(stampOf(make, 3000, 140)), 13 * work).work).toBeLessThan(13 * work);
  });
});

test("copies of a polygon cost about what one does", () => {
  const work = (count) => metered(() => pixels(stampOf(TANGLES["copies of a triangle"], count, 1000))).work;
  expect(work(100)).toBeLessThan(1.5 * work(1));
});

test.each([
  ["pixels", pixels],
  ["trapezoids", fracture],
])("four times the specks in one pixel take at most six times the work, as %s", (_, run) => {
  const specks = (side) =>
    Array.from({length: side * side}, (_, i) => {
      const [x, y] = [7 + (i % side) / 256, 9 + Math.floor(i / side) / 256];
      return [x, y, x + 1 / 512, y, x, y + 1 / 512];
    });
  const work = (side) => metered(() => run(shapesOf(128, 128, {polygons: specks(side)}))).work;
  expect(work(128)).toBeLessThan(6 * work(64));
});

test("a cascade keeps the depths that a Boolean operation asks for", () => {
  const polygons = TANGLES["wide bars through one point"](40, 6);
  const each = polygons.map((polygon) => shapesOf(6, 6, {polygons: [polygon]}));
  const pile = [...polygons, ...polygons, ...polygons];
  for (const [least, most] of [
    [3, 3],
    [4, 9],
    [7, 2 ** 31 - 1],
  ]) {
    const pieces = new Collector();
    const {routes} = metered(() => sweepAll(shapesOf(6, 6, {polygons: pile}), pieces.add, least, most));
    const truth = referenceOf(each, (...covered) => 3 * sum(covered) >= least && 3 * sum(covered) <= most);
    expect(routes).toContain("Cascaded");
    expect(areaOfPieces(pieces.finish())).toBeCloseTo(sum(truth), 6);
  }
});
