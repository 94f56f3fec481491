import {expect, test} from "vitest";
import {drag, read, showFigure} from "./figures.js";
import {openPage, settle} from "./harness.js";

test("the aerial image's figures follow their controls, and the page stays free meanwhile", async () => {
  const {page, problems} = await openPage("/pages/aerial-image");
  const print = await showFigure(page, "print");
  expect(await read(print, "epe")).toBeGreaterThan(2);
  // On the pixels' borders, the pixels are the shape.
  await drag(print, "corner", [5, 4]);
  expect(await read(print, "epe")).toBeLessThan(0.01);

  const rounding = await read(print, "rounding");

  const view = await showFigure(page, "view");
  const sharp = await read(view, "contours");
  // A slider is held and moved at every frame. Frames must go on while images arrive.
  const {frames, images} = await view.getByLabel("Aperture").evaluate(async (slider) => {
    const shown = slider.closest("figure").querySelector('[data-readout="threshold"]');
    const counts = {frames: 0, images: 0};
    new MutationObserver(() => counts.images++).observe(shown, {childList: true});
    for (; counts.images < 3; counts.frames++) {
      slider.value = String(0.4 + 0.01 * (counts.frames % 5));
      slider.dispatchEvent(new Event("input", {bubbles: true}));
      await new Promise(requestAnimationFrame);
    }
    return counts;
  });
  expect(frames).toBeGreaterThan(images);
  await settle(page);
  expect(await read(view, "contours")).toBeLessThan(sharp);
  // The same settings drive the other figures.
  expect(await read(print, "settings")).toMatch(/NA 0\.4/);
  expect(await read(print, "rounding")).not.toBe(rounding);

  await view.getByLabel("Aperture").fill("0.95");
  await settle(page);
  expect(await view.getByRole("alert").textContent()).toMatch(/100 nm cannot sample these optics/);
  expect([await read(view, "epe"), await view.locator(".stamp-view.outdated").count()]).toEqual(["–", 1]);
  await view.getByRole("button", {name: "Use 80 nm pixels"}).click();
  await settle(page);
  expect(await read(view, "epe")).toBeGreaterThan(1);
  await view.getByLabel("Aperture").fill("0.8");
  await view.getByLabel("Source").selectOption("annular");
  await view.getByLabel("Sigma").fill("0");
  await settle(page);
  expect(await page.getByRole("alert").count()).toBe(0);

  const corner = await showFigure(page, "corner");
  const three = await read(corner, "moved");
  await corner.getByLabel("Error").fill("6");
  await settle(page);
  expect((await read(corner, "moved")) / three).toBeCloseTo(2, 0);
  expect(await problems()).toEqual([]);
});

test("a dragged shape's edge wanders in exact pixels, and holds still in fitted ones", async () => {
  const {page, problems} = await openPage("/pages/exact-is-not-enough");
  const figure = await showFigure(page, "wander");
  await drag(figure, "shape", [2, 2]);
  expect(await read(figure, "exact")).toBeLessThan(0.01);
  await drag(figure, "shape", [2.5, 2.25]);
  expect(await read(figure, "exact")).toBeGreaterThan(5);
  expect(await read(figure, "corrected")).toBeLessThan(1.5);
  expect(await problems()).toEqual([]);
});

test("the stages' figures change nothing at zero, and conserve dose", async () => {
  const {page, problems} = await openPage("/pages/image-processing");
  const bias = await showFigure(page, "bias");
  expect(await read(bias, "dose")).toBeCloseTo(1, 2);
  await bias.getByLabel("Bias", {exact: true}).fill("0");
  expect(await read(bias, "max")).toBeLessThan(0.01);
  const distortion = await showFigure(page, "distortion");
  await distortion.getByLabel("Barrel").fill("0.8");
  expect(await read(distortion, "dose")).toBeCloseTo(1, 5);
  expect(await read(distortion, "mean")).toBeLessThan(0.5);
  expect(await problems()).toEqual([]);
});

test("the workbench overlays the print of what is in sight", async () => {
  const link = "#v=1&pattern=stress&method=quad&show=print&at=60,60,24&survey=0";
  const {page, problems} = await openPage(`/pages/workbench${link}`);
  const hint = () => page.locator('[data-readout="hint"]').textContent();
  await expect.poll(hint).toMatch(/up to [\d.]+ nm, and (?!0\.00)[\d.]+ nm from exact/);
  const errorIn = (text) => Number(/up to ([\d.]+)/.exec(text)[1]);
  const plain = errorIn(await hint());
  await page.getByRole("radio", {name: "Fit"}).check();
  await expect.poll(hint).toMatch(/^Corrected/);
  expect(errorIn(await hint())).toBeLessThan(plain);
  await expect.poll(() => page.url()).toContain("optics.correct=fit");
  await page.getByLabel("Aperture").fill("0.95");
  await expect.poll(hint).toMatch(/cannot sample/);
  expect(await problems()).toEqual([]);
});
