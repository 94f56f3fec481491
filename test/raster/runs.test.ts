// A job's pixels come from runs of cells' rectangles, which the kernel places itself. They must be those of the flat shapes.
import {expect, test} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import {divertCutCells} from "../../src/lib/geometry/source/cut-cells.js";
import {openSource} from "../../src/lib/geometry/source.js";
import {LayoutBuilder} from "../../src/lib/layout/builder.js";
import {layerDrawer} from "../../src/lib/layout/query/draw.js";
import {RectRuns} from "../../src/lib/layout/query/rect-runs.js";
import {frameOf} from "../../src/lib/layout/view.js";
import {render} from "../../src/lib/raster/engine/render.js";
import {reference, worstError} from "../reference.js";

const LAYER = "1/0";

/** An axis-aligned polygon through random corners. It mostly crosses itself, and winds both ways. */
function staircase(next, unit) {
  const corners = Array.from({length: 2 + next(4)}, () => [unit * next(60), unit * next(60)]);
  return corners.flatMap(([x, y], i) => [x, y, corners[(i + 1) % corners.length][0], y]);
}

/** A small cell with polygons and a large one of rectangles, each placed in all orientations, and some magnified or askew. */
function chip(next) {
  const builder = new LayoutBuilder(1);
  const [small, large, top] = ["SMALL", "LARGE", "TOP"].map((name) => builder.cell(name));
  for (const unit of [1, 1, 0.5, 0.1]) small.polygon(LAYER, staircase(next, unit));
  small.rect(LAYER, 3, 4, 9, 40).polygon(LAYER, [0, 0, 20, 3, 7, 30]).circle(LAYER, 40, 40, 5);
  for (let i = 0; i < 700; i++) {
    const [x, y] = [next(400), next(400)];
    large.rect(LAYER, x, y, x + 1 + next(12), y + 1 + next(12));
  }
  if (next(2)) large.polygon(LAYER, [100, 100, 150, 120, 110, 170]);
  for (let i = 0; i < 48; i++) {
    top.place(i < 40 ? "SMALL" : "LARGE", {
      x: next(1000) - 500,
      y: next(1000) - 500,
      angle: next(12) === 0 ? 30 : 90 * i,
      mirror: (i & 4) !== 0,
      magnification: [1, 1, 1, 0.7][next(4)],
    });
  }
  return builder.finish();
}

function covered(source, grid, Values) {
  const target = {width: grid.width, height: grid.height, values: new Values(grid.width * grid.height)};
  source.cover(grid, target);
  return target.values;
}

function runsOf({index}, grid) {
  const [[layer], frame] = [index.layers, frameOf(grid, 1)];
  const runs = new RectRuns(grid, frame);
  const shapes = layerDrawer(layer)(grid, frame, {anyOrder: true, runs, divert: divertCutCells(layer, runs)});
  return {runs, shapes};
}

test.each([1, 2, 3, 4, 5, 6])("runs give the pixels of the flat shapes, from seed %i", (seed) => {
  const random = seededRandom(seed);
  const next = (limit) => Math.floor(random() * limit);
  const source = openSource(chip(next), {layer: LAYER});
  for (const pixel of [4, 3.7, 1.3, 0.9]) {
    const size = {width: 100 + next(200), height: 100 + next(200)};
    const grid = {x: -0.3 * next(3), y: 0, pixel, left: -next(200), bottom: -next(200), ...size};
    const flat = source.query(grid);
    expect(worstError(covered(source, grid, Float32Array), render(flat, {float: true}).values)).toBeLessThan(1e-5);
    expect(Buffer.compare(covered(source, grid, Uint8Array), render(flat).values)).toBe(0);
  }
  const coarse = {x: 0, y: 0, pixel: 20, left: -8, bottom: -8, width: 16, height: 16};
  expect(worstError(covered(source, coarse, Float32Array), reference(source.query(coarse)))).toBeLessThan(1e-4);
  expect(runsOf(source, source.grid(4)).runs.count).toBeGreaterThan(2000);
});

test("the polygons of a cell that is met often become rectangles", () => {
  const builder = new LayoutBuilder(1);
  builder.cell("L").polygon(LAYER, [0, 0, 8, 0, 8, 2, 2, 2, 2, 8, 0, 8]);
  builder.cell("TOP").place("L", {repetition: {columns: 10, rows: 10, columnStep: [10, 0], rowStep: [0, 10]}});
  const source = openSource(builder.finish(), {layer: LAYER});
  const grid = source.grid(10, [0, 0, 100, 100]);
  expect(new Set(covered(source, grid, Float32Array))).toEqual(new Set([expect.closeTo(0.28, 6)]));
  const {runs, shapes} = runsOf(source, grid);
  expect([runs.count, shapes.points.length]).toEqual([200, 0]);
});

test("rectangles that miss the stamp take bounded room, however many cells reach over it", () => {
  const builder = new LayoutBuilder(1);
  const frame = builder.cell("FRAME");
  for (let i = 0; i < 60; i++) frame.rect(LAYER, i, 0, i + 1, 1).rect(LAYER, 9000 + i, 9000, 9001 + i, 9001);
  const top = builder.cell("TOP").rect(LAYER, 4000, 4000, 4005, 4010);
  top.place("FRAME", {repetition: {columns: 200, rows: 200, columnStep: [1, 0], rowStep: [0, 1]}});
  const source = openSource(builder.finish(), {layer: LAYER});
  const grid = source.grid(10, [4000, 4000, 4020, 4010]);
  expect([...covered(source, grid, Uint8Array)]).toEqual([32, 0]);
  expect(runsOf(source, grid).runs.count).toBeLessThan((200 * 200 * 120) / 2);
});
