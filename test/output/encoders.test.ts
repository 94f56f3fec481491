import {writeFileSync} from "node:fs";
import {join} from "node:path";
import {expect, test} from "vitest";
import {encodeBmp, encodeNpy, encodePng, encodeTiff} from "../../src/lib/public/output.js";
import {scratch} from "./helpers.js";
import {read} from "./readers.js";

const folder = scratch();
const coverage = {width: 3, height: 2, values: Float32Array.of(0, 0.25, 1, 0.75, 0.5, 0)};
const levels = {...coverage, values: Uint8Array.of(0, 16, 64, 48, 32, 0)};
const WHITE = [0, 64, 255, 191, 128, 0];

test.each([
  ["a.npy", encodeNpy, levels, {}, [...levels.values]],
  ["a.npy", encodeNpy, coverage, {}, [...coverage.values]],
  ["a.npy", encodeNpy, coverage, {levels: 5}, [0, 1, 4, 3, 2, 0]],
  ["a.png", encodePng, levels, {}, WHITE],
  ["a.png", encodePng, coverage, {top: 1000, pixel: 0.1}, [0, 250, 1000, 750, 500, 0]],
  ["a.tif", encodeTiff, levels, {float: true}, [...coverage.values]],
  ["a.tif", encodeTiff, coverage, {pixel: 0.1}, WHITE],
  ["a.bmp", encodeBmp, levels, {}, WHITE],
])("another reader finds the pixels in %s (%#)", async (name, encode, map, options, expected) => {
  const path = join(folder(), name);
  writeFileSync(path, encode(map, options));
  const {width, height, values} = await read(path);
  expect([width, height, [...values]]).toEqual([3, 2, expected]);
});

test("what a format cannot hold is refused", () => {
  expect(() => encodePng(coverage, {float: true})).toThrow(/png file cannot hold floats. Write .npy, .tif or .zarr/);
  expect(() => encodeBmp(coverage, {levels: 1})).toThrow(/from 2 as the option `levels`/);
});
