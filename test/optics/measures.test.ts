import {expect, test} from "vitest";
import {fracture} from "../../src/lib/geometry/fracture.js";
import {calibrationTable, printWindow, render, shapesOf} from "../../src/lib/index.js";
import {sceneOf} from "../../src/lib/layout/requery.js";
import {cornersOf} from "../../src/lib/optics/corners.js";

function measure(shapes, options, pixel = 0.1, size = 12) {
  const scene = sceneOf(shapesOf(size, size, shapes), pixel);
  return printWindow(scene, scene.grid, {float: true, oversample: 1, ...options}).measures;
}
const SPOT = {spot: 200};
const edgeAt = (x) => ({rects: [[-500, -500, x, 500]]});

/** The normal distribution's integral, by the midpoint rule. */
function normal(z) {
  let sum = 0;
  for (let i = 0; i < 2000; i++) sum += Math.exp(-((((i + 0.5) * z) / 2000) ** 2) / 2);
  return 0.5 + (sum * z) / 2000 / Math.sqrt(2 * Math.PI);
}
function solve(falling, low, high) {
  for (let i = 0; i < 40; i++)
    [low, high] = falling((low + high) / 2) > 0 ? [(low + high) / 2, high] : [low, (low + high) / 2];
  return low;
}
const DEVIATION = 2 / Math.sqrt(8 * Math.LN2);

test("shapes on pixel borders print as the true geometry does", () => {
  const measures = measure({rects: [[3, 2, 7, 10]]}, {});
  expect(measures.sites).toBeGreaterThan(30);
  for (const key of ["maxEpe", "maxWidthError", "maxCornerError", "maxNilsLoss"])
    expect(measures[key]).toBeLessThan(1e-3);
});

test("a grey pixel's edge error is that of the closed form", () => {
  const dose = (x) => 0.75 * normal((6 - x) / DEVIATION) + 0.25 * normal((7 - x) / DEVIATION);
  const error = 100 * Math.abs(solve((x) => dose(x) - 0.5, 5, 8) - 6.25);
  const measures = measure(edgeAt(6.25), {optics: SPOT});
  expect(error).toBeGreaterThan(2);
  expect(measures.maxEpe).toBeCloseTo(error, 2);
  expect(measures.meanEpe).toBeCloseTo(error, 2);
  expect(measures.maxAddedEpe).toBe(0);
});

test("a square corner is rounded as the closed form says", () => {
  const pullBack = solve((t) => 0.5 - normal(t / DEVIATION) ** 2, 0, 3) * Math.SQRT2 * 100;
  expect(measure({rects: [[-500, -500, 6, 6]]}, {optics: SPOT}).cornerRounding).toBeCloseTo(pullBack, 1);
});

test("coherent equal lines and spaces have their drawn width and a log-slope of 8", () => {
  const rects = Array.from({length: 200}, (_, i) => [4 * i - 399, -500, 4 * i - 397, 500]);
  const {lineWidth, nils} = measure({rects}, {optics: {sigma: 0}});
  expect(lineWidth).toBeCloseTo(200, 0);
  expect(nils).toBeCloseTo(8, 1);
});

test("a bias of a whole pixel shows as that error at each edge, and twice in the width", () => {
  const measures = measure({rects: [[8, -500, 24, 500]]}, {optics: SPOT, stages: {bias: 1}}, 0.05, 32);
  expect(measures.maxEpe).toBeCloseTo(50, 1);
  expect(measures.maxAddedEpe).toBeCloseTo(50, 1);
  expect(measures.maxWidthError).toBeCloseTo(100, 1);
  expect(measures.lineWidth).toBeCloseTo(900, 1);
});

test.each([{}, {sigma: 0.3, defocus: 100}, SPOT])("calibration makes an edge move evenly with %o", (optics) => {
  const table = calibrationTable(0.1, optics);
  expect(table.toSorted((a, b) => a - b)).toEqual(table);
  const error = (x, calibrate) => measure(edgeAt(x), {optics: {...optics, calibrate}}, 0.1, 8).maxEpe;
  expect(error(4.25, false)).toBeGreaterThan(2);
  for (const x of [4.25, 4.7]) expect(error(x, true)).toBeLessThan(0.05);
});

test("passes on offset grids average out the grid's phase and the rounding", () => {
  // Rounding alone moves this edge by nearly half a level, 0.78 nm, and n passes should leave 1/n of that.
  const error = (passes) => measure(edgeAt(6 + 16.45 / 64), {optics: {...SPOT, passes}, float: false}).maxEpe;
  expect(error(1)).toBeGreaterThan(2);
  for (const passes of [2, 4]) expect(error(passes)).toBeLessThan(0.78 / passes);
});

test("a shape that is missing, and one that should not be there, are defects", () => {
  const [square, other] = [
    [2, 2, 7, 7],
    [14, 14, 19, 19],
  ];
  const judge = (drawn, written) => {
    const recording = {...render(shapesOf(22, 22, {rects: written})), full: 64, scale: 1};
    return measure({rects: drawn}, {optics: SPOT, method: "recorded", recording}, 0.1, 22);
  };
  expect(judge([square], [square])).toMatchObject({defects: 0, maxEpe: expect.closeTo(0, 2)});
  for (const {defects, maxEpe} of [judge([square, other], [square]), judge([square], [square, other])]) {
    expect(defects).toBeGreaterThan(0);
    expect(maxEpe).toBe(200);
  }
});

test("corners are those of the union, not of its pieces", () => {
  const rects = [
    [1, 1, 9, 3],
    [4, 2, 6, 8],
    [1, 1, 4, 3],
  ];
  const found = cornersOf(
    fracture(shapesOf(20, 10, {rects, polygons: [[11, 4, 15, 1, 18, 5, 14, 8]]})),
    [0, 0, 20, 10],
  );
  const expected = ["1,1", "9,1", "9,3", "6,3", "6,8", "4,8", "4,3", "1,3", "11,4", "15,1", "18,5", "14,8"];
  expect(found.map(({x, y}) => `${x},${y}`).sort()).toEqual(expected.sort());
});
