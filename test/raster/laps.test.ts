// One path or polygon that goes over the same ground again and again.
import "./debug-kernels.js";
import {describe, expect, test} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import {openSource} from "../../src/lib/geometry/source.js";
import {LayoutBuilder} from "../../src/lib/layout/builder.js";
import {strokeOutline} from "../../src/lib/layout/query/paths.js";
import {shapeCount} from "../../src/lib/layout/shapes.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {worstError} from "../reference.js";
import {metered, pixels} from "./meter.js";

const SIZE = 40;
const random = seededRandom(1);
const points = (count, make) => Array.from({length: count}, (_, i) => make(i)).flat();
const polar = (radius, angle) => [20 + radius * Math.cos(angle), 20 + radius * Math.sin(angle)];
const roughly = (coordinates) => coordinates.map((c) => c + 0.02 * random());

/** Each gives a path's points and width, or a polygon's points alone. */
const KINDS = {
  "a path to and fro": (laps) => [points(4 * laps, (i) => roughly(i % 2 ? [35, 27] : [5, 9])), 2],
  "a path round a circle": (laps) => [points(12 * laps, (i) => polar(15, 0.8 * i)), 1.5],
  "a scribbled path": (laps) => [points(12 * laps, () => [5 + 30 * random(), 5 + 30 * random()]), 3],
  "a polygon round a triangle": (laps) => [points(laps, () => roughly([3, 4, 37, 9, 15, 36]))],
  "a star polygon, clockwise": (laps) => [
    points(2 * laps + 1, (i) => polar(18, (-2 * Math.PI * i * laps) / (2 * laps + 1))),
  ],
};

function stampOf([coordinates, width]) {
  const builder = new LayoutBuilder(1);
  if (width) builder.cell("TOP").path("1/0", coordinates, {width});
  else builder.cell("TOP").polygon("1/0", coordinates);
  const source = openSource(builder.finish(), {layer: "1/0"});
  return source.query(source.grid(1, [0, 0, SIZE, SIZE]));
}

describe.each(Object.entries(KINDS))("%s", (_, make) => {
  test("is cut into laps that cover what its one outline does", () => {
    const [spine, width] = make(70);
    const outline = width ? strokeOutline({spine, halfWidth: width / 2, startExtension: 0, endExtension: 0}) : spine;
    const whole = pixels(shapesOf(SIZE, SIZE, {polygons: [outline]}), Float32Array);
    const laps = stampOf([spine, width]);
    expect(shapeCount(laps)).toBeGreaterThan(20);
    expect(worstError(pixels(laps, Float32Array), whole)).toBeLessThan(1e-4);
  });

  test("takes at most six times the work for four times the laps", () => {
    const work = (laps) => metered(() => pixels(stampOf(make(laps)))).work;
    expect(work(400)).toBeLessThan(6 * work(100));
  });
});

test("a polygon whose laps cancel stays whole", () => {
  const [forth] = KINDS["a polygon round a triangle"](70);
  const back = points(70, () => roughly([3, 4, 15, 36, 37, 9]));
  const shapes = stampOf([[...forth, ...back]]);
  expect(shapeCount(shapes)).toBe(1);
  expect(pixels(shapes, Float32Array)[20 * SIZE + 18]).toBe(0);
});
