import {execFileSync} from "node:child_process";
import {readFileSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {csvParse} from "d3-dsv";
import {expect, it} from "vitest";
import {resultsOf, scratch, wedges} from "../fidelity/studies.js";
import {BUILT} from "../output/helpers.js";
import {download, dropFile, showFigure} from "./figures.js";
import {openPage, settle} from "./harness.js";

const NAME = '<img src=x onerror="alert(1)"> é';
const study = {
  title: NAME,
  sources: [{name: NAME, file: "a"}],
  methods: [{method: "trap-table", table: [8, 16, 32, 64, 128]}],
  budget: {maxError: 0.5},
};
const results = await resultsOf(study, {a: wedges(6)}, {notes: `**Mine** ${NAME}`});
const cheapest = (limit) => results.rows.find(({maxError}) => maxError <= limit).label;

it("shows an example, then dropped results, which follow the reader's budget", async () => {
  const {page, problems} = await openPage("/pages/study");
  const lead = page.locator(".study-lead");
  expect(await page.locator("article h2").first().textContent()).toContain("ring filter");

  await dropFile(page, "results.json", Buffer.from(JSON.stringify(results)));
  expect(await page.locator("article h2").first().textContent()).toBe(NAME);
  expect(await page.locator("#notes strong").textContent()).toBe("Mine");
  expect(await page.locator("article img").count()).toBe(0);
  expect(await lead.textContent()).toContain(cheapest(0.5));

  const limit = async (text) => {
    await page.getByLabel("Max error ≤").fill(text);
    await page.keyboard.press("Enter");
  };
  await limit("0.03");
  expect(cheapest(0.03)).not.toBe(cheapest(0.5));
  expect(await lead.textContent()).toContain(cheapest(0.03));
  await limit("0,5");
  expect(await page.getByRole("alert").textContent()).toContain("is not a limit");
  await limit("0");
  expect(await lead.textContent()).toBe("No configuration meets the budget.");

  const figure = await showFigure(page, "table-size");
  await figure.locator('[aria-label="dot"] > *').first().click({force: true, delay: 100, steps: 3});
  await expect.poll(() => figure.locator(".study-pick").textContent()).toContain(`trap-table 8×8 on ${NAME}`);
  const rows = csvParse((await download(figure.locator("figcaption"), "CSV")).bytes.toString());
  expect(rows.map(({maxError}) => +maxError)).toEqual(results.rows.map(({maxError}) => maxError));

  await dropFile(page, "notes.txt", Buffer.from("Not a layout."));
  expect(await page.getByRole("alert").textContent()).toContain("notes.txt");
  expect(await page.locator("article h2").first().textContent()).toBe(NAME);
  expect(await problems()).toEqual([]);
  await page.close();
});

it("opens the output folder that the notebook was given", async () => {
  const folder = scratch();
  writeFileSync(join(folder, "results.json"), JSON.stringify(results));
  const {page, problems} = await openPage("/pages/study", {layout: folder});
  expect(await page.locator("article h2").first().textContent()).toBe(NAME);
  expect(await problems()).toEqual([]);
  await page.close();
});

async function type(page, label, text) {
  await page.getByLabel(label, {exact: true}).fill(text);
  await page.keyboard.press("Enter");
}

async function press(page, name) {
  await page.getByRole("button", {name, exact: true}).click();
  await settle(page);
}

it("makes a study of a dropped layout, whose numbers the command line gives too", async () => {
  const {page, problems} = await openPage("/pages/study");
  const layout = JSON.stringify(wedges(6));
  await dropFile(page, "wedges.json", Buffer.from(layout));
  expect(await page.locator("article").count()).toBe(0);
  await page.getByLabel("trap-mask", {exact: true}).uncheck();
  const settings = {
    "Pixel sizes": "50nm, 100 nm",
    Levels: "16, 256",
    Stamps: "40x40",
    "Stamps to sample": "1",
    "Table size of trap-table": "8, 64",
  };
  for (const [label, text] of Object.entries(settings)) await type(page, label, text);
  await page.getByLabel("Simulate the print").check();
  await type(page, "Or a spot of", "200nm");
  await type(page, "Max error ≤", "");
  await type(page, "Max edge error ≤ (nm)", "6");
  await page.getByLabel("Cheapest by").selectOption("dataRate");
  await press(page, "Run");
  const lead = await page.locator(".study-lead").textContent();
  expect(lead).toMatch(/meets the budget is trap-table \S+ at \d+ nm pixels, \d+ levels/);

  const folder = scratch();
  const saved = await download(page.locator(".study"), "the study");
  writeFileSync(join(folder, saved.name), saved.bytes);
  writeFileSync(join(folder, "wedges.json"), layout);
  const flags = ["study", saved.name, "--out", "out", "--quiet", "--jobs", "1"];
  expect(execFileSync(process.execPath, [BUILT, ...flags], {cwd: folder, encoding: "utf8"})).toContain(lead);
  // The two engines' sines and exponentials may differ in their last bit.
  const read = (text) => JSON.parse(text, (_, value) => (typeof value === "number" ? +value.toFixed(6) + 0 : value));
  const {release, ...theirs} = read(readFileSync(join(folder, "out/results.json"), "utf8"));
  expect(read((await download(page.locator(".study"), "the results")).bytes.toString())).toEqual(theirs);
  expect((await download(page.locator(".study"), "the report")).bytes.toString()).toContain(lead);

  await type(page, "Levels", "4");
  expect(await page.locator("article").count()).toBe(0);
  await press(page, "Go back to them");
  expect(await page.locator(".study-lead").textContent()).toBe(lead);
  await page.reload();
  await settle(page);
  expect(await page.getByLabel("Levels", {exact: true}).inputValue()).toBe("16, 256");
  expect(await page.locator(".study .notice").textContent()).toBe("This study has not been run.");
  expect(await problems()).toEqual([]);
  await page.close();
});

it("opens a study with a mistake, runs it once mended, and keeps the sample when its check is cancelled", async () => {
  const {page, problems} = await openPage("/pages/study");
  const big = {version: 1, sources: [{pattern: "logic"}], stamp: [64, 64], sample: 1, methods: ["rect"]};
  const text = `// Mine.\n${JSON.stringify({...big, budget: {maxError: 1}, writer: {levels: 1}}, null, 2)}`;
  await dropFile(page, "mine.json", Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`));
  expect(await page.getByRole("alert").textContent()).toMatch(/mine\.json, line \d+, writer\.levels: must be/);
  await type(page, "Levels", "16");
  await page.getByRole("button", {name: "Run", exact: true}).click();
  await page.getByText("Checking rect at 16 levels on every stamp of logic").waitFor();
  await press(page, "Cancel");
  expect(await page.locator(".study-lead").textContent()).toContain("on a sample");
  expect(await page.getByRole("button", {name: "Check every stamp"}).isVisible()).toBe(true);
  expect((await download(page.locator(".study"), "the study")).bytes.toString()).toMatch(/^\/\/ Mine\..*"levels": 16/s);
  expect(await problems()).toEqual([]);
  await page.close();
});

it("runs a study on the GPU back end, and takes software only when asked", async () => {
  const {page, problems} = await openPage("/pages/study", {args: ["--enable-unsafe-webgpu"]});
  const sources = [{pattern: "logic", window: [0, 0, 6.4, 6.4]}];
  await dropFile(
    page,
    "masks.json",
    Buffer.from(JSON.stringify({version: 1, sources, methods: [{method: "rect-mask"}]})),
  );
  async function run() {
    await page.getByRole("button", {name: "Run", exact: true}).click();
    await settle(page);
  }
  const saved = async () => JSON.parse((await download(page.locator(".study"), "the results")).bytes);
  await run();
  const onCpu = await saved();
  await page.getByLabel("Draw on").selectOption("GPU");
  await run();
  expect(await page.getByRole("alert").textContent()).toMatch(/in software here, not on a GPU.*“software”/);
  await page.getByLabel("Software").check();
  await run();
  expect(await saved()).toEqual({...onCpu, backend: expect.stringContaining("WebGPU in software")});
  expect(await page.locator(".study .notice").allTextContents()).toContainEqual(expect.stringContaining("in software"));
  expect(await problems()).toEqual([]);
});
