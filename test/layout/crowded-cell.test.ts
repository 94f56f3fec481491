import {expect, test} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import {LayoutBuilder} from "../../src/lib/layout/builder.js";
import {layerDrawer} from "../../src/lib/layout/query/draw.js";
import {frameOf, indexView, viewLayer, viewOf} from "../../src/lib/layout/view.js";

/** Boxes in database units, from a source of whole numbers below a limit. */
const SPREADS = {
  "evenly spread": (next) => [next(9000), next(9000), 1 + next(60), 1 + next(60)],
  "among long wires": (next) => [next(9000), next(9000), ...(next(2) ? [1 + next(9000), 3] : [3, 1 + next(9000)])],
  "in a cluster, far from a few others": (next) => [next(50) ? next(900) : 1e9 + next(900), next(900), 9, 9],
  "in a pile of equals": () => [400, 400, 50, 50],
};

test.each(Object.keys(SPREADS))("a window finds just its own of a cell's many shapes, %s", (name) => {
  const random = seededRandom(1);
  const next = (limit) => Math.floor(random() * limit);
  const builder = new LayoutBuilder(1);
  const cell = builder.cell("TOP");
  const drawn = Array.from({length: 6000}, () => {
    const [x, y, width, height] = SPREADS[name](next);
    const [box, isTriangle] = [[x, y, x + width, y + height], next(10) === 0];
    if (isTriangle) cell.polygon("1/0", [x, y, x + width, y, x + width, y + height]);
    else cell.rect("1/0", ...box);
    return {box, isTriangle};
  });
  const index = indexView(builder.finish(), {layer: "1/0"});
  let total = 0;
  for (let round = 0; round < 20; round++) {
    const [left, bottom, width, height] = [next(100 * round), next(100 * round), 1 + next(900), 1 + next(900)];
    const grid = {x: 0, y: 0, pixel: 1, left, bottom, width, height};
    const {rects, points} = layerDrawer(index)(grid, frameOf(grid, 1), {anyOrder: round % 4 > 0});
    const found = [];
    for (let i = 0; i < rects.length; i += 4) found.push(`${rects.slice(i, i + 4)} false`);
    for (let i = 0; i < points.length; i += 6) found.push(`${[0, 1, 4, 5].map((k) => points[i + k])} true`);
    const expected = drawn
      .filter(({box: [x0, y0, x1, y1]}) => x0 < left + width && x1 > left && y0 < bottom + height && y1 > bottom)
      .map(({box, isTriangle}) => `${box.map((edge, side) => edge - (side % 2 ? bottom : left))} ${isTriangle}`);
    expect(found.sort()).toEqual(expected.sort());
    const touching = drawn.filter(
      ({box: [x0, y0, x1, y1]}) => x0 <= left + width && x1 >= left && y0 <= bottom + height && y1 >= bottom,
    );
    expect(viewOf(index, 1).count(grid)).toBe(touching.length);
    total += found.length;
  }
  expect(total).toBeGreaterThan(100);
});

test("a cell that lies wholly in the window gives its shapes in the order of the file", () => {
  const builder = new LayoutBuilder(1);
  const cell = builder.cell("TOP");
  const lefts = Array.from({length: 500}, (_, i) => (i * 211) % 500);
  for (const x of lefts) cell.rect("1/0", x, 0, x + 1, 1).polygon("1/0", [x, 2, x + 1, 2, x, 3]);
  const grid = {x: 0, y: 0, pixel: 1, left: 0, bottom: 0, width: 500, height: 3};
  const {rects, points} = viewLayer(builder.finish(), {layer: "1/0"}).query(grid);
  expect([[...rects.filter((_, i) => i % 4 === 0)], [...points.filter((_, i) => i % 6 === 0)]]).toEqual([lefts, lefts]);
});
