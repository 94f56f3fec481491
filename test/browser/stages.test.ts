// Holds the stages in WebGL to their CPU twins.
import {expect, test} from "vitest";
import {openModule} from "./harness.js";

const module = await openModule(new URL("stages.entry.ts", import.meta.url));
const distortion = {x: 0.3, y: -1.2, scale: 1.5, rotation: -2, keystone: 0.7, barrel: 1.1};

test.each([
  ["stress", "exact"],
  ["mixed", "trap-mask"],
])("the stages agree on %s after %s", async (name, method) => {
  for (const stages of [{bias: 0.3}, {bias: -1.2}, {distortion}, {bias: 0.2, distortion, calibrate: true}]) {
    const {difference, change} = await module.call("compare", name, method, stages);
    expect(change, JSON.stringify(stages)).toBeGreaterThan(10);
    expect(difference, JSON.stringify(stages)).toBeLessThan(0.01);
  }
  expect(await module.call("compare", name, method, {bias: 0, distortion: {scale: 0}})).toEqual({
    difference: 0,
    change: 0,
  });
  expect(await module.problems()).toEqual([]);
});
