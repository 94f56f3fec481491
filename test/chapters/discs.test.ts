import {expect, test} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import {sweepDisc} from "../../src/lib/chapters/area-sampling/disc-sweep.js";
import {DISC_SHADERS, drawDisc, polygonOf} from "../../src/lib/chapters/area-sampling/discs.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {reference, sum, worstError} from "../reference.js";

test("the exact disc gives the closed forms", () => {
  const {exact} = DISC_SHADERS;
  expect(exact(0.3, 0.1, -0.1)).toBeCloseTo(Math.PI * 0.09, 14);
  expect(exact(1, -0.5, 0.5)).toBeCloseTo(Math.PI / 4, 14);
  expect(exact(2, 1.5, 1.5)).toBeCloseTo(Math.PI / 3 + 1 - Math.sqrt(3), 14);
  expect(exact(5, 1, 2)).toBe(1);
});

test("each pixel of the exact disc is what integrating its chords gives, and they add up to πr²", () => {
  const random = seededRandom(1);
  for (const radius of [0.2, 0.7, 1.3, 3.9]) {
    const disc = {x: 4.5 + random(), y: 4.5 + random(), radius};
    const chords = new Float64Array(100);
    for (let y = 1 / 8000; y < 10; y += 1 / 4000) {
      const half = Math.sqrt(Math.max(0, radius ** 2 - (y - disc.y) ** 2));
      for (let x = 0; x < 10; x++) {
        const chord = Math.min(x + 1, disc.x + half) - Math.max(x, disc.x - half);
        chords[(9 - Math.floor(y)) * 10 + x] += Math.max(0, chord) / 4000;
      }
    }
    const {values} = drawDisc(disc, 10, "exact");
    expect(worstError(values, chords)).toBeLessThan(0.001);
    expect(sum(values)).toBeCloseTo(Math.PI * radius ** 2, 5);
  }
});

test.each([3, 8, 33])("polygons of %i sides have the areas that their fits promise", (sides) => {
  const area = (fit) => sum(reference(shapesOf(8, 8, {polygons: [polygonOf({x: 4, y: 4, radius: 2}, sides, fit)]})));
  expect(area("inscribed")).toBeCloseTo(2 * sides * Math.sin((2 * Math.PI) / sides), 4);
  expect(area("equal area")).toBeCloseTo(4 * Math.PI, 4);
});

test("the sweep's errors follow the sagitta, the bend and the ramp's limit at 45°", () => {
  const radius = 32;
  const rows = Object.fromEntries(sweepDisc(radius, [64], 8).map((row) => [row.way, row]));
  // A gap of depth d along a pixel is worth from 64d, along a side, to 64√2 d, along the diagonal.
  const sagitta = radius * (1 - Math.cos(Math.PI / 64));
  expect(rows.inscribed.maxError / (64 * sagitta)).toSatisfy((ratio) => ratio > 0.9 && ratio < Math.SQRT2);
  // Between a tangent of length L and the rim lies L³/24r.
  expect(rows.tangent.maxError / ((64 * Math.SQRT2 ** 3) / (24 * radius))).toSatisfy(
    (ratio) => ratio > 0.8 && ratio < 1.01,
  );
  expect(rows.ramp.maxError).toBeCloseTo(64 * (Math.SQRT1_2 - 0.5) ** 2, 0);
  expect(rows.inscribed).toMatchObject({primitives: 31, bytes: 30 * 24 + 16});
  expect(rows.reader.maxError).toBeLessThan(0.1);
});
