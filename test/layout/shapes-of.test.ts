import {expect, test} from "vitest";
import {aerialImage, printedContours, render, shapesOf} from "../../src/lib/index.js";
import {sum} from "../reference.js";

const areaOf = (lists, options) => sum(render(shapesOf(8, 8, lists), {float: true, ...options}).values);
const square = (low, high) => [low, low, high, low, high, high, low, high];
const pairs = (ring) => ring.flatMap((x, i) => (i % 2 ? [] : [[x, ring[i + 1]]]));
const TRIANGLE = [0, 0, 4, 0, 4, 4];

test.each([TRIANGLE, Float64Array.from(TRIANGLE), Int32Array.from(TRIANGLE), pairs(TRIANGLE)].map((ring) => [ring]))(
  "a triangle as %j has its area",
  (ring) => expect(areaOf({polygons: [ring]})).toBe(8),
);

test("so has a rectangle in each form", () => {
  for (const rect of [Float64Array.of(3, 1.5, 1, 0), pairs([1, 0, 3, 1.5])]) expect(areaOf({rects: [rect]})).toBe(3);
});

test("holes are left open whichever way they run, and bring no sloped edge", () => {
  for (const outline of [pairs(square(0.5, 7.5)), pairs(square(0.5, 7.5)).reverse()]) {
    const polygons = [{outline, holes: [square(1.25, 2.75), pairs(square(4, 6)).reverse()]}];
    for (const method of ["exact", "rect", "rect-mask"]) expect(areaOf({polygons}, {method})).toBe(49 - 2.25 - 4);
    expect(areaOf({polygons, rects: [[4, 4, 5, 5]]})).toBe(49 - 2.25 - 3);
  }
});

test("printed contours are drawn with the area that they enclose", () => {
  const frame = shapesOf(48, 48, {
    polygons: [{outline: square(8, 40), holes: [square(16, 32)]}],
    rects: [[21, 21, 27, 27]],
  });
  const contours = printedContours(aerialImage(render(frame, {float: true}), 0.1));
  const signedArea = (ring) =>
    sum(pairs([...ring]).map(([x, y], i, all) => x * all[(i + 1) % all.length][1] - y * all[(i + 1) % all.length][0])) /
    2;
  expect(contours.map((ring) => Math.sign(signedArea(ring))).sort()).toEqual([-1, 1, 1]);
  expect(sum(render(shapesOf(48, 48, {contours}), {float: true}).values)).toBeCloseTo(sum(contours.map(signedArea)), 2);
});

test.each([
  [{polygons: [TRIANGLE, [0, 0, 4, Number.NaN, 4, 4]]}, /polygons\[1\] has NaN as the y of vertex 1/],
  [{rects: [[0, 0, 1 / 0, 1]]}, /rects\[0\] has Infinity as the x of vertex 1/],
  [{polygons: [[0, 0, 4, 0, 4]]}, /has 5 numbers/],
  [{polygons: [[{x: 0, y: 0}]]}, /has \{"x":0,"y":0\} as the x/],
  [{polygons: [[pairs(TRIANGLE), pairs(TRIANGLE)]]}, /no \[x, y\] pair.*\{outline, holes\}/],
  [{polygons: [{outline: TRIANGLE, hole: []}]}, /must be \{outline, holes\}/],
  [{polygons: TRIANGLE}, /polygons\[0\] must be an array/],
  [{polygons: pairs(TRIANGLE)}, /polygons\[0\] is one point/],
  [{rects: [[0, 0]]}, /must be \[x0, y0, x1, y1\]/],
])("%j is refused", (lists, message) => expect(() => shapesOf(8, 8, lists)).toThrow(message));
