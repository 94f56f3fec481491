// The pages fidelity and sweeps.
import {readFileSync} from "node:fs";
import type {Page} from "playwright-core";
import {beforeAll, describe, expect, test} from "vitest";
import {loaderOutput} from "../../scripts/site/loader-cache.js";
import {PUBLISHED} from "../../src/lib/fidelity/published.js";
import {runStudy} from "../../src/lib/fidelity/study/run.js";
import {openSource, readLayout, sweep} from "../../src/lib/index.js";
import {parseLength} from "../../src/lib/layout/window.js";
import {parseStudy} from "../fidelity/studies.js";
import {download, dropFile, read, showFigure} from "./figures.js";
import {openPage, settle} from "./harness.js";

let page: Page;
let problems: () => Promise<string[]>;
async function open(path) {
  await page?.close();
  ({page, problems} = await openPage(path, {args: ["--enable-unsafe-webgpu"]}));
}

const dataOf = async (name) => JSON.parse(readFileSync(await loaderOutput(`src/data/${name}.json.ts`), "utf8"));

const wedge = JSON.stringify([
  {
    polygon: [
      [0, 0],
      [3.07, 0.4],
      [1.13, 2.9],
    ],
  },
]);

async function csvOf(figure) {
  const lines = (await download(figure, "CSV")).bytes.toString().trim().split("\n");
  const [keys, ...rows] = lines.map((line) => [...`${line},`.matchAll(/("[^"]*"|[^,]*),/g)].map(([, cell]) => cell));
  return rows.map((row) => Object.fromEntries(keys.map((key, i) => [key, row[i].replaceAll('"', "")])));
}

async function expectLivePixel(figure, error) {
  expect(await read(figure, "measured")).toBe(error);
  expect(Math.abs((await read(figure, "error")) - error)).toBeLessThan(0.01);
  expect(await figure.locator(".renderer").getAttribute("data-renderer")).not.toBe("cpu");
}

describe("fidelity", () => {
  beforeAll(() => open("/pages/fidelity"));

  test("every published row stands beside ours, and two are marked as misprints", async () => {
    const {rows} = await dataOf("fidelity");
    const shown = [];
    for (const number of [1, 2, 3]) shown.push(...(await csvOf(await showFigure(page, `pattern-${number}`))));
    expect(shown.map((row) => Number(row.maxErrorPublished))).toEqual(PUBLISHED.map(({maxError}) => maxError));
    for (const [i, {pattern, method, table, supersample = 1}] of PUBLISHED.entries()) {
      const same = (row) => row.method === method && row.table === table && (row.supersample ?? 1) === supersample;
      expect(Number(shown[i].meanError)).toBe(rows.find((row) => row.source === pattern && same(row)).meanError);
    }
    const marked = shown.filter(({misprint}) => misprint === "true");
    expect(marked.map((row) => row.maxErrorPublished)).toEqual(["0.823", "0.3"]);
  });

  test("on whole stamps, the methods keep what the page says of them", async () => {
    const {rows} = await dataOf("fidelity");
    const errors = (source, method) =>
      rows.filter((row) => row.source === source && row.method === method && (row.table ?? 256) === 256);
    expect(errors("logic", "rect")[0].maxError).toBeLessThanOrEqual(0.0001);
    for (const source of ["logic", "stress", "mixed"]) {
      expect(errors(source, "trap-table")[0].maxError).toBeLessThanOrEqual(0.5);
      const [one, two, four] = errors(source, source === "logic" ? "rect-mask" : "trap-mask");
      expect([two.maxError < one.maxError, four.maxError < two.maxError]).toEqual([true, true]);
      expect(four.majorShare > 0).toBe(source === "stress");
    }
  });

  test("WebGL draws the major error at the star's centre again, under each scheme", async () => {
    const {rows} = await dataOf("fidelity-schemes");
    const figure = await showFigure(page, "apex");
    for (const equalize of ["published", "nested"]) {
      await figure.getByRole("radio", {name: equalize}).check();
      await settle(page);
      const {worst} = rows.find((row) => row.source === "stress" && row.supersample === 4 && row.equalize === equalize);
      expect(Math.abs(worst.error)).toBeGreaterThan(1);
      await expectLivePixel(figure, worst.error);
    }
    expect(await problems()).toEqual([]);
  });

  test("a dropped layout gets the thesis's rows", async () => {
    await dropFile(page, "wedge.json", wedge);
    const shown = await csvOf(await showFigure(page, "own-layout"));
    const source = openSource(readLayout(Buffer.from(wedge)), {layer: "1/0"});
    const pixel = parseLength(await page.locator("#own-layout").getByLabel("Pixel").inputValue());
    const methods = [
      {method: "trap-table", table: [64, 256, 1024]},
      {method: "trap-mask", table: 64},
    ];
    const rows = await sweep(source, source.grid(pixel), {methods});
    expect(shown).toHaveLength(12);
    expect(shown.slice(0, 4).map(({label, maxError}) => [label, Number(maxError)])).toEqual(
      rows.map(({label, maxError}) => [label, expect.closeTo(maxError, 6)]),
    );
    expect(await problems()).toEqual([]);
  });

  test("the GPU back end gives that layout the same rows, and is named as the software that it is", async () => {
    const figure = await showFigure(page, "own-layout");
    const onCpu = await csvOf(figure);
    await figure.getByLabel("Draw on").selectOption("GPU");
    await settle(page);
    expect(await figure.getByRole("alert").textContent()).toMatch(/in software here, not on a GPU/);
    expect(await read(figure, "measured-on")).toBe("Nothing has been measured yet.");
    await figure.getByLabel("Software").check();
    await settle(page);
    expect(await read(figure, "measured-on")).toContain("drawn by WebGPU in software");
    expect((await csvOf(figure)).map(({maxError}) => Number(maxError))).toEqual(
      onCpu.map(({maxError}) => expect.closeTo(Number(maxError), 2)),
    );
  });
});

describe("sweeps", () => {
  beforeAll(() => open("/pages/sweeps"));

  /** By brute force: the least memory, then the fewest fragments, then the least error. */
  const bestOf = (rows, limit, most = 1) =>
    rows
      .filter(({maxError, supersample = 1}) => maxError <= limit && supersample <= most)
      .sort((a, b) => a.tableBytes - b.tableBytes || a.fragments - b.fragments || a.maxError - b.maxError)[0];
  const stress = async () => (await dataOf("sweeps")).rows.filter(({source}) => source === "stress");

  test("the budget picks the cheapest configuration, and shows its worst pixel", async () => {
    const figure = await showFigure(page, "budget");
    const slider = figure.getByRole("slider", {name: "Budget"});
    const labels = new Set();
    for (const key of ["Shift", "ArrowLeft", "ArrowLeft"]) {
      await slider.press(key);
      await settle(page);
      const best = bestOf(await stress(), Number.parseFloat(await slider.getAttribute("aria-valuetext")));
      expect([await read(figure, "best"), await read(figure, "picked")]).toEqual([best.label, best.label]);
      await expectLivePixel(figure, best.worst.error);
      labels.add(best.label);
    }
    expect(labels.size).toBe(2);
    await slider.press("Home");
    expect(await read(figure, "best")).toBe("Nothing");
    await figure.getByRole("radio", {name: "2×2"}).check();
    for (let i = 0; i < 16; i++) await slider.press("ArrowRight");
    expect(await read(figure, "best")).toBe(bestOf(await stress(), 0.5, 2).label);
  });

  test("any budget can be typed, and no row above the answer claims to meet it", async () => {
    const figure = await showFigure(page, "budget");
    for (const limit of [0.25, 0.5]) {
      await figure.getByLabel("Limit (grey levels)").fill(String(limit));
      await page.keyboard.press("Enter");
      const {label} = bestOf(await stress(), limit, 2);
      expect(await read(figure, "best")).toBe(label);
      const rows = await csvOf(await showFigure(page, "configurations"));
      expect(rows.find(({meetsBudget}) => meetsBudget === "true").label).toBe(label);
      expect(rows.map(({meetsBudget}) => meetsBudget)).toContain("filtered out");
    }
  });

  test("a click on a cell of the heat map shows that cell's worst pixel", async () => {
    const figure = await showFigure(page, "heat-map");
    const [first] = await csvOf(figure);
    const cell = figure.locator('[aria-label="cell"] rect').first();
    await cell.hover({force: true});
    await cell.click({force: true});
    await settle(page);
    expect(await read(figure, "picked")).toBe(first.label);
    await expectLivePixel(figure, (await stress()).find(({label}) => label === first.label).worst.error);
  });

  test("a sweep of a dropped file shows progress, and after Cancel no answer stands beside it", async () => {
    const figure = await showFigure(page, "rerun");
    const dropped = dropFile(page, "wedge.json", wedge);
    await figure.getByText("Sweeping wedge.json").waitFor();
    expect(await figure.locator("progress").first().getAttribute("value")).not.toBe("1");
    await figure.getByRole("button", {name: "Cancel"}).click();
    await dropped;
    expect(await figure.locator(".notice").textContent()).toBe("Cancelled.");
    expect(await figure.locator(".answer").isVisible()).toBe(false);
    expect(await read(figure, "no-answer")).toContain("no answer yet");
    await expect.poll(() => page.workers().filter((worker) => /study-|meter-/.test(worker.url()))).toEqual([]);
  });

  test("the sweep's figures are those of the study that it saves", async () => {
    const figure = await showFigure(page, "rerun");
    await figure.getByRole("button", {name: "Sweep again"}).click();
    await expect.poll(() => figure.locator(".answer").textContent()).toContain("wedge.json");
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      figure.getByRole("button", {name: "Save as a study"}).click(),
    ]);
    const parsed = parseStudy(readFileSync(await file.path(), "utf8"));
    expect(parsed.study).toMatchObject({sources: [{file: "wedge.json"}], budget: {maxError: 0.5}});
    const {results} = await runStudy(parsed, {files: {layout: () => ({layout: readLayout(Buffer.from(wedge))})}});

    const shown = await csvOf(await showFigure(page, "configurations"));
    const errors = (rows) => Object.fromEntries(rows.map(({label, maxError}) => [label, Number(maxError).toFixed(4)]));
    expect(errors(shown.filter(({label}) => !label.includes("4×4 SS")))).toEqual(errors(results.rows));
    const best = bestOf(results.rows, 0.5, 2);
    const budget = await showFigure(page, "budget");
    expect(await read(budget, "best")).toBe(best.label);
    expect(Math.abs((await read(budget, "error")) - best.worst.error)).toBeLessThan(0.01);
    expect(await page.locator("#heat-map [data-readout=picked]").count()).toBe(0);
    expect(await problems()).toEqual([]);
  });

  test("an answer from a sample of rectangles is checked on the stamp that has a slope", async () => {
    // Each stamp is 51.2 µm wide, and the sample is of one.
    const squares = [0, 1, 2, 3, 4, 5].map((i) => ({rect: [60 * i, 0, 60 * i + 1, 1]}));
    const figure = await showFigure(page, "rerun");
    await figure.getByLabel("Stamps to sample").selectOption("1");
    await dropFile(page, "squares.json", JSON.stringify([...squares, ...JSON.parse(wedge)]));
    await figure.getByLabel("Pixel").fill("100nm");
    await page.keyboard.press("Enter");
    const answer = () => figure.locator(".answer").innerText();
    await expect.poll(answer).toMatch(/^On every stamp, trap-.* at 100 nm.*rect cannot draw the sloped edges/s);
    expect(await page.locator("#configurations thead").textContent()).toContain("Sample max error");
    expect(await (await showFigure(page, "equalization")).textContent()).toContain("lies on the border of a pixel");
    expect(await problems()).toEqual([]);
  });
});
