import {describe, expect, test} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import {applyStages, render, renderStaged, shapesOf, stampAt} from "../../src/lib/index.js";
import {sceneOf} from "../../src/lib/layout/requery.js";
import {sum, worstError} from "../reference.js";

const draw = (shapes, options = {float: true}) => render(shapesOf(48, 48, shapes), options);

/** All that lies less than `distance` past the middle, in the direction of an angle. */
function halfPlane(degrees, distance) {
  const [nx, ny] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const corner = (along, across) => [24 + along * nx - across * ny, 24 + along * ny + across * nx];
  return {polygons: [[...corner(distance, -99), ...corner(distance, 99), ...corner(-99, 99), ...corner(-99, -99)]]};
}
const middle = ({values}) => values.filter((_, i) => [i % 48, Math.floor(i / 48)].every((at) => at >= 12 && at < 36));

describe("bias", () => {
  test("moves a straight edge by b at any angle and phase", () => {
    const random = seededRandom(1);
    for (const degrees of [0, 90, 180, 270, 45, 0.3, 1, ...Array.from({length: 40}, () => 360 * random())]) {
      const [phase, bias] = [degrees === 0 ? 0 : random(), 3 * random() - 1.5];
      const biased = middle(applyStages(draw(halfPlane(degrees, phase)), {bias}));
      // A grey level in a pixel is 1/64 pixel of movement, or less.
      expect(worstError(biased, middle(draw(halfPlane(degrees, phase + bias)))), `${degrees}°`).toBeLessThan(0.5);
    }
  });

  test("moves the edge of whole grey levels by b on average, within 1/64 pixel", () => {
    for (let degrees = 0; degrees < 180; degrees += 7.5) {
      const area = (distance) => sum(middle(draw(halfPlane(degrees, distance))));
      const length = (area(0.55) - area(0.2)) / 0.35;
      const levels = draw(halfPlane(degrees, 0.2), {});
      const gained = sum(middle(applyStages(levels, {bias: 0.35}))) - sum(middle(levels)) / 64;
      expect(Math.abs(gained / length - 0.35), `${degrees}°`).toBeLessThan(1 / 64);
    }
  });

  test("resizes a rectangle exactly, corners and all", () => {
    const random = seededRandom(4);
    for (let i = 0; i < 40; i++) {
      const [x0, y0, x1, y1] = [9, 11, 30, 22].map((edge) => edge + random());
      const rectangle = (by) => draw({rects: [[x0 - by, y0 - by, x1 + by, y1 + by]]});
      const bias = 5 * random() - 2.5;
      expect(worstError(applyStages(rectangle(0), {bias}).values, rectangle(bias).values)).toBeLessThan(0.001);
    }
  });

  test.each([1.5, 1.56, 2.3])("widens a line and narrows a gap of %s pixels by 2b", (width) => {
    for (const x of [20, 20.1, 20.25, 20.5, 20.75, 20.95]) {
      const line = draw({rects: [[x, -9, x + width, 60]]});
      const gap = {...line, values: line.values.map((value) => 1 - value)};
      expect(sum(applyStages(line, {bias: 0.45}).values) / 48).toBeCloseTo(width + 0.9, 4);
      expect(48 - sum(applyStages(gap, {bias: 0.45}).values) / 48).toBeCloseTo(width - 0.9, 4);
    }
  });
});

describe("distortion", () => {
  const shapes = {rects: [[8.3, 9.1, 20.6, 17.4]], polygons: [[25, 10, 39, 16, 30, 38, 12, 30]]};

  test("changes nothing when it is zero", () => {
    const map = draw(shapes);
    expect(applyStages(map, {bias: 0, distortion: {scale: 0, barrel: 0}}).values).toEqual(map.values);
    expect(worstError(applyStages(map, {distortion: {scale: 1e-9}}).values, map.values)).toBeLessThan(1e-4);
  });

  test("conserves dose", () => {
    const random = seededRandom(2);
    const noise = draw({rects: [[8, 8, 40, 40]]});
    for (const map of [draw(shapes), {...noise, values: noise.values.map((value) => value * random())}]) {
      const distortion = {x: 0.3, y: -0.7, scale: 0.9, rotation: -0.8, keystone: 0.5, barrel: 1};
      const {values} = applyStages(map, {distortion});
      expect(sum(values) / sum(map.values)).toBeCloseTo(1, 6);
      expect(Math.min(...values)).toBeGreaterThan(-1e-6);
    }
  });

  test("undoes a shift, and keeps edges sharp", () => {
    const moved = applyStages(draw({rects: [[8.3, 9.1, 20.6, 17.4]]}), {distortion: {x: 1.45, y: -0.25}});
    expect(worstError(moved.values, draw({rects: [[6.85, 9.35, 19.15, 17.65]]}).values)).toBeLessThan(0.001);
  });

  test("undoes a rotation", () => {
    const distortion = {rotation: Math.hypot(24, 24) * Math.tan(Math.PI / 180)};
    const turned = applyStages(draw(halfPlane(30, 0)), {distortion});
    expect(worstError(middle(turned), middle(draw(halfPlane(29, 0))))).toBeLessThan(0.25);
  });
});

test("blocks with a margin fit together", () => {
  const random = seededRandom(5);
  const polygons = Array.from({length: 12}, () => Array.from({length: 6}, () => 48 * random()));
  const {grid, query} = sceneOf(shapesOf(48, 48, {polygons}), 0.1);
  const options = {float: true, stages: {bias: -0.8, distortion: {scale: 2, rotation: 1}}, stamp: [0, 0, 48, 48]};
  const halves = [1, 0].flatMap((row) => [...renderStaged(query, stampAt(grid, 0, row, 48, 24), options).values]);
  expect(worstError(halves, renderStaged(query, grid, options).values)).toBeLessThan(0.001);
});

test.each([
  [{bias: 9}, /limit of 8/],
  [{bias: Number.NaN}, /bias/],
  [{distortion: {scale: 5}}, /limit for this stamp is 4\.243/],
  [{distortion: {twist: 1}}, /no distortion "twist"/],
  [{calibration: [0, 64]}, /65 numbers/],
])("%o is refused", (stages, message) => {
  expect(() => applyStages(draw({}), stages)).toThrow(message);
});
