import {expect, test} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import {quantizer} from "../../src/lib/geometry/kernel/quantize.js";

const random = seededRandom(1);
/** Ties, values out of range, a stretch of zeros, and a length that fills neither a batch nor a vector. */
const COVERAGE = Float32Array.from({length: 10_003}, (_, i) => {
  if (i <= 512) return i / 512;
  return i < 600 ? 0 : 1.2 * random() - 0.1;
});

test.each([
  [2, 1, Uint8Array],
  [16, 255, Uint8Array],
  [256, 255, Uint8Array],
  [65, 65_535, Uint16Array],
  [65_536, 65_535, Uint16Array],
  [16, 1, Float32Array],
])("%d levels up to %d round half up", (levels, top, Samples) => {
  const steps = levels - 1;
  const out = new Samples(COVERAGE.length).fill(1);
  quantizer(levels, top)(COVERAGE, out);
  const expected = Samples.from(COVERAGE, (coverage) => {
    const level = Math.round(steps * Math.max(0, Math.min(1, coverage)));
    return Samples === Float32Array ? level / steps : Math.round((level * top) / steps);
  });
  expect(out).toEqual(expected);
});
