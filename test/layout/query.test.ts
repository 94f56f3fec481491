import {describe, expect, test} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import {LayoutBuilder} from "../../src/lib/layout/builder.js";
import {stampAt} from "../../src/lib/layout/grid.js";
import {shapeCount} from "../../src/lib/layout/shapes.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {summarize} from "../../src/lib/layout/summary.js";
import {viewLayer} from "../../src/lib/layout/view.js";
import {render} from "../../src/lib/raster/engine/render.js";
import {sum, worstError} from "../reference.js";
import {summedArea} from "./contents.js";
import {randomLayout} from "./random-layout.js";

const coverage = (shapes) => render(shapes, {float: true}).values;
const gridAt = (x, y, pixel, width, height = width) => ({x, y, pixel, left: 0, bottom: 0, width, height});

function viewOf(draw) {
  const builder = new LayoutBuilder(0.001);
  draw(builder.cell("TOP"));
  return viewLayer(builder.finish(), {layer: "1/0"});
}

/** Outlines in nanometres as the shapes of a grid. */
function flatShapes(outlines, {x, y, pixel, left, bottom, width, height}) {
  const polygons = outlines
    .map((outline) => outline.map(([px, py]) => [(px / 1000 - x) / pixel - left, (py / 1000 - y) / pixel - bottom]))
    .filter((outline) =>
      [width, height].every((size, i) => outline.some((p) => p[i] > 0) && outline.some((p) => p[i] < size)),
    )
    .map((outline) => outline.flat());
  return shapesOf(width, height, {polygons});
}

describe.each([
  ["mirrors and quarter turns", {axisAligned: true}, 40, 0.001],
  ["any transform", {}, 60, 0.001],
  ["crowded cells", {axisAligned: true, crowd: 100}, 6, 0.001],
  ["crowded cells under any transform", {crowd: 100}, 6, 0.001],
  ["circles and round ends", {curves: true}, 16, 0.1],
])("%s", (_, options, seeds, tolerance) => {
  test("a query gives what flattening everything gives", () => {
    for (let seed = 1; seed <= seeds; seed++) {
      const {layout, outlines} = randomLayout(seed, options);
      const view = viewLayer(layout, {cell: "TOP", layer: "1/0"});
      expect(summarize(layout, "TOP").cell.layers[0].bounds).toEqual(view.bounds);
      const random = seededRandom(seed);
      const vertices = outlines.flat();
      for (const [i, edge] of view.bounds.entries()) {
        const extreme = vertices.reduce((most, p) => Math[i < 2 ? "min" : "max"](most, p[i % 2]), vertices[0][i % 2]);
        expect(edge * 1000, `seed ${seed}`).toBeCloseTo(extreme, 1);
      }
      for (const pixel of [0.0378, 0.1, 0.4]) {
        // The window is around a vertex, so it is never empty.
        const [x, y] = vertices[Math.floor(random() * vertices.length)].map((v) => v / 1000 - (20 + random()) * pixel);
        const grid = {...gridAt(x, y, pixel, 24, 20), left: 7, bottom: 11};
        const shapes = view.query(grid);
        expect(worstError(coverage(shapes), coverage(flatShapes(outlines, grid))), `seed ${seed}`).toBeLessThan(
          tolerance,
        );
        expect(view.count(grid)).toBeGreaterThanOrEqual(shapeCount(shapes));
        expect(shapeCount(shapes)).toBeGreaterThan(0);
      }
    }
  });
});

test("where the stamps are cut changes no pixel", () => {
  for (let seed = 1; seed <= 10; seed++) {
    const view = viewLayer(randomLayout(seed, {curves: seed > 5}).layout, {cell: "TOP", layer: "1/0"});
    const grid = gridAt(-1.23, -1.11, 0.07, 32);
    const strips = [3, 2, 1, 0].flatMap((row) => [...coverage(view.query(stampAt(grid, 0, row, 32, 8)))]);
    expect(worstError(strips, coverage(view.query(grid)))).toBeLessThan(1e-4);
  }
});

test("a result is the caller's to keep, unless it is borrowed", () => {
  const view = viewOf((cell) => cell.rect("1/0", 0, 0, 150, 250));
  const kept = view.query(gridAt(0, 0, 0.1, 4));
  expect([...view.query(gridAt(0, 0, 0.05, 4), {borrow: true}).rects]).toEqual([0, 0, 3, 5]);
  expect([...kept.rects]).toEqual([0, 0, 1.5, 2.5]);
  expect(view.count(gridAt(1, 1, 0.1, 4))).toBe(0);
});

test.each([0.02, 0.5, 7, 300])("a circle with a radius of %d pixels has its area", (radius) => {
  const view = viewOf((cell) => cell.circle("1/0", 0, 0, 100 * radius));
  expect(summedArea(view.query(gridAt(-40, -40, 0.1, 800))) / (Math.PI * radius ** 2)).toBeCloseTo(1, 4);
});

test("the edge of a circle of 100 mm costs what is seen, and is within 0.1 grey level", () => {
  const radius = 1e6;
  const shapes = viewOf((cell) => cell.circle("1/0", 0, 0, 100 * radius)).query(gridAt(-50, 1e5 - 0.2, 0.1, 1000, 2));
  expect(shapes.points.length).toBeLessThan(2000);
  const rows = coverage(shapes);
  // The top row is full but for the sag of the arc, x² / 2r.
  const expected = Array.from({length: 1000}, (_, i) => 1 - ((i - 499.5) ** 2 + 1 / 12) / (2 * radius));
  expect(worstError(rows.subarray(0, 1000), expected)).toBeLessThan(0.1);
});

test("a long outline is shortened outside the window and unchanged inside it", () => {
  const outline = Array.from({length: 6000}, (_, i) => {
    const [radius, angle] = [20_000 + 1500 * Math.sin(i / 7), (4 * Math.PI * i) / 6000];
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
  const view = viewOf((cell) => cell.polygon("1/0", outline.flat()));
  for (const grid of [gridAt(18, -2, 0.1, 40), gridAt(-2, -2, 0.1, 40), gridAt(-16, 12, 0.1, 40)]) {
    const shapes = view.query(grid);
    expect(shapes.points.length).toBeLessThan(2000);
    expect(worstError(coverage(shapes), coverage(flatShapes([outline], grid)))).toBeLessThan(0.001);
  }
});

test.each([
  ["doubles back", [0, 0, 1000, 0, 400, 0], {}, 1100 * 200],
  ["repeats points", [0, 0, 0, 0, 500, 0, 500, 0, 1000, 0], {}, 1000 * 200],
  ["is one point with square ends", [0, 0], {ends: "square"}, 200 * 200],
  ["is one point with round ends", [0, 0, 0, 0], {ends: "round"}, Math.PI * 100 ** 2],
  ["is a closed square", [0, 0, 1000, 0, 1000, 1000, 0, 1000, 0, 0], {ends: "square"}, 1200 ** 2 - 800 ** 2],
])("a path that %s", (_, spine, options, area) => {
  const view = viewOf((cell) => cell.path("1/0", spine, {width: 200, ...options}));
  expect((sum(coverage(view.query(gridAt(-1, -1, 0.01, 300)))) * 100) / area).toBeCloseTo(1, 3);
});
