// The tests share one page, and each goes on from where the last one stopped.
import {decode, encode} from "fast-png";
import type {Page} from "playwright-core";
import {beforeAll, describe, expect, test} from "vitest";
import {compare} from "../../src/lib/fidelity/compare.js";
import {openSource, readLayout, render} from "../../src/lib/index.js";
import {stampAt} from "../../src/lib/layout/grid.js";
import {encodeNpy} from "../../src/lib/output/npy.js";
import {methodNames} from "../../src/lib/raster/methods/index.js";
import {boundary, cell, library, square} from "../layout/gds-file.js";
import {sum} from "../reference.js";
import {axeViolations, dropFile} from "./figures.js";
import {openPage, settle} from "./harness.js";
import {driver, watchWorkers} from "./workbench-driver.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const box = (layer, x0, y0, x1, y1) => boundary([x0, y0, x1, y0, x1, y1, x0, y1], layer);
/** Layer 1 is 60×40 pixels: a triangle, and two boxes that overlap. Layer 2 is axis-aligned. Layer 3 spans 2×2 stamps. */
const CHIP = library([
  cell(
    "TOP",
    boundary([0, 0, 6000, 930, 1830, 4000]),
    box(1, 4025, 2550, 5450, 3800),
    box(1, 5030, 3010, 5900, 3950),
    box(2, 0, 0, 3025, 2050),
    box(2, 3500, 500, 5000, 3000),
    square(1000, 3),
    boundary([51300, 205000, 53000, 205330, 51700, 206500], 3),
  ),
  cell(MARKUP, square(1325, 7)),
]);

function shapesOf(layer, column = 0, row = 0) {
  const source = openSource(readLayout(CHIP), {cell: "TOP", layer});
  return source.query(stampAt(source.grid(0.1), column, row));
}
const shapes = shapesOf("1/0");
const exact = render(shapes, {float: true});
const masked = render(shapes, {method: "trap-mask", float: true});
const level = ({width, height, values}, x, y) => 64 * values[(height - 1 - y) * width + x];
const rank = (map) =>
  Array.from(exact.values, (_, i) => [i % 60, 39 - Math.floor(i / 60)])
    .map(([x, y]) => ({x, y, error: level(map, x, y) - level(exact, x, y)}))
    .sort((a, b) => Math.abs(b.error) - Math.abs(a.error));
const grey = (value) => Array(3).fill(expect.closeTo((value * 255) / 64, -0.3));

const viewport = {width: 1300, height: 800};
let page: Page;
let problems: () => Promise<string[]>;
let bench: ReturnType<typeof driver>;
beforeAll(async () => {
  const link = "#v=1&file=chip.gds&cell=TOP&layer=1/0&pixel=0.1&stamp=0,0&method=trap-mask&show=&at=all";
  const options = {init: watchWorkers, deviceScaleFactor: 1.5, viewport};
  ({page, problems} = await openPage(`/pages/workbench${link}`, options));
  bench = driver(page);
});

const alert = () => page.getByRole("alert").textContent();
async function follow(fields) {
  const link = `#v=1&file=chip.gds&cell=TOP&layer=1/0&pixel=0.1&stamp=0,0&${fields}`;
  await page.evaluate((hash) => location.assign(hash), link);
  await settle(page);
  await bench.pane().locator("canvas").focus();
}

describe("opening", () => {
  test("a link to a file waits for it, and then shows what it names", async () => {
    expect(await page.locator(".bench-messages").textContent()).toContain("This link shows chip.gds");
    await dropFile(page, "chip.gds", CHIP);
    expect(await page.locator(".bench-messages").innerText()).toBe("");
    expect(await bench.titles()).toEqual(["trap-mask 256×256"]);
    expect((await bench.camera()).slice(0, 2)).toEqual([30, 20]);
    const expected = compare(masked, exact);
    expect(await bench.read("max-error")).toBe(expected.maxError);
    expect(await bench.read("minor-share")).toBe(expected.minorShare);
    expect(await page.locator(".renderer").getAttribute("data-renderer")).not.toBe("cpu");
  });

  test("it fills the window, at the screen's density", async () => {
    expect(await page.locator(".bench").boundingBox()).toEqual({x: 0, y: 0, ...viewport});
    for (const canvas of await page.locator(".bench canvas:visible").all()) {
      expect(await canvas.evaluate(({width, clientWidth}) => width / clientWidth)).toBeCloseTo(1.5, 2);
    }
  });

  test("a bad file leaves the last one open", async () => {
    await dropFile(page, "torn.gds", CHIP.subarray(0, 301));
    expect(await alert()).toMatch(/torn\.gds: .*byte/);
    await bench.click(20.5, 10.5);
    expect(await page.locator(".picker-name").textContent()).toBe("chip.gds");
    expect(await bench.read("explained-exact")).toBe(64);
    await bench.push("Dismiss");
    expect(await page.getByRole("alert").count()).toBe(0);
  });

  test("the same file again opens at the same place", async () => {
    await bench.press("+");
    const camera = await bench.camera();
    await dropFile(page, "chip.gds", CHIP);
    expect([await bench.camera(), await bench.read("explained")]).toEqual([camera, "Pixel 20, 10: interior"]);
  });

  test("a cell's name stays text, in the page and through a link", async () => {
    await bench.choose("Cell", MARKUP);
    expect(await page.locator(".bench img").count()).toBe(0);
    await expect.poll(() => bench.link().get("cell")).toBe(MARKUP);
    // Another cell keeps the pixel's size.
    expect(sum((await bench.savedStamp()).data)).toBeCloseTo(13.25 ** 2, 1);
  });
});

describe("looking", () => {
  test("the cursor reads coordinates, both shades and the debug value", async () => {
    await follow("method=trap-table&method.table=16&show=&at=all");
    // The first box's corner leaves three quarters of this pixel across, and half of it up.
    await bench.hover(40.5, 25.5);
    expect(await bench.read("pixel")).toBe("40, 25");
    const [x, y] = (await bench.read("position")).split(",").map(Number);
    expect([x, y]).toEqual([expect.closeTo(4.05, 1), expect.closeTo(2.55, 1)]);
    expect([await bench.read("shade"), await bench.read("reference-shade")]).toEqual([24, 24]);
    expect(await bench.read("debug")).toBe("lower left corner, case 3 of 12");
    await bench.hover(20.5, 3.5);
    const twin = render(shapes, {method: "trap-table", table: 16, float: true});
    expect(await bench.read("shade")).toBeCloseTo(level(twin, 20, 3), 3);
    expect(await bench.read("reference-shade")).toBe(level(exact, 20, 3));
  });

  test("verify stains minor errors dark red and major ones bright red, and nothing else", async () => {
    await follow("method=trap-mask&method.table=16&show=&at=30,20,8");
    const coarse = render(shapes, {method: "trap-mask", table: 16, float: true});
    const ranked = rank(coarse);
    const samples = [
      ranked[0],
      ranked.find(({error}) => Math.abs(error) < 0.9),
      ranked.find(({error}) => Math.abs(error) < 0.4),
    ];
    expect(samples.map(({error}) => Math.ceil(Math.min(Math.abs(error) * 2, 3)))).toEqual([3, 2, 1]);
    const points = samples.map(({x, y}) => [x + 0.5, y + 0.5]);
    const plain = samples.map(({x, y}) => grey(level(coarse, x, y)));
    expect(await bench.colors(points)).toEqual(plain);
    await bench.push("Verify");
    expect(await bench.colors(points)).toEqual([[255, 42, 31], [165, 29, 29], plain[2]]);
    await bench.press("x");
    expect(await bench.colors(points)).toEqual(plain);
  });

  test("outlines and the grid lie on the edges of shapes and pixels", async () => {
    await follow("method=trap-mask&show=&at=42,27,64");
    const [onEdge, onBorder] = [
      [40.25, 27.5],
      [43.004, 27.5],
    ];
    expect(await bench.colors([onEdge, onBorder])).toEqual([grey(48), grey(64)]);
    await bench.press("o", "g");
    const [edge, border] = await bench.colors([onEdge, onBorder]);
    expect(edge).toEqual([61, 139, 240]);
    expect(border[0]).toBeLessThan(230);
    await bench.press("o", "g");
  });

  test("pan and zoom reach single micropixels, and rasterize nothing", async () => {
    await bench.press("0", "m");
    expect(await bench.read("hint")).toBe("Zoom in to see the micropixels.");
    await bench.hover(40.5, 27.5);
    const [gl, {draw, shapesAt}] = [await bench.gl(), await bench.calls()];
    const [, , whole] = await bench.camera();
    for (let i = 0; i < 4; i++) await page.mouse.wheel(0, -2000);
    await expect.poll(async () => (await bench.camera())[2]).toBe(512);
    expect(whole).toBeLessThan(12);
    await bench.hover(40.5, 27.5);
    const [x, y] = await bench.camera();
    const {x: left, y: top} = await bench.pane().boundingBox();
    await page.mouse.move(left + 300, top + 200);
    await page.mouse.down();
    await page.mouse.move(left + 172, top + 264, {steps: 4});
    await page.mouse.up();
    await settle(page);
    expect(await bench.camera()).toEqual([expect.closeTo(x + 0.25, 2), expect.closeTo(y + 0.125, 2), 512]);
    await bench.press("-", "ArrowUp", "ArrowDown");
    expect((await bench.camera())[2]).toBe(256);
    expect(await bench.gl()).toEqual(gl);
    expect(await bench.calls()).toMatchObject({draw, shapesAt});
  });

  test("micropixels are those that lie inside the shape, and area methods have none", async () => {
    await follow("method=trap-mask&show=micropixels&at=40.5,25.5,256");
    const centres = Array.from({length: 64}, (_, i) => [40 + ((i % 8) + 0.5) / 8, 25 + ((i >> 3) + 0.5) / 8]);
    const lit = (await bench.colors(centres)).map(([red]) => red > 0);
    expect(lit).toEqual(centres.map(([x, y]) => x > 40.25 && y > 25.5));
    await bench.check("Show quad");
    expect(await bench.button("Micropixels").isDisabled()).toBe(true);
    expect(await bench.colors([centres[0]])).toEqual([grey(24)]);
  });

  test("side by side, the swipe and the error map show both methods and their difference", async () => {
    await follow("method=quad&method.merge=0&show=&at=52,32,20");
    await bench.check("Make quad-table the reference");
    const reference = render(shapes, {method: "quad-table", float: true});
    const corner = [[40.5, 25.5]];
    expect(level(reference, 40, 25)).toBeCloseTo(16, 1);
    await bench.pane().locator("canvas").focus();
    await bench.press("2", "ArrowLeft", "ArrowLeft", "ArrowLeft");
    expect(await bench.titles()).toEqual(["quad unmerged", "Reference: quad-table 256×256"]);
    expect(await bench.camera(1)).toEqual(await bench.camera(0));
    expect([await bench.colors(corner, 0), await bench.colors(corner, 1)]).toEqual([[grey(24)], [grey(16)]]);

    await bench.check("Swipe");
    expect(await bench.colors(corner)).toEqual([grey(24)]);
    const divider = page.getByRole("slider", {name: "Divider"});
    await divider.hover();
    await page.mouse.down();
    await page.mouse.move((await bench.pane().boundingBox()).x + 70, 300, {steps: 2});
    await page.mouse.up();
    await settle(page);
    expect(await divider.getAttribute("aria-valuenow")).toBe("10");
    expect(await bench.colors(corner)).toEqual([grey(16)]);
    await divider.press("Shift+ArrowRight");
    expect(await divider.getAttribute("aria-valuenow")).toBe("20");

    await bench.press("4");
    expect(await bench.read("range")).toBe(100);
    await bench.choose("Range", "±4");
    expect(await page.locator(".bench-legend").innerText()).toMatch(/−4 too dark\s*\+4 too bright/);
    expect(await bench.colors([...corner, [45.5, 30.5]])).toEqual([
      [227, 207, 79],
      [44, 44, 44],
    ]);
    await bench.press("v", "]");
    expect(await bench.titles()).toEqual(["quad-table 256×256 − quad unmerged"]);
    expect(await bench.colors(corner)).toEqual([[53, 195, 224]]);
  });
});

describe("asking why", () => {
  test("a click selects, again takes the next, I gives details and H hides the others", async () => {
    await follow("method=trap-mask&show=&at=all");
    await bench.click(52.5, 34.5);
    expect(await bench.read("selected")).toBe("14.25 × 12.5");
    await bench.click(53.5, 36.5);
    expect(await bench.read("selected")).toBe("8.7 × 9.4");
    await bench.press("i");
    expect(await bench.read("primitive-area")).toBeCloseTo(8.7 * 9.4, 4);
    expect(await page.getByRole("row", {name: "Lower left"}).innerText()).toMatch(
      /50\.3000\s30\.1000\s5\.0300\s3\.0100/,
    );
    await bench.press("h");
    expect((await bench.titles())[0]).toMatch(/primitive \d+ alone/);
    expect((await bench.save("Save .npy")).name).toMatch(
      /^chip-TOP-1_0-100_nm-stamp_0_0-primitive_\d+_alone-trap-mask/,
    );
    await bench.hover(45.5, 30.5);
    expect([await bench.read("shade"), await bench.read("reference-shade")]).toEqual([0, 0]);
    await bench.hover(50.5, 34.5);
    expect(await bench.read("shade")).toBe(Math.round(0.7 * 64));
    await bench.press("h");
    expect(await bench.read("shade")).toBe(64);
    await bench.press("Escape");
    expect(await bench.read("selected")).toBe("–");
  });

  test("N walks through the worst pixels, and each is explained by its masks", async () => {
    await bench.push("Explain this pixel");
    await bench.press("n", "n", "n", "Shift+N");
    const {x, y, error} = rank(masked)[1];
    expect(await bench.camera()).toEqual([x + 0.5, y + 0.5, 48]);
    expect(await bench.read("rank")).toMatch(/^2 of /);
    expect(await bench.read("explained")).toMatch(`Pixel ${x}, ${y}`);
    expect(await bench.read("explained-error")).toBe(error);
    const areas = await page.locator("[data-exact]").evaluateAll((parts) => parts.map((p) => Number(p.dataset.exact)));
    expect(sum(areas)).toBeGreaterThan(level(exact, x, y) - 1e-3);
    await follow("method=trap-mask&pin=40,25&at=all");
    const masks = await page.locator(".bench-steps .mask-icon").evaluateAll((icons) => icons.map((i) => i.ariaLabel));
    expect(masks.map((label) => Number.parseInt(label, 10))).toEqual([48, 32, 24]);
  });

  test("the swipe's divider steps aside for the worst pixel", async () => {
    await follow("method=trap-mask&view=swipe&show=&at=all");
    await bench.press("n");
    const {x} = await page.getByRole("slider", {name: "Divider"}).boundingBox();
    const [column, row] = (await bench.read("pixel")).split(",").map(Number);
    expect(x).toBeGreaterThan((await bench.locate(column + 1, row)).onPage[0]);
  });

  test("E explains the pixel under the cursor, with its table lookup and the chapter on its error", async () => {
    const chapter = () => page.locator('[data-readout="cause"] a').evaluate(({pathname}) => pathname);
    await follow("method=trap-table&method.table=8&method.lookup=nearest&method.merge=0&at=all");
    await bench.hover(20.5, 3.5);
    await bench.press("e");
    expect(await page.locator(".bench-steps").innerText()).toMatch(/angle [\d.]+, distance [\d.]+/);
    expect(await chapter()).toBe("/pages/table-quantization");
    await bench.click(52.5, 34.5);
    expect([await bench.read("explained-level"), await bench.read("explained-exact")]).toEqual([128, 64]);
    expect(await chapter()).toBe("/pages/overlap");
  });
});

describe("methods", () => {
  test("parameters are live, stay with their method, and V freezes them as the reference", async () => {
    await follow("method=trap-table&method.table=8&at=all");
    await bench.press("v");
    expect(await bench.read("max-error")).toBe(0);
    await page.getByRole("slider", {name: "Table size"}).focus();
    await bench.press("ArrowRight", "ArrowRight");
    const [fine, coarse] = [32, 8].map((table) => render(shapes, {method: "trap-table", table, float: true}));
    expect(await bench.read("max-error")).toBeCloseTo(compare(fine, coarse).maxError, 3);
    expect(await bench.read("against")).toMatch("against trap-table 8×8");
    await bench.press("[", "]");
    expect(await bench.titles()).toEqual(["trap-table 32×32"]);
    expect(await bench.read("description")).toMatch("ImplicitTrapTexture");
  });

  test("the list says which cannot draw a stamp, and why", async () => {
    const works = await Promise.all(methodNames.map((name) => bench.read(`works-${name}`)));
    expect(methodNames.filter((_, i) => works[i] === "yes")).toEqual(methodNames.filter((name) => !/^rec/.test(name)));
    await bench.check("Show rect");
    expect(await bench.read("stand-in")).toMatch("draws only axis-aligned rectangles");
    expect([await bench.titles(), await bench.read("max-error")]).toEqual([["exact"], "–"]);
  });

  test("a stamp is timed with and without drawing, for as long as the settings hold", async () => {
    await bench.check("Show quad");
    const {draws} = await bench.gl();
    await bench.push("Time this");
    expect((await bench.gl()).draws - draws).toBeGreaterThanOrEqual(12);
    for (const key of ["time-quad", "transfer-quad"]) expect(await bench.read(key)).toBeGreaterThan(0);
    expect(await bench.read("time-clip")).toBe("");
    const time = await bench.read("time-quad");
    expect(`${(await bench.save("Download CSV")).bytes}`).toContain(`,true,${time},`);
    await bench.check("Round to whole grey levels");
    expect(await bench.read("time-quad")).toBe("");
  });

  test("a writer's levels round the method, tell every value, and go into the link", async () => {
    await follow("method=trap-mask&at=all&panel=pixel");
    const before = await bench.savedStamp();
    await bench.enter("Writer's levels", "16");
    const {data} = await bench.savedStamp();
    expect([data.constructor, data.reduce((a, b) => Math.max(a, b))]).toEqual([Uint8Array, 15]);
    await expect.poll(() => bench.link().get("levels")).toBe("16");
    expect(data.every((level, i) => Math.abs(level - before.data[i] * 15) <= 0.5)).toBe(true);
    await bench.press("n");
    expect(Math.abs(await bench.read("explained-error"))).toBeCloseTo(await bench.read("max-error"), 3);
    expect(await bench.read("reference-shade")).toBeCloseTo(await bench.read("explained-exact"), 3);
    expect(await bench.read("explained-exact")).toBeLessThanOrEqual(15);
    await bench.enter("Writer's levels", "");
    await expect.poll(() => bench.link().has("levels")).toBe(false);
  });

  test("R compiles the shaders again, to the same picture", async () => {
    const [{links}, error] = [await bench.gl(), await bench.read("max-error")];
    await bench.press("r");
    expect((await bench.gl()).links - links).toBeGreaterThanOrEqual(6);
    expect(await bench.read("max-error")).toBe(error);
  });

  test("an edited shader changes the errors, and a bad one keeps the last good picture", async () => {
    await follow("method=exact&show=&at=all&panel=shader");
    const editor = page.getByRole("textbox", {name: "Fragment shader"});
    const own = await editor.inputValue();
    const edit = async (last, before = "") => {
      await editor.fill(own.replace(/void main[\s\S]*/, (main) => before + main.replace(/colour = .*/, last)));
      await bench.press("Control+Enter");
    };
    expect(await bench.read("max-error")).toBeLessThan(0.01);
    await edit("colour = vec4(0.75 * sum);");
    expect(await bench.read("max-error")).toBeCloseTo(16, 2);
    const failures = [
      ["colour = vec4(missing);", "", /ERROR: 0:\d+: 'missing'/],
      ["colour = vec4(gain);", "uniform float gain;\n", /Nothing sets the uniform gain/],
      ["colour = vec4(intBitsToFloat(0x7fc00000 + supersample));", "", /NaN/],
    ];
    for (const [last, before, log] of failures.toReversed()) {
      await edit(last, before);
      expect(await bench.read("log")).toMatch(log);
      expect([await bench.read("works-exact"), await bench.read("problem")]).toEqual([
        "no",
        expect.stringMatching(log),
      ]);
      expect([await bench.titles(), await bench.colors([[45.5, 30.5]])]).toEqual([["exact (edited)"], [grey(48)]]);
    }
    await page.locator(".editor-log button").first().click();
    expect(await editor.evaluate((e) => e.value.slice(e.selectionStart, e.selectionEnd))).toContain("missing");
    await bench.press("h", "v");
    expect(await bench.read("against")).toMatch(/against exact$/);
    await bench.push("Revert");
    expect(await bench.read("max-error")).toBeLessThan(0.01);
    expect(await bench.read("works-exact")).toBe("yes");
  });

  test("a dropped .npy or PNG is judged as the method recorded", async () => {
    await follow("method=exact&at=all&panel=pixel");
    await dropFile(
      page,
      "red.png",
      encode({width: 60, height: 40, channels: 3, data: new Uint8Array(7200).fill(9, 0, 1)}),
    );
    expect([await alert(), await bench.titles()]).toEqual([expect.stringMatching(/red\.png.*colour/), ["exact"]]);
    const values = exact.values.with(9 * 60 + 45, 61 / 64);
    await dropFile(page, "theirs.npy", encodeNpy({...exact, values}));
    expect([await bench.titles(), await bench.read("max-error")]).toEqual([["recorded"], 3]);
    await bench.press("n");
    expect(await bench.read("pixel")).toBe("45, 30");
    await dropFile(page, "small.png", encode({width: 2, height: 2, channels: 1, data: new Uint8Array(4)}));
    expect(await alert()).toMatch("small.png: The recording is 2 wide and 2 high");
    expect(await bench.read("max-error")).toBe(3);
    const data = Uint8Array.from(exact.values, (value) => Math.round(value * 100));
    await dropFile(page, "percent.png", encode({width: 60, height: 40, channels: 1, data}));
    expect(await alert()).toMatch("Full pixel");
    await bench.enter("Full pixel", "100");
    expect(await bench.read("max-error")).toBeCloseTo(0.32, 1);
  });
});

describe("the layout", () => {
  test("expressions, tone, mirror and magnification shape the mask that is saved", async () => {
    await follow("method=exact&at=all");
    await bench.choose("Layer", "2/0");
    const area = 30.25 * 20.5 + 15 * 25;
    await bench.check("Invert tone");
    expect(sum((await bench.savedStamp()).data)).toBeCloseTo(50 * 30 - area, 2);
    await bench.choose("Mirror", "left to right");
    await bench.enter("Magnify", "2");
    const {shape, data} = await bench.savedStamp();
    expect([shape, sum(data)]).toEqual([[60, 100], expect.closeTo(4 * (50 * 30 - area), 1)]);
    expect([data[0], data[99]]).toEqual([0, 1]);
    await bench.enter("Go to", "3.51, 0.52");
    expect(await bench.read("explained")).toMatch("Pixel 29, 10");
    await bench.choose("Layer", "Expression…");
    await bench.enter("Expression", "2/0 - 1/0 &");
    expect(await alert()).toMatch("layer expression");
    await bench.enter("Expression", "2/0 ^ 2/0");
    expect(sum((await bench.savedStamp()).data)).toBeCloseTo(60 * 100, 1);
  });

  test("the overview finds each stamp's worst error, and X, Y or a click goes there", async () => {
    await follow("method=quad&at=all");
    await bench.choose("Layer", "3/0");
    const far = shapesOf("3/0", 1, 1);
    const {maxError, worst} = compare(render(far, {method: "quad", float: true}), render(far, {float: true}));
    await expect.poll(() => bench.read("survey")).toBe(`4 of 4 stamps, worst ${maxError.toFixed(3)}`);
    await bench.push("Worst stamp");
    expect(await bench.read("explained")).toMatch(`Pixel ${worst.x}, ${worst.y}`);
    expect(await bench.read("max-error")).toBeCloseTo(maxError, 3);
    await bench.enter("Stamp Y", "0");
    expect(await bench.read("against")).toMatch(/^0 primitives/);
    await bench.enter("Stamp X", "2");
    expect(await alert()).toMatch("Choose X from 0 to 1");
    const map = page.locator(".bench-map canvas");
    await map.click();
    await settle(page);
    expect(await bench.read("survey")).toBe("Stamp 0, 0: worst error 0.000");
    expect(await bench.read("against")).toMatch(/^1 primitive,/);
    await bench.press("ArrowRight", "ArrowUp");
    await expect.poll(() => bench.link().get("stamp")).toBe("1,1");
  });

  test("the view is saved as a PNG of what is on the screen", async () => {
    await follow("method=trap-mask&show=&at=40.5,25.5,64");
    const {name, bytes} = await bench.save("Save PNG");
    const {width, height, channels, data} = decode(bytes);
    const pane = await bench
      .pane()
      .locator("canvas")
      .evaluate(({width, height}) => ({width, height}));
    expect([name, width, height > pane.height]).toEqual([
      expect.stringMatching(/^chip-.+-1_0-100_nm-stamp_0_0-trap-mask\.png$/),
      pane.width,
      true,
    ]);
    const middle = channels * ((pane.height >> 1) * width + (width >> 1));
    expect([...data.slice(middle, middle + 3)]).toEqual(grey(24));
  });

  test("switching method 200 times, and file twice, leaks nothing", async () => {
    await follow("method=exact&at=all&survey=0");
    await bench.choose("Layer", "2/0");
    // A small window is quicker to paint.
    await page.setViewportSize({width: 320, height: 100});
    // From within the page, which is several times quicker than sending each key.
    const switchMethod = (times) =>
      page.evaluate(async (times) => {
        for (let i = 0; i < times; i++) {
          document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "]", bubbles: true}));
          do await new Promise((resolve) => setTimeout(resolve, 2));
          while (document.querySelector(".working"));
        }
      }, times);
    await switchMethod(methodNames.length);
    const before = await bench.gl();
    await switchMethod(200);
    for (let i = 0; i < 2; i++) await dropFile(page, "chip.gds", i % 2 ? CHIP : library([cell("A", square(900))]));
    const after = await bench.gl();
    expect(after.draws - before.draws).toBeGreaterThan(400);
    expect(after.live).toEqual(before.live);
    // The layout's, the engine's and the overview's.
    await expect.poll(() => page.workers().length).toBe(3);
    await page.setViewportSize(viewport);
  });
});

describe("links and access", () => {
  test("a link with faults names them, and opens as far as it can", async () => {
    await follow("method=trap-table&method.table=3&view=cube&at=10,10,20");
    expect(await page.locator(".bench-messages").innerText()).toMatch(/table must be.*\n[\s\S]*view, "cube"/);
    expect(await bench.camera()).toEqual([10, 10, 20]);
  });

  test("the keyboard alone reaches a pixel, and axe finds nothing serious in light or dark", async () => {
    await follow("method=trap-mask&method.supersample=2&show=grid&view=swipe&at=38.5,25.5,64");
    await bench.button("Pause").or(bench.button("Worst stamp")).first().focus();
    await bench.press("Tab", "ArrowRight", "ArrowRight", "Enter");
    expect([await bench.read("explained"), await bench.read("selected")]).toEqual([
      "Pixel 40, 25: corner",
      "14.25 × 12.5",
    ]);
    expect(await axeViolations(page)).toEqual([]);
    await page.emulateMedia({colorScheme: "dark"});
    await bench.press("s");
    expect(await axeViolations(page)).toEqual([]);
  });

  test("the address brings back the view and the settings", async () => {
    await bench.press("i", "v", "[", "[", "[", "[", "h", "o");
    await expect.poll(() => bench.link().get("show")).toBe("grid,outlines");
    const snapshot = () =>
      Promise.all([page.url(), bench.titles(), bench.camera(), bench.read("primitive"), bench.read("mean-error")]);
    const before = await snapshot();
    expect(before[1][0]).toMatch(/^trap-table.*alone$/);
    await page.reload();
    await page.getByText("Kept in this browser").waitFor();
    await settle(page);
    expect(await snapshot()).toEqual(before);
  });

  test("drawing that never ends can be cancelled, and the next method draws", async () => {
    await bench.engine().evaluate(() => {
      WebGL2RenderingContext.prototype.drawArrays = () => {
        for (;;);
      };
    });
    await page.getByLabel("Show clip").click();
    await bench.button("Cancel").click();
    expect(await page.locator(".bench-viewer").getAttribute("class")).toContain("stale");
    await bench.check("Show quad");
    expect((await bench.titles())[0]).toMatch(/^quad, /);
    expect(await page.locator(".bench-viewer").getAttribute("class")).not.toContain("stale");
  });

  test("a lost context leaves the CPU model drawing, and says so", async () => {
    await bench.engine().evaluate(() => {
      WebGL2RenderingContext.prototype.drawArrays = function () {
        this.getExtension("WEBGL_lose_context")?.loseContext();
      };
    });
    await follow("method=quad&at=all&survey=0");
    expect(await page.locator(".renderer").textContent()).toMatch("context was lost");
    expect(await bench.read("max-error")).toBe(compare(render(shapes, {method: "quad", float: true}), exact).maxError);
  });

  test("a pattern opens, and nothing has gone wrong on the way", async () => {
    await bench.push("stress");
    await expect.poll(() => bench.link().get("pattern")).toBe("stress");
    expect(await bench.read("max-error")).toBeGreaterThan(1);
    expect(await problems()).toEqual([]);
  });
});
