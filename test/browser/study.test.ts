import {writeFileSync} from "node:fs";
import {join} from "node:path";
import {csvParse} from "d3-dsv";
import {expect, it} from "vitest";
import {resultsOf, scratch, wedges} from "../fidelity/studies.js";
import {download, dropFile, showFigure} from "./figures.js";
import {openPage} from "./harness.js";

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
  expect(await page.locator("article h2").textContent()).toContain("ring filter");

  await dropFile(page, "results.json", Buffer.from(JSON.stringify(results)));
  expect(await page.locator("article h2").textContent()).toBe(NAME);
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

  await dropFile(page, "s.json", Buffer.from(JSON.stringify({version: 1, ...study})));
  expect(await page.getByRole("alert").textContent()).toContain("has yet to be run");
  expect(await page.locator("article h2").textContent()).toBe(NAME);
  expect(await problems()).toEqual([]);
  await page.close();
});

it("opens the output folder that the notebook was given", async () => {
  const folder = scratch();
  writeFileSync(join(folder, "results.json"), JSON.stringify(results));
  const {page, problems} = await openPage("/pages/study", {layout: folder});
  expect(await page.locator("article h2").textContent()).toBe(NAME);
  expect(await problems()).toEqual([]);
  await page.close();
});
