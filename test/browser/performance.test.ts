import {readFile} from "node:fs/promises";
import {csvParse} from "d3-dsv";
import {expect, test} from "vitest";
import {CASES} from "../../src/lib/fidelity/timing/cases.js";
import {download, showFigure} from "./figures.js";
import {openPage, settle} from "./harness.js";

const args = ["--enable-unsafe-webgpu"];

async function start(page, choice) {
  await page.getByLabel("Time", {exact: true}).selectOption(choice);
  await page.getByRole("button", {name: "Measure on this device"}).click();
}

const savedRows = async (page) => JSON.parse((await download(page.locator("#run"), "JSON")).bytes);

test("the page shows the recorded run, and then measures every switch off and on", async () => {
  const {page, problems} = await openPage("/pages/performance", {args});
  const recorded = JSON.parse(await readFile("src/data/timings-recorded.json", "utf8"));
  expect(await savedRows(page)).toEqual(recorded.map((row) => ({...row, origin: "recorded"})));
  expect((await download(page.locator("#run"), "JSON")).name).toBe("timings-recorded.json");
  const times = await (await showFigure(page, "times")).innerText();
  expect(times).toContain(recorded.find(({part}) => part === "kernels").renderer);
  expect(times).toMatch(/Published: GeForce 8800 GTX.*500 µs/s);

  await start(page, "Future work");
  await settle(page);
  const rows = await savedRows(page);
  expect(rows).toMatchObject(
    CASES.filter(({part}) => part === "switches").map((timed) => ({...timed, verified: true, origin: "user"})),
  );
  const sent = (name, on) => rows.find((row) => row.switch === name && row.on === on && row.bytes).bytes;
  expect(sent("compact", true) / sent("compact", false)).toBeCloseTo(0.5, 1);
  expect(sent("hierarchy", true) / sent("hierarchy", false)).toBeLessThan(0.5);
  const table = await page.locator("#switches").innerText();
  expect(await page.locator("#switches tbody tr").count()).toBe(rows.length / 2);
  for (const {renderer, software} of rows) expect(table).toContain(`${software ? "not on a GPU: " : ""}${renderer}`);
  expect(await page.locator("#kernels").innerText()).toContain("Not measured in this run.");

  expect(rows.map(({date}) => new Date(date).toISOString())).toEqual(rows.map(({date}) => date));
  await start(page, "Everything");
  await page.getByRole("button", {name: "Cancel"}).click();
  await settle(page);
  expect(await savedRows(page)).toEqual(expect.arrayContaining(rows));
  expect(await problems()).toEqual([]);
  await page.close();
});

test("every download says that its times are software's, of which pattern and in what unit", async () => {
  const {page} = await openPage("/pages/performance", {args});
  const table = await showFigure(page, "thesis-table");
  await table.getByRole("radio", {name: "mixed"}).check();
  const [first] = csvParse(`${(await download(table, "CSV")).bytes}`);
  expect(first).toMatchObject({pattern: "mixed", unit: "ms a stamp", software: "true", origin: "recorded"});
  for (const id of ["thesis-table", "pareto"]) {
    const svg = `${(await download(await showFigure(page, id), "SVG")).bytes}`;
    const {words, overflow} = await page.evaluate((markup) => {
      const picture = document.body.appendChild(new DOMParser().parseFromString(markup, "image/svg+xml").rootElement);
      const texts = [...picture.querySelectorAll(":scope > text")];
      const right = Math.max(...texts.map((text) => text.getBoundingClientRect().right));
      return {
        words: texts.map((text) => text.textContent).join(" "),
        overflow: right > picture.getBoundingClientRect().right,
      };
    }, svg);
    expect(words).toMatch(/The pattern is mixed.*Recorded by Micropixel.*in software, not on a GPU/);
    expect([/milliseconds a stamp/i.test(svg), overflow]).toEqual([true, false]);
  }
  await page.close();
});

test("without WebGPU the page says so, measures the thesis's table, and keeps what it has when cancelled", async () => {
  const {page, problems} = await openPage("/pages/performance", {
    args: ["--disable-features=WebGPUService", "--enable-webgl-developer-extensions"],
  });
  await start(page, "The thesis's table");
  await page.getByText("This browser offers no WebGPU, so").waitFor();
  await page.locator("#thesis-table").getByText("Measured here").waitFor();
  await expect
    .poll(() => page.locator("#thesis-table tbody tr:nth-child(8) td").nth(2).innerText(), {timeout: 240_000})
    .not.toBe("");
  await page.getByRole("button", {name: "Cancel"}).click();
  const rows = await savedRows(page);
  expect(new Set(rows.map(({method}) => method))).toEqual(new Set(["rect", "rect-mask", "trap-table", "trap-mask"]));
  for (const row of rows) {
    expect(row).toMatchObject({backend: "webgl2", verified: true, clock: "timer query"});
    for (const {min, median, max} of [row.upload, row.draw, row.readback, row.withoutDrawing, row.stamp]) {
      expect([min > 0, min <= median, median <= max]).toEqual([true, true, true]);
    }
  }
  expect(await problems()).toEqual([]);
});
