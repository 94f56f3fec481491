import {expect, test} from "vitest";
import {drawFar, farScene, HEIGHT, spacingAt, WIDTH} from "../../src/lib/chapters/precision/cancellation.js";
import {beatPeriod, lineLight} from "../../src/lib/chapters/precision/mura.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {reference, sum, worstError} from "../reference.js";

const triangle = [0.43, 0.57, 7.61, 1.69, 3.27, 5.53];
const truth = reference(shapesOf(WIDTH, HEIGHT, {polygons: [triangle]}));
const errorAt = (distance, cure) => worstError(drawFar(farScene(triangle, distance, cure)).values, truth);

test("float32's spacing is the step to the next bit pattern", () => {
  for (const value of [1, 1.5, 2047, 2048, 1.5e6]) {
    const floats = Float32Array.of(value);
    new Uint32Array(floats.buffer)[0]++;
    expect(spacingAt(value)).toBe(floats[0] - value);
  }
});

test("clipping in place is right at the origin and wrong within a stamp's height", () => {
  expect(errorAt(0, "nothing")).toBeLessThan(0.001);
  expect(errorAt(1500, "nothing")).toBeGreaterThan(1);
});

test("with the pixel subtracted, only the rounding of the corners is left", () => {
  // A corner moves by up to half a step each way, and two edges can cross a pixel, each for up to √2.
  for (const distance of [1500, 90_001, 1.5e6])
    expect(errorAt(distance, "pixel")).toBeLessThan(128 * spacingAt(distance));
  expect(errorAt(1.5e6, "pixel")).toBeGreaterThan(1);
  expect(errorAt(1.5e6, "stamp")).toBeLessThan(128 * spacingAt(2047));
});

const array = {lines: 100, pitch: 257.04 / 64, width: 98.56 / 64};

test("each line's light is the difference of its rounded edges, and repeats with the beat", () => {
  const light = lineLight(array, "nothing");
  expect(light).toEqual(light.map((_, i) => Math.round(257.04 * i + 98.56) - Math.round(257.04 * i)));
  expect(beatPeriod(array.pitch)).toBeCloseTo(25);
  expect(light.slice(25)).toEqual(light.slice(0, 75));
  expect(sum(light) / 100).toBeCloseTo(98.56);
});

test("snapping each edge keeps the bands; snapping place and width, or a pitch on the grid, removes them", () => {
  expect(lineLight(array, "each edge")).toEqual(lineLight(array, "nothing"));
  expect(new Set(lineLight(array, "place and width"))).toEqual(new Set([99]));
  expect(new Set(lineLight({...array, pitch: 257 / 64}, "nothing"))).toEqual(new Set([99]));
  expect(beatPeriod(257 / 64)).toBe(Infinity);
});
