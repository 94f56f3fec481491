import {execFileSync} from "node:child_process";
import {mkdtempSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {fileURLToPath} from "node:url";
import type {Locator, Page} from "playwright-core";
import {afterAll, beforeAll, expect, test} from "vitest";
import {compare} from "../../src/lib/fidelity/compare.js";
import {openSource, readLayout, render} from "../../src/lib/index.js";
import {boundary, cell, library, reference, square} from "../layout/gds-file.js";
import {dropFile, read, showFigure} from "./figures.js";
import {openPage, settle} from "./harness.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const box = (layer, x0, y0, x1, y1) => boundary([x0, y0, x1, y0, x1, y1, x0, y1], layer);
const triangle = boundary([0, 0, 20000, 3070, 6130, 15000]);
const CHIP = library([
  cell("TOP", triangle, box(1, 14025, 10000, 19000, 14000), box(2, 0, 0, 30025, 20000)),
  cell(MARKUP, box(7, 25, 25, 13000, 13000)),
]);
const folder = mkdtempSync(join(tmpdir(), "micropixel-"));
const layout = join(folder, "my chip.gds");
writeFileSync(layout, CHIP);
afterAll(() => rmSync(folder, {recursive: true}));

/** Keeps the page's WebGL contexts, and counts its draw calls. */
function watchGl() {
  Object.assign(globalThis, {contexts: [], draws: 0});
  const {getContext} = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    const context = getContext.call(this, kind, ...rest);
    if (kind === "webgl2") globalThis.contexts.push(context);
    return context;
  };
  const {drawArrays} = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.drawArrays = function (...rest) {
    globalThis.draws++;
    drawArrays.apply(this, rest);
  };
}

let page: Page;
let problems: () => Promise<string[]>;
let figure: Locator;
beforeAll(async () => {
  ({page, problems} = await openPage("/", {layout, init: watchGl, deviceScaleFactor: 2}));
  figure = await showFigure(page, "live-stamp");
});

async function choose(label, value) {
  await figure.getByRole("combobox", {name: label}).selectOption(value);
  await settle(page);
}
async function enter(label, text) {
  const input = figure.locator(`input[aria-label="${label}"]`);
  await input.fill(text);
  await input.press("Enter");
  await settle(page);
}
const alert = () => figure.getByRole("alert").textContent();
const drawnBy = (within = figure) => within.locator(".renderer").getAttribute("data-renderer");

const source = openSource(readLayout(CHIP), {cell: "TOP", layer: "1/0"});
const shapes = source.query(source.grid(0.1));
const exact = render(shapes, {float: true});
const twin = compare(render(shapes, {method: "trap-table", table: 16, float: true}), exact);

test("the file given to the command opens by itself, and WebGL draws it with the error of its CPU twin", async () => {
  expect(await figure.locator(".picker-name").textContent()).toBe("my chip.gds");
  expect(await read(figure, "shapes")).toBe(2);
  expect(twin.maxError).toBeGreaterThan(0.1);
  expect(Math.abs((await read(figure, "max-error")) - twin.maxError)).toBeLessThan(0.01);
  const note = await figure.locator(".renderer").textContent();
  expect(await drawnBy()).toBe(/swiftshader|llvmpipe/i.test(note) ? "software" : "gpu");
});

test("the command that it shows writes the same stamp", async () => {
  const main = fileURLToPath(new URL("../../src/cli/main.ts", import.meta.url));
  const tsx = fileURLToPath(new URL("../../node_modules/.bin/tsx", import.meta.url));
  const command = (await read(figure, "command")).replace("npx micropixel", `"${tsx}" "${main}"`);
  execFileSync("sh", ["-c", command], {cwd: folder, stdio: "pipe"});
  const {buffer} = render(shapes, {method: "trap-table", table: 16, float: true}).values;
  expect(readFileSync(join(folder, "stamp.npy")).subarray(-buffer.byteLength).equals(Buffer.from(buffer))).toBe(true);
});

test("both views pan and zoom as one, at the screen's density, and draw nothing again", async () => {
  const [picture, errors] = await figure.locator(".stamp-view").all();
  const camera = async (view) => (await view.getAttribute("data-camera")).split(",").map(Number);
  const draws = await page.evaluate("draws");
  const [x, y, scale] = await camera(picture);
  await picture.hover();
  const {x: left, y: top, width, height} = await picture.boundingBox();
  expect(await picture.locator("canvas").evaluate((canvas) => canvas.height)).toBe(height * 2);
  await page.mouse.down();
  await page.mouse.move(left + width / 2 + 5 * scale, top + height / 2 + 3 * scale, {steps: 2});
  await page.mouse.up();
  await settle(page);
  expect((await camera(errors))[0]).toBeCloseTo(x - 5, 0);
  expect((await camera(errors))[1]).toBeCloseTo(y + 3, 0);
  await errors.locator("canvas").press("+");
  await expect.poll(async () => (await camera(picture))[2]).toBe(scale * 2);
  await page.mouse.wheel(0, -200);
  await expect.poll(async () => (await camera(errors))[2]).toBeGreaterThan(scale * 2);

  await figure.getByRole("button", {name: "Go to the worst pixel"}).click();
  await picture.hover();
  const [, column, row, truth] = /Pixel (\d+), (\d+):.*exact ([\d.]+)/.exec(await read(figure, "cursor")).map(Number);
  expect(truth).toBeCloseTo(exact.values[(exact.height - 1 - row) * exact.width + column] * 64, 2);
  expect(await read(figure, "cursor")).toContain((await read(figure, "max-error")).toFixed(3));
  expect(draws).toBeGreaterThan(0);
  expect(await page.evaluate("[draws, contexts.length]")).toEqual([draws, 1]);
});

test("a lost context gives a notice and the CPU's result, until it is restored", async () => {
  await page.evaluate('void (globalThis.loser = contexts[0].getExtension("WEBGL_lose_context")).loseContext()');
  await expect.poll(drawnBy).toBe("cpu");
  expect(await figure.locator(".renderer .notice").textContent()).toMatch(/context was lost.*CPU/);
  expect(await read(figure, "max-error")).toBe(twin.maxError);
  await page.evaluate("loser.restoreContext()");
  await expect.poll(drawnBy).not.toBe("cpu");
  expect(Math.abs((await read(figure, "max-error")) - twin.maxError)).toBeLessThan(0.01);
});

test("rect says that it cannot draw sloped shapes, and draws a layer that has none", async () => {
  await choose("Method", "rect");
  expect(await alert()).toMatch(/rect draws only axis-aligned rectangles.*sloped/);
  await choose("Layer", "2/0");
  expect(await figure.getByRole("alert").count()).toBe(0);
  expect(await read(figure, "max-error")).toBeLessThan(0.01);
  await choose("Method", "exact");
});

test("the reader chooses an expression, a pixel, a stamp and a cell, whose name stays text", async () => {
  await choose("Layer", "Expression…");
  await enter("Expression", "2/0 -");
  await choose("Method", "quad");
  expect([await figure.getByRole("alert").count(), await figure.locator(".outdated").count()]).toEqual([1, 1]);
  await enter("Expression", "2/0 - 1/0");
  await enter("Pixel", "50");
  expect(await alert()).toMatch(/not a length/);
  await enter("Pixel", "50nm");
  await enter("Stamp X", "2");
  expect(await alert()).toMatch(/Choose X from 0 to 1/);
  await enter("Stamp X", "1");
  expect(await read(figure, "command")).toContain("--layer '2/0 - 1/0' --pixel 50nm --window 25.6,0,30.05,20 ");
  await choose("Cell", MARKUP);
  expect(await read(figure, "command")).toContain(`--cell '${MARKUP}' --layer 7/0 --pixel 50nm`);
  expect(await figure.locator("img").count()).toBe(0);
});

test.each([
  ["damaged.gds", CHIP.subarray(0, 150), /damaged\.gds: .*truncated/],
  ["cycle.gds", library([cell("A", reference("B")), cell("B", reference("A"))]), /contains itself/],
  ["missing.gds", library([cell("TOP", square(900, 3), reference("GONE"))]), /does not define: "GONE"/],
])("%s gets a message, and leaves the last file open", async (name, bytes, message) => {
  await dropFile(page, name, bytes);
  expect(await alert()).toMatch(message);
  expect(await figure.locator(".picker-name").textContent()).toBe("my chip.gds");
});

test("a file opens without its missing cells when the reader asks", async () => {
  const offer = figure.getByRole("button", {name: "Open it without the missing cells"});
  expect(await alert()).not.toContain("--");
  await offer.click();
  await settle(page);
  expect(await offer.count()).toBe(0);
  expect(await read(figure, "command")).toMatch(/missing\.gds --layer 3\/0 .*--allow-missing-cells/);
  expect(await figure.locator(".notice-warning").textContent()).toContain("GONE");
});

test("a stamp past the limit is refused, and a smaller pixel then works", async () => {
  const dots = reference("DOT", [0, 0, 128000, 0, 0, 128000], {counts: [32000, 32000]});
  await dropFile(page, "dense.gds", library([cell("DOT", square(2)), cell("TOP", dots)]));
  expect(await alert()).toMatch(/the limit is .* smaller pixel/);
  await enter("Pixel", "0.05nm");
  expect(await figure.getByRole("alert").count()).toBe(0);
  expect(await read(figure, "shapes")).toBeGreaterThan(100);
});

test("opening can be cancelled, which also leaves the last file open", async () => {
  await figure.evaluate((element) => {
    const press = (label) => [...element.querySelectorAll("button")].find((b) => b.textContent === label).click();
    press("mixed");
    press("Cancel");
  });
  await settle(page);
  expect(await figure.locator(".picker-status").textContent()).toBe("Cancelled.");
  expect(await figure.locator(".picker-name").textContent()).toBe("dense.gds");
  expect(await problems()).toEqual([]);
});

test("without float blending, a notice names the extension and the CPU stands in", async () => {
  const init = () => {
    const {getExtension} = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getExtension = function (name) {
      return name === "EXT_float_blend" ? null : getExtension.call(this, name);
    };
  };
  const lacking = await openPage("/", {layout, init});
  const shown = await showFigure(lacking.page, "live-stamp");
  expect(await drawnBy(shown)).toBe("cpu");
  expect(await shown.locator(".renderer .notice").textContent()).toContain("EXT_float_blend");
  expect(await read(shown, "max-error")).toBe(twin.maxError);
  expect(await lacking.problems()).toEqual([]);
});
