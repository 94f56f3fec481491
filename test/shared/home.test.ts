import {readFileSync} from "node:fs";
import {expect, test} from "vitest";
import {compare} from "../../src/lib/fidelity/compare.js";
import {openSource, readLayout, render} from "../../src/lib/index.js";
import {parseWindow} from "../../src/lib/layout/window.js";
import {dropFile, read} from "../browser/figures.js";
import {openPage} from "../browser/harness.js";

const SRAM = "../shared/layouts/ihp_sram_256x8.gds";

test("a memory dropped on the first screen shows a busy stamp by WebGL, with its error against exact coverage", async () => {
  const {page, problems} = await openPage("/");
  await dropFile(page, SRAM);
  const figure = page.locator("#live-stamp");
  expect((await figure.locator("canvas").first().boundingBox()).y).toBeLessThan(500);
  expect(await figure.locator(".renderer").textContent()).toContain("WebGL 2");
  expect(await read(figure, "shapes")).toBeGreaterThan(10_000);

  const [, layer, window] = /--layer (\S+) --pixel 100nm --window (\S+)/.exec(await read(figure, "command"));
  const source = openSource(readLayout(readFileSync(SRAM)), {layer});
  const shapes = source.query(source.grid(0.1, parseWindow(window)));
  const twin = compare(render(shapes, {method: "trap-table", table: 16, float: true}), render(shapes, {float: true}));
  expect(Math.abs((await read(figure, "max-error")) - twin.maxError)).toBeLessThan(0.01);
  expect(await read(figure, "mean-error")).toBeCloseTo(twin.meanError, 3);
  expect(await problems()).toEqual([]);
});
