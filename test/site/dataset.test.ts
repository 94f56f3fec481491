import {expect, test} from "vitest";
import {sampleText} from "../../src/components/kit/results/dataset.js";

test("a caption that names a device says what that did not draw", () => {
  const source = {name: "chip", stamps: [[0, 0]], stamp: [512, 2048], sampled: false, totalStamps: 1};
  const dataset = {source, study: {sources: [{}]}};
  const own = [{facts: {name: "mine"}}];
  const plain = "1 stamp of 512 × 2048 pixels in chip";
  expect(sampleText({...dataset, own})).toBe(plain);
  expect(sampleText({...dataset, backend: "a device"})).toBe(`${plain}, drawn by a device`);
  expect(sampleText({...dataset, own, backend: "a device"})).toMatch(/drawn by a device. The CPU draws your methods/);
});
