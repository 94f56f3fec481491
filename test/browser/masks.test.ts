// The contract test covers the patterns. This one covers every scheme, on shapes that overlap and are degenerate.
import {expect, test} from "vitest";
import {SCHEMES} from "../raster/mask-cases.js";
import {openModule} from "./harness.js";

const browser = await openModule(new URL("./masks-module.ts", import.meta.url));

const cases = [
  ...SCHEMES.flatMap((equalize) => [
    {method: "rect-mask", equalize},
    {method: "trap-mask", equalize, angles: 50, distances: 77},
  ]),
  {method: "trap-mask", table: 8},
  {method: "trap-mask", table: 1024},
  {method: "rect-dither"},
  {method: "rect-dither-table"},
];

test.each(cases)("the GPU has the CPU's bits: %o", async (options) => {
  const shapes = {width: 75, height: 70, rects: 60, traps: options.method === "trap-mask" ? 80 : 0};
  for (const supersample of [1, 2, 4]) {
    for (const seed of [supersample, 10 + supersample]) {
      const found = await browser.call("differences", seed, shapes, {...options, supersample}, [3, 1, 74, 70]);
      expect(found).toEqual({pixels: 0, words: 0, lit: true});
    }
  }
  expect(await browser.problems()).toEqual([]);
});
