// Drives the figures of the notebook as a reader does.
import {readFile} from "node:fs/promises";
import {basename} from "node:path";
import axe from "axe-core";
import {settle} from "../../scripts/visit.js";

/** Scrolls to the figure with that anchor, waits until it has drawn, and gives its locator. */
export async function showFigure(page, id) {
  const figure = page.locator(`figure#${id}`);
  await figure.evaluate((element) => element.scrollIntoView({block: "center"}));
  await page.locator(`#${id}[data-waiting], #${id} [data-waiting]`).first().waitFor({state: "detached"});
  await settle(page);
  return figure;
}

/** Drags a handle with the mouse to a point in its plane's own units. */
export async function drag(figure, name, [x, y]) {
  const handle = figure.locator(`[data-handle="${name}"]`);
  await handle.hover();
  const plane = handle.locator("..");
  const [x0, y0, x1, y1] = (await plane.getAttribute("data-box")).split(",").map(Number);
  const box = await plane.boundingBox();
  const {mouse} = figure.page();
  await mouse.down();
  await mouse.move(box.x + (box.width * (x - x0)) / (x1 - x0), box.y + (box.height * (y1 - y)) / (y1 - y0), {steps: 3});
  await mouse.up();
  await settle(figure.page());
}

/** A readout's value in full: a number where it is one. */
export async function read(figure, name) {
  const text = await figure.locator(`[data-readout="${name}"]`).evaluate((e) => e.dataset.value ?? e.textContent);
  return text === "" || Number.isNaN(Number(text)) ? text : Number(text);
}

/** Clicks one of a figure's downloads, such as "CSV". Gives {name, bytes}. */
export async function download(figure, label) {
  const [file] = await Promise.all([
    figure.page().waitForEvent("download"),
    figure.getByRole("button", {name: `Download ${label}`}).click(),
  ]);
  return {name: file.suggestedFilename(), bytes: await readFile(await file.path())};
}

/** Drops a file on the page: a path, or a name with its bytes. */
export async function dropFile(page, path, bytes) {
  const base64 = Buffer.from(bytes ?? (await readFile(path))).toString("base64");
  await page.evaluate(
    ([name, base64]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
      document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
    },
    [basename(path), base64],
  );
  await settle(page);
}

/** The serious and critical findings of axe on the page as it now is. */
export async function axeViolations(page) {
  await page.evaluate(axe.source);
  const {violations} = await page.evaluate('axe.run({resultTypes: ["violations"]})');
  return violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .map(({id, nodes}) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary} (${nodes.length} in all)`);
}
