// A user's method in the pages.
import {readFileSync} from "node:fs";
import {describe, expect, test} from "vitest";
import {BAR, errorAt, SNAP} from "../own-method/snap.js";
import {dropFile, read, showFigure} from "./figures.js";
import {openModule, openPage, settle} from "./harness.js";
import {driver} from "./workbench-driver.js";

const [, COVER] = /```glsl\n(.*?)```/s.exec(readFileSync("docs/adding-a-method.md", "utf8"));
const withKeys = (keys) => SNAP.replace("accepts:", `${keys}, accepts:`);

/** Runs in the page: shortens the limit on a method's time, which is the only timer of that length. */
function impatient() {
  const {setTimeout: wait} = globalThis;
  globalThis.setTimeout = (call, delay, ...rest) =>
    wait(call, delay === 20_000 && globalThis.hurry ? 500 : delay, ...rest);
}

test("the workbench draws, explains and times it, names its faults, and runs none of it from a link", async () => {
  const {page, problems} = await openPage("/pages/workbench#v=1&file=bar.json&pixel=0.1&pin=3,10", {init: impatient});
  const bench = driver(page);
  const editor = page.getByLabel("Your method", {exact: true}).locator("visible=true").last();
  const run = async (text) => {
    await editor.fill(text);
    await bench.push("Run (Ctrl+Enter)");
  };
  await dropFile(page, "bar.json", JSON.stringify(BAR));
  await dropFile(page, "mine.mjs", SNAP);
  await expect.poll(() => bench.read("works-snap")).toBe("yes");
  expect(await bench.read("error")).toBeCloseTo(errorAt(2), 2);
  await bench.check("8");
  expect(await bench.read("error")).toBeCloseTo(errorAt(8), 2);
  await bench.push("Time this");
  expect([await bench.read("time-snap"), await bench.read("transfer-snap")]).toEqual([expect.any(Number), ""]);

  // An edit keeps the parameter, and a shader takes over the drawing.
  const explain = 'explain: () => ({coverage: 0.25, debug: "snapped"})';
  await run(`import {defineMethod} from "micropixel";${withKeys(`shader: ${JSON.stringify(COVER)}, ${explain}`)}`);
  expect(await page.locator(".renderer").getAttribute("data-renderer")).not.toBe("cpu");
  expect(await bench.read("error")).toBeCloseTo(errorAt(8), 2);
  expect(await bench.read("debug")).toBe("snapped");

  await run(SNAP.replace("for (let i", "nothing(); for (let i"));
  expect(await bench.read("stand-in")).toMatch(/snap \(mine.mjs\) threw in render: ReferenceError.*line 5/);
  await page.evaluate(() => Object.assign(globalThis, {hurry: true}));
  await run(SNAP.replace("for (let i", "for (;;); for (let i"));
  expect(await page.locator(".notice-error").textContent()).toMatch(/snap \(mine.mjs\) did not return/);
  await page.evaluate(() => Object.assign(globalThis, {hurry: false}));
  await run(SNAP);
  expect(await bench.read("error")).toBeCloseTo(errorAt(8), 2);

  await expect.poll(() => bench.link().get("method.own")).toBe("mine.mjs");
  await page.reload();
  await settle(page);
  expect(await page.locator(".bench-messages").textContent()).toMatch(/"mine.mjs", and a link runs no code/);
  expect(await page.locator('[data-readout="own-method"]').textContent()).toBe("mine.mjs has not been run.");
  expect(await page.locator('textarea[aria-label="Your method"]').inputValue()).toBe(SNAP);
  expect(await problems()).toEqual([]);
});

test("Sweeps sets it among ours, on a layout that it can draw, and saves it in the study", async () => {
  const {page, problems} = await openPage("/pages/sweeps");
  await dropFile(page, "mine.mjs", SNAP);
  await expect.poll(() => read(page, "own-method")).toBe("In use, as the method “snap”.");
  const chart = await showFigure(page, "own-results");
  expect(await chart.locator("svg text").allTextContents()).toEqual(
    expect.arrayContaining(["snap", "not given", "rect"]),
  );

  const table = await showFigure(page, "configurations");
  await table.getByRole("button", {name: "snap steps 8"}).click();
  await expect.poll(() => table.locator('[data-readout="picked"]').allTextContents()).toEqual(["snap steps 8"]);
  const error = await read(table, "error");
  expect(error).toBe(await read(table, "measured"));
  // A corner pixel has two edges, each moved by up to 1/16 pixel.
  expect(Math.abs(error)).toSatisfy((size) => size > 4 && size <= 8);

  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", {name: "Save as a study"}).first().click(),
  ]);
  const saved = JSON.parse(readFileSync(await file.path(), "utf8"));
  expect([saved.sources, saved.methods.at(-1)]).toEqual([[{pattern: "logic"}], {method: "mine.mjs", steps: "all"}]);
  expect(await problems()).toEqual([]);
});

describe("micropixel/webgl", () => {
  test("renders, and sweeps a user's shader to the errors of its closed form", async () => {
    const {call, problems} = await openModule(new URL("webgl.entry.ts", import.meta.url));
    const {levels, rows, refusal} = await call("run", BAR, COVER);
    expect(levels).toEqual([19, 64, 0]);
    expect(rows.map(({maxError}) => maxError)).toEqual(
      [2, 8].map((steps) => expect.closeTo(Math.abs(errorAt(steps)), 2)),
    );
    expect(refusal).toMatch(/plain has no shader/);
    expect(await problems()).toEqual([]);
  });
});
