import {expect, test} from "vitest";
import {readSections} from "../../scripts/site/chapters.js";
import {axeViolations} from "./figures.js";
import {openPage, startFigures} from "./harness.js";

const paths = ["/", ...readSections("src").flatMap(({pages}) => pages.map(({path}) => path))];

/** Runs in the page. Names the charts and tables that lack an anchor or a format. */
const withoutDownloads = (elements) =>
  elements.flatMap((element) => {
    const figure = element.closest("figure[id]");
    const formats = element.matches("table") ? ["CSV", "LaTeX"] : ["SVG", "PNG", "CSV", "LaTeX"];
    const complete = formats.every((format) => figure?.querySelector(`[aria-label="Download ${format}"]`));
    return complete ? [] : (figure?.id ?? element.textContent.slice(0, 60));
  });

/** Runs in the page. What follows # in the workbench's address is its state, not an anchor. */
const ownLinks = (elements) =>
  elements
    .map((element) => new URL(element.getAttribute("href"), location.href))
    .filter(({protocol, origin}) => protocol === "http:" && origin === location.origin)
    .map(({pathname, hash}) => pathname + (hash.includes("=") ? "" : hash));

const targets = new Set();
const links = new Set();

test.each(paths)("%s has no error or third-party request, fits a phone and is accessible", async (path) => {
  const {page, problems} = await openPage(path, {viewport: {width: 390, height: 844}});
  await startFigures(page);
  expect.soft(await problems()).toEqual([]);
  expect.soft(await page.locator(".notice-error").allTextContents()).toEqual([]);
  const anchors = await page.locator("main [id]:not(svg *)").evaluateAll((elements) => elements.map(({id}) => id));
  expect.soft(anchors).toEqual([...new Set(anchors)]);
  expect.soft(await page.locator('main :is(table, svg[class^="plot-"])').evaluateAll(withoutDownloads)).toEqual([]);
  expect.soft(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  expect.soft(await axeViolations(page)).toEqual([]);
  for (const target of [path, ...anchors.map((id) => `${path}#${id}`)]) targets.add(target);
  for (const link of await page.locator("main a[href]").evaluateAll(ownLinks)) links.add(link);
  await page.close();
});

test("every link leads to a page, and to an anchor on it", () => {
  expect(links.size).toBeGreaterThan(paths.length);
  expect([...links].filter((link) => !targets.has(link))).toEqual([]);
});
