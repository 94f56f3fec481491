import {csvParse} from "d3";
import {decode} from "fast-png";
import type {Page} from "playwright-core";
import {beforeAll, expect, test} from "vitest";
import {readSections} from "../../scripts/site/chapters.js";
import {methods} from "../../src/lib/raster/methods/index.js";
import {axeViolations, download, drag, read, showFigure} from "./figures.js";
import {openPage} from "./harness.js";

let page: Page;
let problems: () => Promise<string[]>;
beforeAll(async () => {
  ({page, problems} = await openPage("/", {colorScheme: "dark", hasTouch: true, viewport: {width: 1360, height: 760}}));
});

const widths = async (figure, rule) => (await read(figure, rule)).split(",").map(Number);
const position = async (handle) => Number(await handle.getAttribute("aria-valuenow"));

test("the first screen has equal lines that come out 1, 2 or 3 pixels wide in black and white, and equal in grey", async () => {
  const figure = page.locator("#equal-lines");
  expect(new Set([...(await widths(figure, "centre")), ...(await widths(figure, "touched"))])).toEqual(
    new Set([1, 2, 3]),
  );
  expect(await widths(figure, "grey")).toEqual(Array(7).fill(1.5));
  expect((await figure.locator(".handle").boundingBox()).y).toBeLessThan(500);
});

test("figures further down wait until they are seen or printed", async () => {
  expect(await page.locator("#largest-errors .chart").count()).toBe(0);
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  expect(await page.locator("#largest-errors .chart svg").count()).toBeGreaterThan(0);
});

test("the lines move by mouse, keyboard and finger, and stay equal in grey", async () => {
  const figure = await showFigure(page, "equal-lines");
  const handle = figure.locator(".handle");
  // The middle line then runs from 17.75 to 19.25, which holds one centre and touches three pixels.
  await drag(figure, "lines", [18.5, 1.5]);
  expect(await position(handle)).toBeCloseTo(18.5, 1);
  expect([(await widths(figure, "centre"))[3], (await widths(figure, "touched"))[3]]).toEqual([1, 3]);

  const before = await position(handle);
  await handle.press("ArrowLeft");
  await handle.press("Shift+ArrowLeft");
  expect(await position(handle)).toBe(before - 9 / 64);

  const {x, y} = await handle.boundingBox();
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchTouchEvent", {type: "touchStart", touchPoints: [{x: x + 22, y: y + 22}]});
  await session.send("Input.dispatchTouchEvent", {type: "touchMove", touchPoints: [{x: x - 150, y: y + 22}]});
  await session.send("Input.dispatchTouchEvent", {type: "touchEnd", touchPoints: []});
  await expect.poll(() => position(handle)).toBe(17);

  await figure.getByRole("slider", {name: "Line width"}).fill("0.25");
  expect(await widths(figure, "centre")).toContain(0);
  expect(await widths(figure, "grey")).toEqual(Array(7).fill(0.25));
});

test("the table sorts by value, and downloads what it shows", async () => {
  const figure = await showFigure(page, "fidelity");
  await figure.getByRole("radio", {name: "logic"}).check();
  const names = () => figure.locator("tbody td:first-child").allTextContents();
  const given = await names();
  expect(given).toHaveLength(methods.length);

  const heading = figure.getByRole("button", {name: "Largest"});
  await heading.click({clickCount: 2});
  const rows = csvParse((await download(figure, "CSV")).bytes.toString());
  const errors = rows.map(({maxError}) => Number(maxError));
  expect(errors).toEqual(errors.toSorted((a, b) => b - a));
  expect(rows.map(({label}) => label)).toEqual(await names());
  expect(Number(rows.find(({label}) => label === "exact").maxError)).toBe(0);
  expect((await download(figure, "LaTeX")).bytes.toString()).toContain(` & logic & ${errors[0].toFixed(3)} & `);
  await heading.click();
  expect(await names()).toEqual(given);
});

test("a chart saved from the dark theme is light, has its legend and needs no style sheet", async () => {
  const figure = await showFigure(page, "largest-errors");
  const {name, bytes} = await download(figure, "SVG");
  expect(name).toBe("largest-errors.svg");
  expect(bytes.toString()).toMatch(/>logic<.*>stress<.*>trap-table</s);
  expect(bytes.toString()).not.toContain("var(");
  const {width, data, channels} = decode((await download(figure, "PNG")).bytes);
  expect(width).toBeGreaterThan(1800);
  expect(data[0]).toBe(255);
  expect(data.some((value, i) => i % channels === 0 && value < 60)).toBe(true);
});

test("the guide lists every page in order, and the dark theme is accessible", async () => {
  const links = await page.locator(".guide b").allTextContents();
  expect(links).toEqual(readSections("src").flatMap(({pages}) => pages.map(({name}) => name)));
  expect(await axeViolations(page)).toEqual([]);
  expect(await problems()).toEqual([]);
});

test("a link to a figure leads to it", async () => {
  const {page: linked} = await openPage("/#fidelity", {viewport: {width: 1360, height: 400}});
  await expect.poll(async () => Math.abs((await linked.locator("#fidelity").boundingBox()).y)).toBeLessThan(100);
  expect(await linked.locator("#fidelity .figure-anchor").textContent()).toBe("Table 1.");
  await linked.close();
});
