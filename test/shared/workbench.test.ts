import {readFileSync} from "node:fs";
import type {Page} from "playwright-core";
import {beforeAll, expect, test} from "vitest";
import {openSource, readLayout, render} from "../../src/lib/index.js";
import {stampAt} from "../../src/lib/layout/grid.js";
import {openPage, settle} from "../browser/harness.js";
import {driver, watchWorkers} from "../browser/workbench-driver.js";
import {worstError} from "../reference.js";

const FOLDER = "../shared/layouts";
const [FPGA, SRAM] = ["sofa_fpga_top.gds.gz", "ihp_sram_8192x32.gds"];

/** Notes any use, on the page's own thread, of what reading, geometry and drawing cannot do without. */
function watchMainThread() {
  globalThis.used = [];
  const note = (owner, name, matters = () => true) => {
    const seen = (values) => matters(...values) && globalThis.used.push(name);
    owner[name] = new Proxy(owner[name], {
      apply: (target, self, values) => [seen(values), Reflect.apply(target, self, values)][1],
      construct: (target, values) => [seen(values), Reflect.construct(target, values)][1],
    });
  };
  for (const name of ["arrayBuffer", "stream", "bytes"]) note(Blob.prototype, name);
  for (const name of ["Module", "instantiate"]) note(WebAssembly, name);
  for (const {prototype} of [HTMLCanvasElement, OffscreenCanvas])
    note(prototype, "getContext", (kind) => kind !== "2d");
}

let page: Page;
let problems: () => Promise<string[]>;
let bench: ReturnType<typeof driver>;
beforeAll(async () => {
  const link = "/pages/workbench#v=1&file=another.gds&method=quad&survey=0";
  ({page, problems} = await openPage(link, {init: watchMainThread}));
  await page.evaluate(watchWorkers);
  bench = driver(page);
});

const choose = (file) => page.locator(".picker-file input").setInputFiles(`${FOLDER}/${file}`);
const openName = () => page.locator(".picker-name").textContent();

/** Holds the stamp on show to the exact coverage of the one that the address names, and then moves about in it. */
async function checkStamp(file) {
  await settle(page);
  await expect.poll(() => bench.link().get("file")).toBe(file);
  const {cell, layer, pixel, stamp} = Object.fromEntries(bench.link());
  const source = openSource(readLayout(readFileSync(`${FOLDER}/${file}`)), {cell, layer});
  const shapes = source.query(stampAt(source.grid(Number(pixel)), ...stamp.split(",").map(Number)));
  expect(shapes.rects.length / 4 + shapes.starts.length).toBeGreaterThan(10_000);
  // Both layers are axis-aligned, and there quad is exact but for its coordinates' last bit.
  expect(worstError((await bench.savedStamp()).data, render(shapes, {float: true}).values)).toBeLessThan(0.01);

  const [{draws}, {draw, shapesAt}, camera] = [await bench.gl(), await bench.calls(), await bench.camera()];
  await bench.pane().locator("canvas").focus();
  await bench.press("+", "ArrowLeft", "o", "0", "o");
  expect(await bench.camera()).not.toEqual(camera);
  expect([await bench.gl(), await bench.calls()]).toMatchObject([{draws}, {draw, shapesAt}]);
}

test("a memory of 33 million shapes opens at a busy stamp", async () => {
  await choose(SRAM);
  await checkStamp(SRAM);
});

test("reading an FPGA of 94 million shapes shows progress, and Cancel leaves the memory open", async () => {
  await choose(FPGA);
  await page.locator("progress[value]").waitFor();
  await bench.push("Cancel");
  expect(await openName()).toBe(SRAM);
  expect(await page.locator(".bench-messages .notice").allTextContents()).toEqual([
    "Cancelled.",
    `The link was made for another.gds, and this is ${SRAM}.`,
  ]);
  await bench.press("n");
  expect(await bench.read("explained")).toMatch(/^Pixel/);
});

test("the FPGA opens, and its overview fills in until it is paused", async () => {
  await choose(FPGA);
  await checkStamp(FPGA);
  const measured = async () => Number.parseInt(await bench.read("survey"), 10);
  expect(await bench.read("survey")).toMatch(/^0 of [\d,]+ stamps$/);
  await bench.button("Resume").click();
  await expect.poll(measured).toBeGreaterThan(4);
  await bench.push("Pause");
  expect(await measured()).toBeLessThan(1000);
});

test("the page's own thread read no file, ran no geometry kernel and drew nothing by WebGL", async () => {
  expect(await page.evaluate(() => globalThis.used)).toEqual([]);
  expect(await problems()).toEqual([]);
});
