import {expect, test} from "vitest";
import {readSections} from "../../scripts/site/chapters.js";
import {openPage, startFigures} from "./harness.js";

const paths = ["/", ...readSections("src").flatMap(({pages}) => pages.map(({path}) => path))];

test.each(paths)("%s starts every figure without an error or a third-party request, and fits a phone", async (path) => {
  const {page, problems} = await openPage(path, {viewport: {width: 390, height: 844}});
  await startFigures(page);
  expect(await problems()).toEqual([]);
  const anchors = await page.locator("main [id]:not(svg *)").evaluateAll((elements) => elements.map(({id}) => id));
  expect(anchors).toEqual([...new Set(anchors)]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  await page.close();
});
