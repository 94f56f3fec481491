import {expect, test} from "vitest";
import {drag, read, showFigure} from "./figures.js";
import {openPage} from "./harness.js";

const {page, problems} = await openPage("/pages/micropixels");
const readAll = (figure, ...names) => Promise.all(names.map((name) => read(figure, name)));

test("a vertical edge gets its area when equalized, and a whole number of columns otherwise", async () => {
  const figure = await showFigure(page, "edge");
  for (const steps of [19, 45]) {
    await drag(figure, "bottom-none", [steps / 64, 0]);
    await drag(figure, "top-published", [steps / 64, 1]);
    const columns = 8 * Math.round(steps / 8);
    expect(await readAll(figure, "exact", "level-published", "level-none")).toEqual([steps, steps, columns]);
  }
  // A sloped edge covers the mean of its two ends.
  await drag(figure, "top-none", [11 / 64, 1]);
  expect(await readAll(figure, "exact", "level-published")).toEqual([28, 28]);
});

test("a cut between rows spoils a published side, but not one that is spread", async () => {
  const figure = await showFigure(page, "cut");
  await drag(figure, "foot-spread", [37 / 64, 0]);
  await drag(figure, "corner-spread", [35 / 64, 0.5]);
  expect(await readAll(figure, "exact", "level-spread")).toEqual([18, 18]);
  expect(Math.abs(await read(figure, "error-published"))).toBeGreaterThanOrEqual(1);
});

test("a thin line vanishes or flares by its centres, and keeps its level when nested", async () => {
  const figure = await showFigure(page, "thin");
  await drag(figure, "line-nested", [16 / 64, 0.5]);
  expect(await readAll(figure, "exact", "level-none", "level-nested")).toEqual([2, 0, 2]);
  await drag(figure, "line-nested", [19 / 64, 0.5]);
  expect(await readAll(figure, "exact", "level-none", "level-nested")).toEqual([2, 8, 2]);
});

test("the one major error that supersampling leaves is reported", async () => {
  expect(await page.locator("main").innerText()).toMatch(/at 4 × 4 is 1\. The worst error is 1\.36, at column 640/);
  expect(await problems()).toEqual([]);
});
