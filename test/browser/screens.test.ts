// Phones, projectors, paper and the dark theme, and work that is broken off.
import {expect, test} from "vitest";
import {cell, library, square} from "../layout/gds-file.js";
import {dropFile, read, showFigure} from "./figures.js";
import {openPage, settle} from "./harness.js";
import {driver} from "./workbench-driver.js";

const PHONE = {width: 390, height: 844};
const LAYOUT = library([cell("A", square(2025)), cell("EMPTY")]);

test("the workbench survives a wrong file while it draws, and shows errors and numbers on small screens", async () => {
  const {page, problems} = await openPage("/pages/workbench#v=1&file=a.gds&cell=A&method=quad&survey=0&at=all", {
    viewport: {width: 1024, height: 768},
  });
  const bench = driver(page);
  // The wrong file comes the moment that the good one is open, and so before its stamp is drawn.
  await page.evaluate(() => {
    const watch = new MutationObserver(() => {
      if (document.querySelector(".picker-name")?.textContent !== "a.gds") return;
      watch.disconnect();
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["not a layout"], "wrong.gds"));
      document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
    });
    watch.observe(document.body, {subtree: true, childList: true, characterData: true});
  });
  await dropFile(page, "a.gds", LAYOUT);
  expect(await page.getByRole("alert").textContent()).toContain("wrong.gds");
  await bench.push("Dismiss");
  await bench.hover(10.5, 10.5);
  expect(await bench.read("shade")).toBe(64);
  const cut = await page
    .locator(".bench-status [data-readout]")
    .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent));
  expect(cut).toEqual([]);

  await page.setViewportSize(PHONE);
  await page.getByLabel("Pixel", {exact: true}).evaluate((input) => input.scrollIntoView({block: "start"}));
  await page.getByLabel("Pixel", {exact: true}).fill("50");
  await page.keyboard.press("Enter");
  await settle(page);
  const {y, height} = await page.getByRole("alert").boundingBox();
  expect([y >= 0, y + height <= PHONE.height]).toEqual([true, true]);
  expect(await problems()).toEqual([]);
  await page.close();
});

test("an empty cell leaves the last result dimmed, and a projector gets larger labels", async () => {
  const {page} = await openPage("/", {viewport: {width: 1920, height: 1080}});
  await dropFile(page, "a.gds", LAYOUT);
  const figure = await showFigure(page, "live-stamp");
  await figure.getByRole("combobox", {name: "Cell"}).selectOption("EMPTY");
  await figure.getByLabel("Method").selectOption("quad");
  await settle(page);
  expect([await figure.getByRole("alert").count(), await figure.locator(".outdated").count()]).toEqual([1, 1]);

  await showFigure(page, "largest-errors");
  const sizes = await page
    .locator(":is(#equal-lines, #largest-errors) svg text")
    .evaluateAll((all) => all.map((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a));
  expect(Math.min(...sizes)).toBeGreaterThan(14);

  // A browser does not repeat a button's words in a heading on the next sheet.
  await page.emulateMedia({media: "print"});
  expect(
    await page
      .locator("#fidelity th button")
      .first()
      .evaluate((e) => getComputedStyle(e).display),
  ).toBe("contents");
  await page.close();
});

test("a timing that is cancelled leaves its bars dimmed", async () => {
  const {page} = await openPage("/pages/overlap#cost");
  const figure = await showFigure(page, "cost");
  expect(await read(figure, "shapes")).toBeGreaterThan(0);
  await figure.evaluate((element) => {
    const slider = element.querySelector("input[type=range]");
    slider.value = "3";
    slider.dispatchEvent(new Event("input", {bubbles: true}));
    [...element.querySelectorAll("button")].find(({textContent}) => textContent === "Cancel").click();
  });
  await settle(page);
  expect(await figure.locator(".chart.outdated").count()).toBe(1);
  await page.close();
});

test("a finger on a stamp scrolls the page", async () => {
  const {page} = await openPage("/pages/masks#stamps", {viewport: PHONE, hasTouch: true, isMobile: true});
  const figure = await showFigure(page, "stamps");
  const {x, y, width, height} = await figure.locator("canvas").first().boundingBox();
  const before = await page.evaluate("scrollY");
  const touch = await page.context().newCDPSession(page);
  const at = (moved) => [{x: x + width / 8, y: y + height / 2 - moved}];
  await touch.send("Input.dispatchTouchEvent", {type: "touchStart", touchPoints: at(0)});
  for (const moved of [30, 60, 90, 120])
    await touch.send("Input.dispatchTouchEvent", {type: "touchMove", touchPoints: at(moved)});
  await touch.send("Input.dispatchTouchEvent", {type: "touchEnd", touchPoints: []});
  await expect.poll(() => page.evaluate("scrollY"), {timeout: 10_000}).toBeGreaterThan(before + 50);
  await page.close();
});

test("in the dark, a seam's frame stands out, and a knob is a ring that hides no micropixel", async () => {
  const {page} = await openPage("/pages/corner-equalization#seams", {colorScheme: "dark"});
  const figure = await showFigure(page, "seams");
  const luminance = (color) =>
    color
      .match(/\d+/g)
      .slice(0, 3)
      .reduce((sum, value, i) => sum + [0.2126, 0.7152, 0.0722][i] * (value / 255) ** 2.2, 0);
  const paper = luminance(await page.evaluate("getComputedStyle(document.body).backgroundColor"));
  const strokes = await figure
    .locator(".error-minor, .error-major")
    .evaluateAll((all) => all.map((e) => getComputedStyle(e).stroke));
  // WCAG asks for a contrast of 3 in graphics.
  expect(strokes.map((stroke) => (luminance(stroke) + 0.05) / (paper + 0.05) > 3)).toEqual(Array(5).fill(true));
  const fill = await figure
    .locator(".handle")
    .first()
    .evaluate((e) => getComputedStyle(e, "::before").backgroundColor);
  expect(fill).toBe("rgba(0, 0, 0, 0)");
  await page.close();
});
