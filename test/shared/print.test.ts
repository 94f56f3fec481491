import {execFileSync} from "node:child_process";
import {readFileSync} from "node:fs";
import {join} from "node:path";
import {expect, test} from "vitest";
import {BUILT, scratch} from "../output/helpers.js";

const out = join(scratch()(), "print.json");

function print(flags) {
  const clip = "../shared/layouts/iccad2013/M1_test1.glp";
  execFileSync(process.execPath, [BUILT, "print", clip, "--out", out, "--quiet", ...flags.split(" ")]);
  return JSON.parse(readFileSync(out, "utf8"));
}

test("an ICCAD clip goes from its file to the printed contours of its ten shapes in one command", () => {
  const {contours, trueContours, measures} = print("--magnify 4 --pixel 100nm");
  expect([contours.length, trueContours.length, measures.defects]).toEqual([10, 10, 0]);
  // The clip's longest bar is 452 × 88 nm, at 80,492.
  const xs = contours.flat().map(([x]) => x);
  expect(Math.min(...xs)).toBeCloseTo(4 * 0.08, 1);
  expect(measures.meanEpe).toBeLessThan(10);
});

test("at wafer scale, pixels that its edges lie between print as the true geometry does", () => {
  const {measures} = print("--pixel 4nm --wavelength 193nm --na 1.35 --illumination annular --sigma 0.9");
  expect(measures.sites).toBeGreaterThan(100);
  expect(measures.maxEpe).toBeLessThan(0.01);
});
