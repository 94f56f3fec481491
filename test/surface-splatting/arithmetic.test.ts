import {describe, expect, test} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import * as atan from "../../src/lib/chapters/surface-splatting/arctangent.js";
import {FLOAT64} from "../../src/lib/chapters/surface-splatting/arithmetic.js";
import {CYCLES, countOperations, linkCycles, throughput} from "../../src/lib/chapters/surface-splatting/budget.js";
import {axesOf, conicAt, fromAxes, outlineError, spreadOf} from "../../src/lib/chapters/surface-splatting/ellipse.js";
import {
  angleOfBits,
  CHIP,
  conicFormat,
  REFERENCE,
  shortFloat,
} from "../../src/lib/chapters/surface-splatting/formats.js";

describe("the arctangent", () => {
  // Evenly in angle, over every magnitude, and on the float32 to either side of each entry, where the error peaks.
  const borders = new Uint32Array(atan.tangents(128).buffer).slice(1);
  const slopes = Float32Array.from([
    ...Array.from({length: 300_000}, (_, i) => Math.tan((i * Math.PI) / 600_000)),
    ...Array.from({length: 4000}, (_, i) => 10 ** (i / 100 - 30)),
    ...[-1, 0, 1].flatMap((step) => [...new Float32Array(borders.map((bits) => bits + step).buffer)]),
  ]);
  const largest = (f) =>
    slopes.reduce((most, x) => Math.max(most, Math.abs(f(x) - Math.atan(x)), Math.abs(f(-x) + Math.atan(x))), 0);

  test("128 entries stay under π/256", () => {
    const error = largest(atan.inverseTable(128, 0));
    expect(error).toBeLessThan(Math.PI / 256);
    expect(error).toBeGreaterThan(0.9999 * (Math.PI / 256));
  });

  test("the angle takes 256 values, and stays under 0.352°", () => {
    const angle = angleOfBits(8);
    expect(atan.degrees(largest(angle))).toBeLessThan(0.352);
    expect(new Set([...slopes].flatMap((x) => [angle(x), angle(-x)])).size).toBe(256);
    expect(atan.degrees(angle(-Infinity))).toBeCloseTo(-90 + 180 / 512, 9);
  });

  test.each([8, 128])("tables of %i entries err as their closed forms say", (entries) => {
    const measured = (kind) => atan.largestAngleError(atan.TABLES[kind](entries), 2 ** 16);
    expect(measured("inverse")).toBeCloseTo(Math.PI / 4 / entries, 4);
    expect(measured("direct")).toBeCloseTo(Math.atan(1 / Math.sqrt(entries - 1)) / 2, 4);
    expect(measured("folded")).toBeCloseTo(Math.atan(1 / entries) / 2, 4);
  });
});

test("a short float is the nearest with that many mantissa bits", () => {
  const random = seededRandom(1);
  for (let i = 0; i < 2000; i++) {
    const [value, bits] = [Math.fround(2 ** (60 * random() - 30)), i % 24];
    const step = 2 ** (Math.floor(Math.log2(value)) - bits);
    expect(shortFloat(value, bits)).toBe(Math.round(value / step) * step);
  }
  expect(shortFloat(255.9, 7)).toBe(256);
});

describe("an ellipse", () => {
  const random = seededRandom(2);
  const tangent = () => [40 * random() - 20, 40 * random() - 20];
  const pairs = Array.from({length: 200}, () => [tangent(), tangent()]);

  test("passes through the rim of its splat, and touches its box", () => {
    for (const [u, v] of pairs.slice(0, 20)) {
      const ellipse = REFERENCE.store(spreadOf(u, v, 0, FLOAT64));
      const rim = Array.from({length: 720}, (_, i) => [0, 1].map((k) => 2 * (u[k] * Math.cos(i) + v[k] * Math.sin(i))));
      expect(Math.max(...rim.map(([x, y]) => Math.abs(conicAt(ellipse, x, y) - 1)))).toBeLessThan(1e-8);
      for (const k of [0, 1]) expect(Math.max(...rim.map((point) => point[k])) / ellipse.extent[k]).toBeCloseTo(1, 4);
    }
  });

  test("has the determinant AC − B², and the same outline from its axes", () => {
    for (const [u, v] of pairs) {
      const spread = spreadOf(u, v, 0.25, FLOAT64);
      expect(spread.determinant / (spread.A * spread.C - spread.B ** 2)).toBeCloseTo(1, 9);
      const {major, minor, slope} = axesOf(spread, FLOAT64);
      expect(outlineError(fromAxes(major, minor, Math.atan(slope)), REFERENCE.store(spread))).toBeLessThan(1e-9);
    }
  });

  test("has an outline error that a search over directions confirms", () => {
    for (const [u, v] of pairs.slice(0, 20)) {
      const [truth, rough] = [REFERENCE, CHIP].map((format) => format.store(spreadOf(u, v, 4, FLOAT64)));
      const off = (i) => Math.sqrt(conicAt(truth, Math.cos(i), Math.sin(i)) / conicAt(rough, Math.cos(i), Math.sin(i)));
      const found = Math.max(...Array.from({length: 3000}, (_, i) => Math.abs(off(i) - 1)));
      expect(outlineError(rough, truth) / found).toBeCloseTo(1, 2);
    }
  });

  test("keeps its shape at any size on the chip, but not in fixed point", () => {
    const errorAt = (format, scale) => {
      const spread = spreadOf([3 * scale, scale], [-scale, 2 * scale], 0, FLOAT64);
      return outlineError(format.store(spread), REFERENCE.store(spread));
    };
    expect(errorAt(CHIP, 1024)).toBeCloseTo(errorAt(CHIP, 1), 9);
    expect(errorAt(conicFormat(13), 1)).toBeLessThan(errorAt(CHIP, 1));
    expect(errorAt(conicFormat(13), 1024)).toBe(Infinity);
  });
});

describe("the budget", () => {
  test("147 MHz at 50 cycles is 2.94 million splats a second", () => {
    expect(CYCLES).toBe(50);
    expect(throughput({burst: 256, wait: 16})).toBeCloseTo(2.94e6, 3);
  });

  test("a point and two tangents take 27 products and 21 sums", () => {
    expect(countOperations()[0]).toMatchObject({multipliers: 27, adders: 21, inverses: 0, inverseRoots: 0});
  });

  test.each([
    [8, 128],
    [256, 128],
    [512, 128],
    [480, 512],
  ])("bursts of %i after a wait of %i take as long as when stepped cycle by cycle", (burst, wait) => {
    const total = 400_000;
    let [level, waiting, sending, busy, taken] = [0, 0, 0, 0, 0];
    for (let cycle = 0; cycle < total; cycle++) {
      if (sending === 0 && level + burst <= 512) [waiting, sending] = [wait, burst];
      if (waiting > 0) waiting--;
      else if (sending > 0) [level, sending] = [level + 1, sending - 1];
      if (--busy <= 0 && level > 0) [level, taken, busy] = [level - 1, taken + 1, 5];
    }
    expect(linkCycles({burst, wait}, 512, 10, 50) / (total / (taken / 10))).toBeCloseTo(1, 2);
  });
});
