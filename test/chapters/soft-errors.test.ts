import {expect, test} from "vitest";
import {calibrate, sweepBits} from "../../src/lib/chapters/precision/soft-error-sweep.js";
import {
  blockOf,
  comparePasses,
  disagreement,
  flip,
  PASS_OFFSETS,
  renderChecked,
  renderPass,
  TWICE,
} from "../../src/lib/chapters/precision/soft-errors.js";
import {blocksOf} from "../../src/lib/fidelity/pattern-stamps.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {sum} from "../reference.js";

const block = blockOf(shapesOf(24, 24, {rects: [[4, 4, 8, 14]]}));
const RIGHT = 2;

test.each([10, 13, 16, 18])("flipping bit %i moves a side by its worth", (bit) => {
  expect(sum(renderPass(flip(block, {index: RIGHT, bit})).values) / 64).toBe(10 * (4 + 2 ** (bit - 16)));
});

test("a side that flies off is cut at the block, and a rectangle turned inside out is gone", () => {
  expect(sum(renderPass(flip(block, {index: RIGHT, bit: 30})).values) / 64).toBe(10 * 20);
  expect(sum(renderPass(flip(block, {index: RIGHT, bit: 31})).values)).toBe(0);
});

test("rendering twice catches a move of half a level or more, in either copy, and the repeat is sound", () => {
  for (const rendering of [0, 1]) {
    for (let bit = 0; bit < 32; bit++) {
      const {renderings, attempts} = renderChecked(block, TWICE, [{index: RIGHT, bit, rendering}]);
      expect(attempts).toBe(2 ** (bit - 16) >= 0.5 / 64 ? 2 : 1);
      expect(renderings[0]).toEqual(renderPass(block));
    }
  }
});

test("a fault that keeps coming gives no rendering, and the same fault in both copies goes unseen", () => {
  const faults = (...renderings) => renderings.map((rendering) => ({index: RIGHT, bit: 16, rendering}));
  expect(renderChecked(block, TWICE, faults(0, 2, 4))).toEqual({attempts: 3});
  expect(renderChecked(block, TWICE, faults(0, 1)).attempts).toBe(1);
});

test("a pixel beside the centre of a window makes the passes disagree by the window's height there", () => {
  const passes = PASS_OFFSETS.map((offset) => renderPass({side: 24, numbers: []}, offset));
  passes[2].values[(24 - 8) * 25 + 8] = 64;
  // The third pass is moved by 65/128 and 65/256 of a pixel, and a window fades out over 8 pixels.
  const [across, up] = [65 / 128 - 0.5, 0.5 - 65 / 256];
  expect(disagreement(passes)).toBeCloseTo(64 * (1 - across / 8) * (1 - up / 8), 10);
});

test("comparing passes catches a gross fault in any pass, and not a slight one", () => {
  const check = comparePasses(calibrate([block]));
  expect(renderChecked(block, check).attempts).toBe(1);
  for (const rendering of [0, 1, 2, 3]) {
    const {renderings, attempts} = renderChecked(block, check, [{index: RIGHT, bit: 16, rendering}]);
    expect(attempts).toBe(2);
    expect(renderings).toEqual(PASS_OFFSETS.map((offset) => renderPass(block, offset)));
    expect(renderChecked(block, check, [{index: RIGHT, bit: 5, rendering}]).attempts).toBe(1);
  }
});

test("over a pattern, rendering twice misses nothing harmful and nothing that the passes catch", () => {
  const blocks = blocksOf("logic", 30, [24, 24]).map(blockOf);
  const {rows, falseAlarms} = sweepBits(blocks, calibrate(blocks));
  expect(falseAlarms).toBe(0);
  for (const {harmful, twice, passes} of rows) expect(twice).toBeGreaterThanOrEqual(Math.max(harmful, passes));
  // Up to bit 10 a side moves by one level at most.
  expect(rows.slice(0, 11).map(({harmful}) => harmful)).toEqual(Array(11).fill(0));
  expect(rows[20].passes).toBeGreaterThan(0.5);
});
