import Flatbush from "flatbush";
import {describe, expect, it} from "vitest";
import {gridBox, stampCount} from "../../src/lib/layout/grid.js";
import {forEachShape, RECT} from "../../src/lib/layout/model.js";
import {PATTERN_NAMES, pattern} from "../../src/lib/layout/patterns/index.js";

/** Visits each flat shape as a list of vertices. Patterns only mirror and turn by 180°. */
function flatten({layout, layer}, name, visit, move = (x, y) => [x, y]) {
  const cell = layout.cells.get(name);
  const geometry = cell.layers.get(layer);
  if (geometry) {
    forEachShape(geometry, (kind, start, end) => {
      const v = [...geometry.data.subarray(start, end)];
      const flat = kind === RECT ? [v[0], v[1], v[2], v[1], v[2], v[3], v[0], v[3]] : v;
      visit(Array.from({length: flat.length / 2}, (_, i) => move(flat[2 * i], flat[2 * i + 1])));
    });
  }
  for (const {cell: child, x, y, mirror, angle, repetition} of cell.placements) {
    const {columns = 1, rows = 1, columnStep = [0, 0], rowStep = [0, 0]} = repetition ?? {};
    const turn = angle === 180 ? -1 : 1;
    for (let k = 0; k < columns * rows; k++) {
      const [dx, dy] = [x + (k % columns) * columnStep[0], y + Math.floor(k / columns) * rowStep[1]];
      flatten({layout, layer}, child, visit, (u, v) => move(dx + turn * u, dy + turn * (mirror ? -v : v)));
    }
  }
}

const shapesOf = (made, name) => {
  const shapes = [];
  flatten(made, name, (shape) => shapes.push(shape));
  return shapes;
};
const boxOf = (shape) => [Math.min, Math.max].flatMap((f) => [0, 1].map((axis) => f(...shape.map((p) => p[axis]))));
const edgesOf = (shape) => shape.map((p, i) => [p, shape[(i + 1) % shape.length]]);

/** Convex polygons are disjoint when some edge separates them. Whole coordinates make this exact. */
function overlap(a, b) {
  return ![...edgesOf(a), ...edgesOf(b)].some(([p, q]) => {
    const [u, v] = [a, b].map((shape) => shape.map(([x, y]) => (q[0] - p[0]) * y - (q[1] - p[1]) * x));
    return Math.max(...u) <= Math.min(...v) || Math.max(...v) <= Math.min(...u);
  });
}

function overlaps(shapes) {
  const boxes = shapes.map(boxOf);
  const index = new Flatbush(shapes.length);
  for (const box of boxes) index.add(...box);
  index.finish();
  return boxes.flatMap((box, i) => index.search(...box, (j) => j > i && overlap(shapes[i], shapes[j])));
}

/** Each cell that the top places, flat. */
function blocks(made) {
  const {placements} = made.layout.cells.get(made.name);
  const names = new Set(placements.map(({cell}) => cell));
  return {placements, flat: new Map([...names].map((name) => [name, shapesOf(made, name)]))};
}

function shapesPerStamp(made) {
  const {placements, flat} = blocks(made);
  const [columns, rows] = stampCount(made.grid);
  return placements.reduce((sum, {cell}) => sum + flat.get(cell).length, 0) / (columns * rows);
}

describe.each(PATTERN_NAMES)("%s", (name) => {
  it.each([1, 7])("has whole coordinates, no overlap and nothing outside its grid with seed %i", (seed) => {
    const made = pattern(name, {seed});
    const {placements, flat} = blocks(made);
    const bounds = new Map();
    for (const [cell, shapes] of flat) {
      expect(shapes.flat(2).every(Number.isInteger)).toBe(true);
      expect(overlaps(shapes)).toEqual([]);
      bounds.set(cell, boxOf(shapes.flat()));
    }
    const outlines = placements.map(({cell, x, y, mirror}) => {
      const [x0, y0, x1, y1] = bounds.get(cell);
      return [x0, x1, x1, x0].map((u, i) => [x + u, y + (mirror ? -1 : 1) * (i < 2 ? y0 : y1)]);
    });
    expect(overlaps(outlines)).toEqual([]);
    const [x0, y0, x1, y1] = boxOf(outlines.flat()).map((edge) => edge * made.layout.unit);
    const [, , right, top] = gridBox(made.grid);
    expect(Math.min(x0, y0, right - x1, top - y1)).toBeGreaterThanOrEqual(0);
  });

  it("depends on its seed and on nothing else", () => {
    const text = (seed) => JSON.stringify([...blocks(pattern(name, {seed})).flat.values()][0]);
    expect(text(3)).toBe(text(3));
    expect(text(3) === text(4)).toBe(false);
  });
});

it("logic is 16×16 stamps of about 30,500 rectangles", () => {
  const made = pattern("logic");
  expect(stampCount(made.grid)).toEqual([16, 16]);
  expect(Math.abs(shapesPerStamp(made) / 30_500 - 1)).toBeLessThan(0.03);
  const edges = [...blocks(made).flat.values()].flat().flatMap(edgesOf);
  expect(edges.every(([p, q]) => p[0] === q[0] || p[1] === q[1])).toBe(true);
});

it("mixed is 2×8 stamps of about 61,500 flat-topped shapes, many of them sloped", () => {
  const made = pattern("mixed");
  expect(stampCount(made.grid)).toEqual([2, 8]);
  expect(Math.abs(shapesPerStamp(made) / 61_500 - 1)).toBeLessThan(0.03);
  const shapes = [...blocks(made).flat.values()].flat();
  expect(shapes.every((shape) => new Set(shape.map((p) => p[1])).size === 2)).toBe(true);
  const sloped = shapes.filter((shape) => new Set(shape.map((p) => p[0])).size > 2);
  expect(sloped.length / shapes.length).toBeGreaterThan(1 / 3);
});

it("stress has every degree of slope, every phase of a corner and slivers under a micropixel", () => {
  const shapes = shapesOf(pattern("stress"), "stress");
  const degrees = shapes.flatMap(edgesOf).map(([p, q]) => (Math.atan2(q[1] - p[1], q[0] - p[0]) * 180) / Math.PI);
  expect(new Set(degrees.map((angle) => Math.floor(angle + 180) % 180)).size).toBe(180);
  expect(new Set(shapes.map(([[x, y]]) => `${x % 100},${y % 100}`)).size).toBe(10_000);
  const widths = new Set(shapes.map(boxOf).map(([x0, , x1]) => x1 - x0));
  for (let width = 1; width <= 12; width++) expect(widths).toContain(width);
});

it("names the patterns when asked for another", () => {
  expect(() => pattern("toString")).toThrow(/logic, stress, mixed/);
});
