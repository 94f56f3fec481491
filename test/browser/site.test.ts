import {expect, test} from "vitest";
import {readSections} from "../../scripts/site/chapters.js";
import {axeViolations} from "./figures.js";
import {openPage, startFigures} from "./harness.js";
import {sidewaysScrollers, spoiltLabels} from "./layout-faults.js";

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

async function inspect(path) {
  const {page, problems} = await openPage(path, {viewport: {width: 390, height: 844}});
  await startFigures(page);
  const found = {
    problems: await problems(),
    errors: await page.locator(".notice-error").allTextContents(),
    anchors: await page.locator("main [id]:not(svg *)").evaluateAll((elements) => elements.map(({id}) => id)),
    undownloadable: await page.locator('main :is(table, svg[class^="plot-"])').evaluateAll(withoutDownloads),
    width: await page.evaluate(() => document.documentElement.scrollWidth),
    violations: await axeViolations(page),
    links: await page.locator("main a[href]").evaluateAll(ownLinks),
  };
  const spoilt = await page.evaluate(spoiltLabels);
  await page.setViewportSize({width: 1280, height: 800});
  await startFigures(page);
  spoilt.push(...(await page.evaluate(spoiltLabels)), ...(await page.evaluate(sidewaysScrollers)));
  const listings = await page.locator(".source pre").allTextContents();
  await page.close();
  return {...found, spoilt, listings};
}

/** Each page is visited once, by whichever test asks for it first. */
const visits = new Map();
const visit = (path) => visits.get(path) ?? visits.set(path, inspect(path)).get(path);

test.each(paths)("%s has no error or third-party request, fits a phone and is accessible", async (path) => {
  const {problems, errors, anchors, undownloadable, width, violations} = await visit(path);
  expect
    .soft({problems, errors, undownloadable, violations})
    .toEqual({problems: [], errors: [], undownloadable: [], violations: []});
  expect.soft(anchors).toEqual([...new Set(anchors)]);
  expect.soft(width).toBeLessThanOrEqual(390);
});

test.each(paths)("%s cuts off no label, table or listing, and shows no template", async (path) => {
  const {spoilt, listings} = await visit(path);
  expect(spoilt).toEqual([]);
  expect(listings.filter((text) => text.includes("${"))).toEqual([]);
});

// Run alone or first, this one visits every page.
test("every link leads to a page, and to an anchor on it", {timeout: 900_000}, async () => {
  const [targets, links] = [new Set(paths), new Set()];
  for (const path of paths) {
    const found = await visit(path);
    for (const id of found.anchors) targets.add(`${path}#${id}`);
    for (const link of found.links) links.add(link);
  }
  expect(links.size).toBeGreaterThan(paths.length);
  expect([...links].filter((link) => !targets.has(link))).toEqual([]);
});
