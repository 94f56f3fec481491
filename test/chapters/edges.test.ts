import {expect, test} from "vitest";
import {CORNER_EXAMPLES} from "../../src/lib/chapters/area-sampling/corner-cases.js";
import {printedEdge, rowOf, worstPlacement} from "../../src/lib/chapters/masks/exposure.js";
import {shadeOfEdge} from "../../src/lib/fidelity/one-trapezoid.js";
import {trapOf} from "../../src/lib/raster/methods/shared/trapezoid/trap.js";
import {cornerCase} from "../../src/lib/raster/methods/trap-table/corners.js";

test("an edge on a border or in the middle of a pixel prints where it is drawn, and each level moves it on", () => {
  for (const edge of [4, 4.5]) expect(printedEdge(rowOf(edge, 9, 64))).toBeCloseTo(edge, 8);
  const places = Array.from({length: 65}, (_, level) => printedEdge(rowOf(4 + level / 64, 9, 64)));
  expect(places.slice(1).every((place, i) => place > places[i])).toBe(true);
});

test.each([1, 8, 64])("rounding to %i steps moves an edge by half a step", (levels) => {
  expect(worstPlacement(levels, 256).rounding).toBeCloseTo(0.5 / levels, 12);
});

test("an edge at 45° cuts off a triangle, where quad follows a ramp", () => {
  expect(shadeOfEdge(45, -0.25)).toBeCloseTo(64 * (Math.SQRT1_2 - 0.25) ** 2, 6);
  expect(shadeOfEdge(45, -0.25, {method: "quad"})).toBeCloseTo(16, 2);
});

test("the gallery shows each of the twelve corner cases, in order", () => {
  const numbers = CORNER_EXAMPLES.map((example) => cornerCase(trapOf(example), 3).number);
  expect(numbers).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
});
