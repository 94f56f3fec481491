// The compute kernels must light the very micropixels that the CPU does.
import {afterEach, expect, test} from "vitest";
import {KERNELS} from "../../src/lib/raster/backends/webgpu/compute.js";
import {SCHEMES} from "../raster/mask-cases.js";
import {openModule} from "./harness.js";

const {call, problems} = await openModule(new URL("./compute-module.ts", import.meta.url), {
  args: ["--enable-unsafe-webgpu"],
});
afterEach(async () => expect(await problems()).toEqual([]));

const SAME = {pixels: 0, words: 0, lit: true};
const settings = SCHEMES.flatMap((equalize) => [1, 2, 4].map((supersample) => ({equalize, supersample})));

test.each(KERNELS)("%s is rect-mask, bit for bit, under every scheme and supersampling", async (kernel) => {
  for (const [seed, setting] of settings.entries()) {
    const shapes = {width: 70 + seed, height: 67, rects: 70, traps: 0};
    expect(await call("random", seed, shapes, {method: "rect-mask", kernel, ...setting})).toEqual(SAME);
  }
});

test.each(KERNELS)("%s loses no bit where workgroups meet, and draws an empty stamp", async (kernel) => {
  const options = {method: "rect-mask", kernel};
  expect(await call("collisions", options)).toEqual(SAME);
  expect(await call("random", 1, {rects: 0, traps: 0}, options)).toEqual({...SAME, lit: false});
});

test("tiled is trap-mask, bit for bit, also far from the origin", async () => {
  const options = {method: "trap-mask", kernel: "tiled", angles: 50, distances: 77};
  for (const [seed, setting] of settings.entries()) {
    const shapes = {width: 70 + seed, height: 67, rects: 30, traps: 80};
    expect(await call("random", seed, shapes, {...options, ...setting})).toEqual(SAME);
  }
  for (const size of [
    {width: 4096, height: 5},
    {width: 5, height: 4096},
  ]) {
    const largest = {method: "trap-mask", kernel: "tiled", table: 1024, supersample: 4};
    expect(await call("random", 3, {...size, rects: 5, traps: 40}, largest)).toEqual(SAME);
  }
});

test("tiled finds its primitives among thousands, however deep they lie", async () => {
  const options = {method: "trap-mask", kernel: "tiled", table: 16};
  expect(await call("random", 5, {width: 40, height: 600, rects: 900, traps: 1300}, options)).toEqual(SAME);
});

test("16-bit records change no bit, though rectangles cross their blocks", async () => {
  for (const [seed, size] of [
    {width: 1100, height: 9},
    {width: 140, height: 150, supersample: 4},
  ].entries()) {
    const options = {method: "trap-mask", kernel: "tiled", equalize: "corner", supersample: size.supersample};
    expect(await call("random", seed, {...size, rects: 150, traps: 10}, options, true)).toEqual(SAME);
  }
});

test("cells that the GPU expands light what their flattened shapes do", async () => {
  const options = {method: "trap-mask", kernel: "tiled"};
  for (const name of ["logic", "mixed"]) {
    expect(await call("hierarchy", name, {width: 420, height: 330}, options)).toEqual(SAME);
  }
  for (const [seed, pixel] of [0.1, 0.037, 0.0625, 0.128].entries()) {
    expect(await call("hierarchy", seed + 1, {pixel}, {...options, supersample: 2})).toEqual(SAME);
  }
});

test("the thesis's kernels refuse trapezoids", async () => {
  const asked = call("random", 1, {}, {method: "trap-mask", kernel: "coalesced"});
  await expect(asked).rejects.toThrow("draws only rectangles");
});
