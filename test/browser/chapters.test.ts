// Drags the figures of the chapters on error mechanisms, and holds their numbers to closed forms.
import {afterAll, beforeAll, describe, expect, test} from "vitest";
import {drag, read, showFigure} from "./figures.js";
import {openPage, settle} from "./harness.js";

/** Opens a chapter for the tests of a block. Gives a function that drags a handle, and returns the figure's readouts. */
function chapter(name, main) {
  let opened: Awaited<ReturnType<typeof openPage>>;
  beforeAll(async () => {
    opened = await openPage(`/pages/${name}`, {viewport: {width: 1360, height: 760}});
  });
  afterAll(async () => {
    expect(await opened.problems()).toEqual([]);
    await opened.page.close();
  });
  test("has something to drag on its first screen, real source, a chart and advice", async () => {
    const {page} = opened;
    expect((await page.locator(`#${main} .handle`).boundingBox()).y).toBeLessThan(700);
    expect(await page.locator(".source").count()).toBeGreaterThan(0);
    expect(await page.getByRole("button", {name: "Download CSV"}).count()).toBeGreaterThan(0);
    expect(await page.locator("h2").last().textContent()).toBe("What to choose");
    expect((await page.locator("main :is(p, li)").allInnerTexts()).join()).not.toMatch(/NaN|undefined|Infinity/);
  });
  const move = async (id, {choose, ...handles}) => {
    const figure = await showFigure(opened.page, id);
    if (choose) await figure.getByRole("radio", {name: choose, exact: true}).check();
    for (const [handle, to] of Object.entries(handles)) await drag(figure, handle, to);
    await settle(opened.page);
    const names = await figure.locator("[data-readout]").evaluateAll((all) => all.map((e) => e.dataset.readout));
    return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await read(figure, name)])));
  };
  const shown = (id, readout) => opened.page.locator(`#${id} [data-readout="${readout}"]`).textContent();
  return Object.assign(move, {shown});
}

const near = (value, digits = 3) => expect.closeTo(value, digits);

describe("masks", () => {
  const move = chapter("masks", "edge");
  test("a half-grey pixel prints its edge in its middle", async () => {
    const {drawn, level, printed} = await move("edge", {edge: [5.5, 4.45]});
    expect(level).toBe(Math.round(64 * (drawn - 5)));
    expect([drawn, printed]).toEqual([near(5.5, 1), near(drawn, 1)]);
  });
  test("a mirror passes the part of its beam that meets the opening", async () => {
    expect(await move("mirror", {beam: [6, 0.75]})).toEqual({level: 16});
  });
  test("the pipeline's light is the trapezoids' area", async () => {
    const stages = await move("pipeline", {corner: [3.25, 2.5]});
    expect([stages["stage-3"], stages["stage-4"]]).toEqual(["4.000 pixels of light", "10.000 pixels of light"]);
  });
});

describe("area-sampling", () => {
  const move = chapter("area-sampling", "slope");
  test("an edge at 45° cuts off a triangle, which the ramp overrates", async () => {
    const numbers = await move("slope", {edge: [-0.25, -0.25]});
    // The distance is taken as it is shown: −0.35.
    expect(numbers).toMatchObject({exact: near(64 * (Math.SQRT1_2 - 0.35) ** 2), level: near(64 * (0.5 - 0.35), 2)});
  });
  test("an implicit line gives the distance", async () => {
    expect(await move("lines", {point: [6, 1]})).toMatchObject({bottom: near(-0.625), inside: "outside"});
  });
  test("clipping leaves the band between bottom and top", async () => {
    const steps = await move("clipping", {low: [0, 0.25], high: [1, 0.75]});
    expect(Object.values(steps)).toEqual([48, 32, 32 - 64 * 0.09375, 26].map((level) => near(level)));
  });
  test("trap-table mends quad-table's fault", async () => {
    expect((await move("fault", {corner: [3.75, 3.5]})).error).toBeLessThan(-1);
    expect((await move("fault", {choose: "trap-table"})).error).toBeCloseTo(0, 0);
  });
  test("twelve cases solve a corner that three do not", async () => {
    const numbers = await move("cases", {"lower-right": [1.75, 0], "lower-left": [1.125, 0]});
    // The upper left corner is solved first, and three cases miss the strip beyond the right side: ¼ by ¾.
    expect(numbers).toMatchObject({exact: near(30), "error-12": near(0), "error-3": near(64 * 0.25 * 0.75)});
  });
  test("a circle has the area πr², and its 16-gon less", async () => {
    const numbers = await move("circle", {rim: [5.875 + 3, 6.25]});
    expect(numbers).toMatchObject({area: near(9 * Math.PI), "polygon-light": near(72 * Math.sin(Math.PI / 8))});
  });
});

describe("table-quantization", () => {
  const move = chapter("table-quantization", "lookup");
  test("the table gives its nearest entry, or a line that is too high by 5/36", async () => {
    expect(await move("lookup", {x: [2.75, 0]})).toMatchObject({exact: near(4.2014), value: 5});
    expect((await move("lookup", {choose: "linear", x: [4.5, 0]})).error).toBeCloseTo(5 / 36, 9);
  });
  test("the picture's point stands for an edge", async () => {
    expect((await move("picture", {point: [0.5, 0]})).exact).toBeCloseTo(64 * (1 - (Math.SQRT1_2 - 0.35) ** 2), 2);
  });
  test("the obvious texture coordinate misses an entry", async () => {
    expect((await move("texel", {x: [1, 0]})).value).toBeCloseTo((5 / 9) * (8 / 7 - 0.5), 9);
    expect((await move("texel", {choose: "from centre to centre"})).error).toBeCloseTo(0, 9);
  });
  test("finer tables round as the function does", async () => {
    expect(await move("rounded", {x: [4.375, -0.3]})).toMatchObject({rounded: 11, values: "9, 11, 11, 11, 11, 11"});
  });
});

describe("overlap", () => {
  const move = chapter("overlap", "halves");
  test("only ORing and the union follow two halves", async () => {
    expect(await move("halves", {second: [0.375, 0.5]})).toEqual({add: 64, blend: 48, or: 40, union: 40});
  });
  test("a wire whose pieces overlap bulges when they are added", async () => {
    expect(await move("wire", {end: [2, 1.5]})).toMatchObject({add: 32, blend: 16, union: 0});
  });
  test("merging takes the overlap out of the area", async () => {
    expect(await move("merge", {diamond: [6, 5]})).toMatchObject({"area-apart": near(23), "area-merged": near(21)});
  });
  test("sixteen numbers, and a bitmap of ranks, keep the whole area", async () => {
    expect(await move("corners", {corner: [4.75, 3.5]})).toEqual({written: 16, lit: 20, light: 12});
    expect((await move("ranks", {rectangle: [6, 6]})).area).toBe(4.75 * 1.75 + 0.75 * (6.5 - 1.75) + 3.5 ** 2);
  });
  test("a whole stamp is timed", async () => {
    expect((await move("cost", {})).shapes).toBeGreaterThan(20_000);
  });
});

describe("precision", () => {
  const move = chapter("precision", "far");
  test("WebGL loses the triangle far from the origin, and each cure holds to float32's spacing", async () => {
    const at = async (power) => {
      const {distance, ...errors} = await move("far", {distance: [power, 0]});
      expect(distance).toBe(2 ** power);
      return Object.values(errors).map(Math.abs);
    };
    expect(Math.max(...(await at(0)))).toBeLessThan(0.001);
    await at(10);
    expect(await move.shown("far", "distance")).toContain("1,024");
    for (const power of [11, 20]) {
      const [plain, pixel, stamp] = await at(power);
      expect(plain).toBeGreaterThan(1);
      expect(pixel).toSatisfy((error) => error > 2 ** (power - 23) && error < 128 * 2 ** (power - 23));
      expect(stamp).toBeLessThan(0.001);
    }
  });
  test("float32 holds eighths of a pixel at 2²⁰", async () => {
    expect(await move("spacing", {edge: [0.7, 0.21]})).toMatchObject({stored: 0.75, error: near(3.2)});
  });
  test("an array beats against the grey levels until place and width are snapped", async () => {
    expect(await move("mura", {pitch: [400.125, 0]})).toMatchObject({period: near(12.5), spread: 1});
    expect((await move("mura", {choose: "place and width"})).spread).toBe(0);
  });
  test("a flipped bit moves a side by its worth, and only rendering twice sees a small one", async () => {
    const {moved, ...verdicts} = await move("soft-error", {bit: [31 - 11, 2.4]});
    expect(Math.abs(moved)).toBe(2 ** -5);
    expect(verdicts).toEqual({twice: "renders again", passes: "sees nothing"});
  });
});
