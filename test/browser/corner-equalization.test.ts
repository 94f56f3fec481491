import {expect, test} from "vitest";
import {SCHEMES} from "../raster/mask-cases.js";
import {drag, read, showFigure} from "./figures.js";
import {openPage} from "./harness.js";

const {page, problems} = await openPage("/pages/corner-equalization");
const readEach = (figure, prefix, names) => Promise.all(names.map((name) => read(figure, `${prefix}-${name}`)));

test("a corner dragged in one panel moves under all five schemes", async () => {
  const figure = await showFigure(page, "corner");
  await drag(figure, "corner-nested", [29 / 64, 55 / 64]);
  expect(await read(figure, "exact")).toBe((29 * 55) / 64);
  // By centres, 4 columns of 7. Published: 3 columns of 6, 4 of 0x6D's lowest six, 3 of 0xEF's lowest three, and 1 shared.
  expect(await readEach(figure, "level", SCHEMES)).toEqual([4 * 7, 26, 26, 25, 25]);
  await figure.getByLabel("↗").check();
  expect(await read(figure, "exact")).toBe((35 * 9) / 64);
  expect(await read(figure, "level-corner")).toBe(5);
});

test("the maps show each scheme's worst corner on the grid", async () => {
  const figure = await showFigure(page, "error-map");
  expect(await readEach(figure, "worst", ["clumped", "corner"])).toEqual([3.75, 0.5]);
  expect(await read(figure, "wrong-corner")).toBe(0);
});

test("only nested masks fill the pixel at first, and 0xAA leaves four dark where shapes abut", async () => {
  const figure = await showFigure(page, "seams");
  const names = ["rect-dither", "published", "nested", "corner"];
  expect((await readEach(figure, "level", names)).map((level) => level === 64)).toEqual([false, false, true, false]);
  await figure.getByLabel("Overlap").fill("0");
  await drag(figure, "junction-nested", [36 / 64, 1]);
  expect(await readEach(figure, "level", names)).toEqual([60, 64, 64, 64]);
});

test("the search in the browser ends with the points that ship", async () => {
  const figure = await showFigure(page, "search");
  expect(await read(figure, "shipped")).toBe("yes");
  expect(await read(figure, "best")).toBeLessThanOrEqual(1.8);
});

test("corner tables open two of the four T-junctions", async () => {
  const figure = await showFigure(page, "handover");
  const seams = async () => (await readEach(figure, "seam", ["AB", "CD", "AC", "BD"])).toSorted();
  await drag(figure, "corner", [43 / 64, 55 / 64]);
  expect(await seams()).toEqual([0, 0, 1, 1]);
  await figure.getByLabel("Corner tables").uncheck();
  expect(await seams()).toEqual([0, 0, 0, 0]);
  expect(await problems()).toEqual([]);
});
