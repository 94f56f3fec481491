import {decode, encode} from "fast-png";
import {describe, expect, test} from "vitest";
import {difference, differingBytes, VIEW} from "../../src/lib/chapters/lenticular/picture.js";
import {renderPair, SHOT} from "../../src/lib/chapters/lenticular/render/geometry.js";
import {renderOnCpu} from "../../src/lib/chapters/lenticular/render/render-cpu.js";
import {synthesize} from "../../src/lib/chapters/lenticular/synthesis/architectures.js";
import {cardScene} from "../lenticular/pairs.js";
import {download, drag, dropFile, read, showFigure} from "./figures.js";
import {openModule, openPage, settle} from "./harness.js";

describe("the GPU", async () => {
  const {call, problems} = await openModule(new URL("./lenticular-module.ts", import.meta.url));

  test("gives the CPU's panel, byte for byte", async () => {
    for (let seed = 0; seed < 24; seed++) expect(await call("panelDifference", seed), `seed ${seed}`).toBe(0);
    // The largest products: the last column and the last row, with the most views and bits.
    const largest = {bits: 20, lens: {slant: 0.001, pitch: 2.003, views: 32, offset: -0.01}};
    expect(await call("panelDifference", 1, {width: VIEW.width, height: 2}, largest)).toBe(0);
    expect(await call("panelDifference", 2, {width: 2, height: VIEW.height}, largest)).toBe(0);
    expect(await problems()).toEqual([]);
  });

  test.each([
    [{}, 0],
    [{turn: 200, baseline: 0.6}, 1],
  ])("draws the CPU's scene: %o from place %i", async (change, place) => {
    const {mean, colour, depth} = await call("sceneDifference", change, place);
    expect(mean).toBeLessThan(1);
    expect(colour).toBeLessThan(0.005);
    expect(depth).toBeLessThan(0.001);
  });
});

describe("the page", async () => {
  const {page, problems} = await openPage("/pages/lenticular");
  const readAll = (figure, ...names) => Promise.all(names.map((name) => read(figure, name)));
  const picture = (figure) =>
    figure
      .locator("canvas")
      .first()
      .evaluate((canvas) => canvas.toDataURL());
  async function slide(figure, name, value) {
    await figure.getByRole("slider", {name}).fill(value);
    await settle(page);
  }

  test("shows other views as the head moves, and the wrong depth at the seam", async () => {
    const figure = await showFigure(page, "eye");
    const before = await picture(figure);
    expect(await readAll(figure, "left", "right", "depth")).toEqual([6, 2, "as it should be"]);
    await drag(figure, "head", [4, 0.9]);
    expect(await readAll(figure, "left", "right", "depth")).toEqual([2, 7, "inside out"]);
    expect(await picture(figure)).not.toBe(before);
  });

  test("maps the sub-pixels for any lens, as the CPU does", async () => {
    const figure = await showFigure(page, "subpixels");
    expect(await readAll(figure, "row", "differing")).toEqual(["0 2 4 6 8 1 3 5 7", 0]);
    await slide(figure, "Pitch, X", "3");
    expect(await readAll(figure, "row", "differing")).toEqual(["0 3 6 0 3 6 0 3 6", 0]);
    await drag(figure, "zoom", [0, 1024]);
    expect((await figure.locator("svg text").allTextContents()).slice(0, 6).join("")).toBe("076431");
  });

  test("has nine equal views without disparity", async () => {
    const figure = await showFigure(page, "views");
    expect(await read(figure, "distinct")).toBe(9);
    await slide(figure, "Camera gap", "0");
    expect(await readAll(figure, "distinct", "holes")).toEqual([1, 0]);
  });

  test("exports the panel of a dropped pair, and keeps it when one of another size is refused", async () => {
    const figure = page.locator("#own-pair");
    const {pair} = cardScene(VIEW.width, VIEW.height, {wall: 8, card: 24});
    const map = {...VIEW, channels: 1, depth: 16, data: Uint16Array.from(pair.disparity.codes, (c) => 2048 + 4096 * c)};
    await dropFile(page, "disparity.png", encode(map));
    await dropFile(page, "left.png", encode({...pair.left, channels: 3}));
    expect(await figure.locator(".notice").textContent()).toBe("Still needed: the right view.");
    await dropFile(page, "right.png", encode({...pair.right, channels: 3}));
    expect(await figure.getByLabel("Values per pixel").inputValue()).toBe("256");
    expect(await figure.locator(".notice").count()).toBe(0);

    await dropFile(page, "<b>right.png", encode({width: 2, height: 1, channels: 1, data: new Uint8Array(2)}));
    expect(await figure.getByRole("alert").textContent()).toMatch(/same size.*427×342, the right view 2×1/);
    await dropFile(page, "<b>right.png", "no picture");
    expect(await figure.getByRole("alert").textContent()).toMatch(/^"<b>right.png" is damaged/);
    expect(await figure.getByLabel("Values per pixel").isVisible()).toBe(false);
    expect(await figure.locator(".outdated canvas").count()).toBe(2);

    const {width, height, data} = decode((await download(figure, "PNG")).bytes);
    expect([width, height, differingBytes(data, synthesize(pair).panel.data)]).toEqual([1280, 1024, 0]);
  });

  test("goes back to the scene, and exports it as it is posed", async () => {
    const figure = page.locator("#own-pair");
    await figure.getByRole("button", {name: "Back to the scene"}).click();
    await slide(figure, "Turn", "80");
    expect(await figure.locator(".notice, .outdated").count()).toBe(0);
    const posed = renderPair(renderOnCpu, {...SHOT, turn: 80});
    expect(differingBytes(decode((await download(figure, "PNG")).bytes).data, synthesize(posed).panel.data)).toBe(0);

    const engine = await showFigure(page, "engine");
    await slide(engine, "Turn", "80");
    const {name, bytes} = await download(engine, "Left");
    expect(name).toBe("scene.left.png");
    expect(difference(decode(bytes), posed.left).mean).toBeLessThan(1);
    expect(await problems()).toEqual([]);
  });
});
