// What outlasts a page: the figures' state in the address, and the reader's layout in the browser.
import {join} from "node:path";
import {pathToFileURL} from "node:url";
import {expect, test} from "vitest";
import {drag, dropFile, read, showFigure} from "./figures.js";
import {openPage, settle, startFigures} from "./harness.js";

const layoutOf = (...layers) =>
  Buffer.from(
    JSON.stringify(
      layers.flatMap((layer) =>
        Array.from({length: layer}, (_, i) => ({layer: `${layer}/0`, rect: [60 * i, 0, 60 * i + 50.03, 300]})),
      ),
    ),
  );

async function reload(page) {
  await page.reload();
  await page.waitForLoadState("networkidle");
  await settle(page);
}

test("a figure comes back as it was left, after Reload and Back, by its link and alone", async () => {
  const {page, problems} = await openPage("/pages/aerial-image#corner");
  const print = await showFigure(page, "print");
  await drag(print, "corner", [5.5, 4.5]);
  await print.getByText("Settings").click();
  await print.getByLabel("Method").selectOption("trap-mask");
  await print.getByRole("radio", {name: "2", exact: true}).check();
  await settle(page);
  const error = await read(print, "epe");
  const table = await showFigure(page, "methods");
  await table.getByRole("button", {name: "NILS"}).click();
  await page.mouse.wheel(0, 130);
  await page.waitForFunction("history.state?.place && location.hash.includes('methods.sort')");
  await page.waitForTimeout(400);
  const top = async () => Math.round((await table.boundingBox()).y);
  const before = await top();

  async function expectAsLeft() {
    await expect.poll(() => read(print, "epe")).toBe(error);
    expect(await table.locator("[aria-sort]").textContent()).toBe("NILS");
    await expect.poll(async () => Math.abs((await top()) - before)).toBeLessThan(3);
  }
  await reload(page);
  await expectAsLeft();
  await page.goto(new URL("/pages/study", page.url()).href);
  await page.goBack();
  await settle(page);
  await expectAsLeft();

  await print.getByRole("button", {name: "Embed"}).click();
  const [, address] = /src="([^"]+)"/.exec(await print.getByLabel("The HTML to embed").inputValue());
  await page.goto("about:blank");
  await page.goto(address.replaceAll("&amp;", "&"));
  await expect.poll(() => read(print, "epe")).toBe(error);
  expect(await page.locator(":is(h1, p.lede, figure, nav):visible").count()).toBe(1);
  expect(await problems()).toEqual([]);
  await page.close();
});

test("a layout follows the reader until it is forgotten, and a link takes another file", async () => {
  const {page, problems} = await openPage("/");
  const [name, layer] = [page.locator(".picker-name"), page.getByLabel("Layer", {exact: true})];
  await dropFile(page, "mine.json", layoutOf(2, 3));
  await layer.selectOption("2/0");
  await settle(page);
  await page.waitForFunction("location.hash.includes('layer:2/0')");
  const link = page.url();

  await page.goto(new URL("/pages/workbench", link).href);
  await expect.poll(() => name.textContent()).toBe("mine.json");
  expect(await layer.inputValue()).toBe("2/0");
  await page.getByRole("button", {name: "Forget it"}).click();
  await page.getByText("no longer kept").waitFor();

  await page.goto(link);
  await page.getByText("This link shows mine.json").waitFor();
  await dropFile(page, "other.json", layoutOf(3));
  expect(await name.textContent()).toBe("other.json");
  expect(await page.locator(".picker .notice").allTextContents()).toEqual([
    "The link was made for mine.json, and this is other.json.",
    expect.stringMatching(/Layer "2\/0" cannot be shown/),
  ]);
  expect(await problems()).toEqual([]);
  await page.close();
});

test("quick edits all count, and a result is dimmed for as long as a field is wrong", async () => {
  const {page, problems} = await openPage("/");
  await dropFile(page, "mine.json", layoutOf(2, 3));
  const figure = page.locator("#live-stamp");
  /** Enters the texts in one turn of the page, so that each comes while the last is being rendered. */
  const enter = (texts) =>
    figure
      .evaluate((element, entries) => {
        for (const [label, text] of entries) {
          const control = element.querySelector(`:is(input, select)[aria-label="${label}"]`);
          control.value = text;
          control.dispatchEvent(new Event(control.matches("select") ? "input" : "change", {bubbles: true}));
        }
      }, Object.entries(texts))
      .then(() => settle(page));
  await enter({Layer: "2/0", Pixel: "60nm", "Stamp X": "2", "Stamp Y": "1"});
  expect(await read(figure, "command")).toContain("--layer 2/0 --pixel 60nm --window 61.44,122.88,92.16,245.76");

  await enter({Pixel: "50"});
  await figure.getByLabel("Method").selectOption("quad");
  await settle(page);
  expect(await figure.getByRole("alert").textContent()).toMatch(/unit/);
  expect(await figure.locator(".outdated").count()).toBe(1);
  await enter({Pixel: "50nm"});
  expect(await read(figure, "command")).toMatch(/--pixel 50nm .* --method quad --float --out/);
  expect(await figure.locator(".outdated, [role=alert]").count()).toBe(0);
  expect(await problems()).toEqual([]);
  await page.close();
});

test.runIf(process.env.MICROPIXEL_SITE === "built")(
  "a site that is opened as a file says why it cannot run",
  async () => {
    const {page} = await openPage(pathToFileURL(join(process.cwd(), "dist/site/index.html")).href);
    expect(await page.getByRole("alert").textContent()).toMatch(/opened as a file/);
    await page.close();
  },
);

test("a chart tells its values to the keyboard in a reader's words", async () => {
  const {page} = await openPage("/pages/table-quantization", {viewport: {width: 1280, height: 800}});
  const picture = await showFigure(page, "picture");
  await picture.getByLabel("Table", {exact: true}).fill("3");
  // At a lean of 45° and a distance of −0.18, the pixel holds a corner triangle of (√½ − 0.18)².
  expect(await read(picture, "exact")).toBeCloseTo(64 * (Math.SQRT1_2 - 0.18) ** 2, 6);

  const chart = page.locator("figure:has(.chart)").first();
  await startFigures(page);
  await chart.locator(".chart").focus();
  await page.keyboard.press("ArrowRight");
  const told = await chart.locator(".chart-row").textContent();
  expect(told).toMatch(/^2 of \d+\. .+: /);
  expect(told).not.toMatch(/[a-z][A-Z]|\d{7}/);
  await picture.getByLabel("Table", {exact: true}).press("End");
  expect(await picture.innerText()).toMatch(/1,?024 ?× ?1,?024/);
  await page.close();
});

test.each([
  ["masks", "stamps", "pixels"],
  ["corner-equalization", "search", "best"],
  ["overlap", "cost", "shapes"],
])("a first print of %s has the figure %s", async (name, id, readout) => {
  const {page} = await openPage(`/pages/${name}`);
  const shown = await page.evaluate((selector) => {
    dispatchEvent(new Event("beforeprint"));
    return document.querySelector(selector).dataset.value;
  }, `#${id} [data-readout="${readout}"]`);
  expect(Number(shown)).toBeGreaterThan(1);
  await page.close();
});
