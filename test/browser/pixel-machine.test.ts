import {expect, test} from "vitest";
import {download, drag, dropFile, read, showFigure} from "./figures.js";
import {openPage, settle} from "./harness.js";

const {page, problems} = await openPage("/pages/pixel-machine");
page.setDefaultTimeout(60_000);
const readAll = (figure, ...names) => Promise.all(names.map((name) => read(figure, name)));
const pixelsOf = (canvas) => canvas.evaluate((element) => element.toDataURL());

async function choose(figure, label) {
  await figure.getByRole("radio", {name: label, exact: true}).check();
  await settle(page);
}

test("the funnel gives one picture from any number of nodes, and the slider takes it apart", async () => {
  const figure = await showFigure(page, "funnel");
  const [held, shown] = [0, 1].map((k) => figure.locator("canvas").nth(k));
  const merged = await pixelsOf(shown);
  await choose(figure, "40");
  expect(await readAll(figure, "each", "differing")).toEqual([(320 * 320) / 40, 0]);
  expect(await pixelsOf(shown)).toBe(merged);
  expect(await pixelsOf(held)).not.toBe(merged);
  await figure.getByRole("slider").fill("0");
  expect(await pixelsOf(shown)).toBe(await pixelsOf(held));
  await figure.getByRole("button", {name: "Watch them merge"}).click();
  await expect.poll(() => figure.getByRole("slider").inputValue()).not.toBe("0");
  await figure.getByRole("slider").fill("1");
  expect(await pixelsOf(shown)).toBe(merged);
});

test("a cancelled scene leaves the old picture dimmed, and its pages can be made the bottleneck", async () => {
  const figure = await showFigure(page, "funnel");
  // In one turn of the page's loop, so that the worker cannot finish first.
  await figure.getByLabel("Draw").evaluate((menu) => {
    menu.value = "Ray tracing";
    menu.dispatchEvent(new Event("input", {bubbles: true}));
    menu.closest("figure").querySelector(".working button").click();
  });
  await settle(page);
  expect(await figure.locator(".outdated canvas").count()).toBe(2);
  await figure.getByRole("button", {name: "Run again"}).click();
  await settle(page);
  expect(await figure.locator(".outdated").count()).toBe(0);
  expect(await read(figure, "speed-up")).toBeGreaterThan((0.9 * 40) / 16);
  await choose(figure, "on request");
  expect(await read(figure, "limit")).toBe("host");
});

test("a machine that never was is refused", async () => {
  const figure = page.locator("#configurations");
  for (const [nodes, message] of [
    ["24", /No Pixel Machine has 24/],
    ["16", /memory holds 65536/],
    ["40", /takes 50%/],
  ]) {
    await figure.getByLabel("Nodes", {exact: true}).fill(nodes);
    await page.keyboard.press("Enter");
    expect(await figure.locator("[data-answer]").textContent()).toMatch(message);
  }
  expect(await figure.getByLabel("Width").evaluate((input) => input.scrollWidth - input.clientWidth)).toBe(0);
});

test("the load map finds the pipe node that holds up points", async () => {
  const figure = await showFigure(page, "load");
  const [interleaved, windows] = await readAll(figure, "interleaved", "windows");
  expect(interleaved).toBeLessThan(windows);
  await figure.getByLabel("Draw").selectOption("Points");
  await settle(page);
  expect(await read(figure, "limit")).toBe("convert");
  await choose(figure, "serial");
  const lines = (await download(figure, "CSV")).bytes.toString().trim().split("\n");
  expect(lines.length).toBe(1 + (1 + 18) + 2 * 32);
});

test("a level vector keeps all eight rows of nodes busy, and one of them writing", async () => {
  const figure = await showFigure(page, "one-vector");
  await drag(figure, "end", [33, 9]);
  expect(await readAll(figure, "own", "tries", "hits")).toEqual(["0 of 4", 256, 32]);
  await drag(figure, "node", [3, 1]);
  expect(await read(figure, "own")).toBe("4 of 4");
});

test("a frame comes back from the torus as it was", async () => {
  const figure = await showFigure(page, "deinterleave");
  expect(await readAll(figure, "steps", "traffic", "changed")).toEqual([6, 2 * 4 * 200 * 200, 0]);
});

// The explanations in the table are written for these verdicts.
test("the table says which of the paper's claims the simulator does not bear out", async () => {
  const disputed = await page.locator("#claims tbody tr:has(b) td:first-child").allTextContents();
  expect(disputed).toEqual([
    expect.stringMatching(/above 20 nodes/),
    expect.stringMatching(/70% faster/),
    expect.stringMatching(/Vectors gain little/),
    expect.stringMatching(/twice as long/),
    expect.stringMatching(/tenth/),
    expect.stringMatching(/five times/),
  ]);
});

test("the reader's own layout is drawn both ways, and a lopsided one favours interleaving", async () => {
  const shapes = [
    {rect: [0, 0, 40.03, 2.57]},
    {
      polygon: [
        [0, 79],
        [1, 79],
        [0.3, 80],
      ],
    },
  ];
  await dropFile(page, "mine.json", JSON.stringify({version: 1, unit: "um", shapes}));
  const figure = await showFigure(page, "your-stamp");
  expect(await figure.locator(".picker-name").textContent()).toBe("mine.json");
  const [primitives, differing, error, interleaved, windows] = await readAll(
    figure,
    "primitives",
    "differing",
    "error",
    "interleaved",
    "windows",
  );
  expect([primitives, differing]).toEqual([2, 0]);
  expect(error).toBeLessThan(0.501);
  expect(interleaved).toBeLessThan(windows);
  expect(await problems()).toEqual([]);
});
