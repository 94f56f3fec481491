import {expect, test} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import {LayoutBuilder} from "../../src/lib/layout/builder.js";
import {shareIndex} from "../../src/lib/layout/query/share.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {summarize} from "../../src/lib/layout/summary.js";
import {indexView, viewLayer, viewOf} from "../../src/lib/layout/view.js";
import {render} from "../../src/lib/raster/engine/render.js";
import {worstError} from "../reference.js";
import {randomLayout} from "./random-layout.js";

const CORNERS = [0, 0, 500, 0, 500, 300, 0, 300];

/** Each cell holds a rectangle and the next cell. The outlines, in nanometres, come from multiplying complex numbers. */
function chain(levels, placementAt) {
  const builder = new LayoutBuilder(0.001);
  const outlines = [];
  let [x, y, cos, sin, flip] = [0, 0, 1, 0, 1];
  const move = (px, py) => [x + cos * px - sin * flip * py, y + sin * px + cos * flip * py];
  for (let level = 0; level < levels; level++) {
    const cell = builder.cell(`${level}`).polygon("1/0", CORNERS);
    outlines.push([0, 2, 4, 6].map((i) => move(CORNERS[i], CORNERS[i + 1])));
    const placement = {x: 0, y: 0, magnification: 1, ...placementAt(level)};
    if (level + 1 < levels) cell.place(`${level + 1}`, placement);
    [x, y] = move(placement.x, placement.y);
    const [c, s] = [Math.cos, Math.sin].map(
      (f) => placement.magnification * f((flip * placement.angle * Math.PI) / 180),
    );
    [cos, sin] = [cos * c - sin * s, sin * c + cos * s];
    if (placement.mirror) flip = -flip;
  }
  return {layout: builder.finish(), outlines};
}

test.each([
  ["an arc", 10_000, () => ({x: 1000, angle: 0.03})],
  ["a spiral", 600, () => ({x: 900, angle: 3, magnification: 0.998})],
  [
    "quarter turns among others",
    600,
    (level) => ({x: 800, y: level % 7, angle: level % 50 ? 0.4 : 90, mirror: level % 200 === 99}),
  ],
])("nested rotated cells that form %s have tight bounds, and lose no shape", (_, levels, placementAt) => {
  const {layout, outlines} = chain(levels, placementAt);
  const view = viewLayer(layout, {layer: "1/0"});
  for (const [i, edge] of view.bounds.entries()) {
    expect(edge * 1000).toBeCloseTo(Math[i < 2 ? "min" : "max"](...outlines.flat().map((point) => point[i % 2])), 2);
  }
  for (const level of [0, levels / 4, levels / 2, levels - 1]) {
    const [x, y] = outlines[level][0].map((nm) => nm / 1000 - 1);
    const polygons = outlines
      .map((outline) => outline.flatMap(([px, py]) => [px / 100 - 10 * x, py / 100 - 10 * y]))
      .filter(([px, py]) => Math.hypot(px, py) < 50);
    const shapes = view.query({x, y, pixel: 0.1, left: 0, bottom: 0, width: 20, height: 20});
    const [found, expected] = [shapes, shapesOf(20, 20, {polygons})].map((s) => render(s, {float: true}).values);
    expect(worstError(found, expected)).toBeLessThan(0.001);
  }
});

test("a cell lists its placements as they were given, in a clone too", () => {
  const random = seededRandom(1);
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const builder = new LayoutBuilder(0.001);
  builder.cell("A").rect("1/0", 0, 0, 10, 20);
  builder.cell("B").rect("1/0", -5, 0, 10, 40);
  const placements = Array.from({length: 300}, (_, i) => ({
    cell: pick("A", "B"),
    x: Math.floor(1e4 * random()),
    y: Math.floor(1e4 * random()),
    mirror: pick(false, true),
    magnification: pick(1, 1, 1, 2),
    angle: pick(0, 0, 0, 90),
    repetition: undefined,
    absoluteMagnification: false,
    absoluteAngle: false,
    offset: pick(i, undefined),
  }));
  for (const placement of placements) builder.cell("TOP").place(placement.cell, placement);
  const layout = builder.finish();
  for (const copy of [layout, structuredClone(layout)]) {
    expect(copy.cells.get("TOP").placements).toEqual(placements);
    expect(summarize(copy).cell).toMatchObject({shapes: 300, bounds: viewLayer(copy, {layer: "1/0"}).bounds});
  }
});

test("the clones of a shared index use one memory, and answer as the index does", () => {
  const {layout} = randomLayout(3, {crowd: 100});
  const index = indexView(layout, {cell: "TOP", layer: "1/0"});
  const shared = shareIndex(index);
  const clones = [structuredClone(shared), structuredClone(shared)];
  const grid = {x: -1, y: -1, pixel: 0.1, left: 0, bottom: 0, width: 20, height: 20};
  const expected = viewOf(index, layout.unit).query(grid);
  expect(expected.points.length).toBeGreaterThan(0);
  for (const clone of clones) expect(viewOf(clone, layout.unit).query(grid)).toEqual(expected);
  expect(new Uint8Array(shared.sharedTrees.buffer).some(Boolean)).toBe(true);
  clones[0].pieces.boxes[0] = 12345;
  expect(clones[1].pieces.boxes[0]).toBe(12345);
});
