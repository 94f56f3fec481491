// Views in which a pixel holds many copies. The truth is arithmetic, or else every copy flattened.
import {describe, expect, test} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import {measureUnion} from "../../src/lib/geometry/source/coarse/measure.js";
import {openSource} from "../../src/lib/geometry/source.js";
import {LayoutBuilder} from "../../src/lib/layout/builder.js";
import {readLayout} from "../../src/lib/layout/read.js";
import {frameOf, indexView, viewOf} from "../../src/lib/layout/view.js";
import {render} from "../../src/lib/raster/engine/render.js";
import {worstError} from "../reference.js";
import {randomLayout} from "./random-layout.js";

const array = (columns, rows, dx, dy = dx) => ({columns, rows, columnStep: [dx, 0], rowStep: [0, dy]});
const gridAt = (x, y, pixel, width, height = width) => ({x, y, pixel, left: 0, bottom: 0, width, height});

function layoutOf(draw) {
  const builder = new LayoutBuilder(0.001);
  draw(builder.cell("TOP"), builder);
  return builder.finish();
}

function covered(layout, grid, options = {}) {
  const map = {width: grid.width, height: grid.height, values: new Float32Array(grid.width * grid.height)};
  let pixels = 0;
  openSource(layout, {cell: "TOP", layer: "1/0", ...options}).cover(grid, map, (done) => (pixels += done));
  expect(pixels).toBe(map.values.length);
  return map.values;
}

/** The share of each pixel along an axis that `count` stripes cover, the first from 0 to `width`. In nanometres. */
function stripes({x, pixel, width: pixels}, count, pitch, width) {
  const upTo = (edge) => {
    const at = Math.min(Math.max(Math.round(1000 * edge), 0), count * pitch);
    return Math.floor(at / pitch) * width + Math.min(at % pitch, width);
  };
  return Array.from({length: pixels}, (_, i) => (upTo(x + (i + 1) * pixel) - upTo(x + i * pixel)) / (1000 * pixel));
}

/** A square image, in rows from the top, from the shares of its column and of its row. */
const crossed = (shares, rule) => shares.toReversed().flatMap((row) => shares.map((column) => rule(column, row)));

describe("arrays too large to flatten", () => {
  const squares = (count) => (top, builder) => {
    builder.cell("SQUARE").rect("1/0", 0, 0, 100, 100);
    top.place("SQUARE", {repetition: array(count, count, 230)});
  };

  test.each([
    ["32 million squares", 5700, squares(5700), gridAt(-13, -13, 10, 140)],
    ["10¹⁸ squares", 1e9, squares(1e9), gridAt(-1e6, -1e6, 7e6, 40)],
    [
      "arrays of arrays",
      90_000,
      (top, builder) => {
        builder.cell("BLOCK").rect("1/0", 0, 0, 100, 100, array(300, 300, 230));
        top.place("BLOCK", {repetition: array(300, 300, 300 * 230)});
      },
      gridAt(-7, -7, 500, 45),
    ],
    [
      "cells that each place the one before twice",
      2 ** 13,
      (top, builder) => {
        builder.cell("0").rect("1/0", 0, 0, 100, 100);
        for (let level = 0; level < 26; level++) {
          const shift = {[level % 2 ? "y" : "x"]: 230 * 2 ** (level >> 1)};
          builder
            .cell(`${level + 1}`)
            .place(`${level}`)
            .place(`${level}`, shift);
        }
        top.place("26");
      },
      gridAt(-7, -7, 700, 3),
    ],
  ])("%s", (_, count, draw, grid) => {
    const expected = crossed(stripes(grid, count, 230, 100), (x, y) => x * y);
    expect(worstError(covered(layoutOf(draw), grid), expected)).toBeLessThan(1e-5);
  });

  test("an inverted expression of arrays, inside a frame that is one polygon", () => {
    const grid = gridAt(-13, -13, 100, 50);
    const [inner, outer] = [6e6, 7e6];
    const ring = [-inner, -inner, -inner, inner, inner, inner, inner, -inner, -inner, -inner];
    const layout = layoutOf((top) => {
      top.rect("1/0", 0, 0, 100, 100, array(20_000, 20_000, 230)).rect("2/0", 0, 0, 40, 40, array(20_000, 20_000, 230));
      top.polygon("1/0", [...ring, -outer, -outer, outer, -outer, outer, outer, -outer, outer, -outer, -outer]);
    });
    const [large, small] = [100, 40].map((side) => crossed(stripes(grid, 20_000, 230, side), (x, y) => x * y));
    const expected = large.map((share, i) => 1 - share + small[i]);
    expect(worstError(covered(layout, grid, {layer: "1/0 ^ 2/0", invert: true}), expected)).toBeLessThan(1e-5);
  });

  test("a rotated array keeps its area, and its density inside", () => {
    const layout = layoutOf((top, builder) => {
      builder.cell("ARRAY").rect("1/0", 0, 0, 100, 100, array(8000, 8000, 230));
      top.place("ARRAY", {angle: 30});
    });
    const values = covered(layout, gridAt(-1000, 0, 400, 7));
    expect((values.reduce((sum, value) => sum + value) * 400 ** 2) / 800 ** 2).toBeCloseTo(1, 6);
    expect(values[3 * 7 + 3]).toBeCloseTo((100 / 230) ** 2, 4);
  });

  test("a billion laughs in one place are still refused", () => {
    const layout = layoutOf((top, builder) => {
      builder.cell("0").rect("1/0", 0, 0, 10, 10);
      for (let i = 0; i < 300; i++) builder.cell(`${Math.floor(i / 10) + 1}`).place(`${Math.floor(i / 10)}`);
      top.place("30");
    });
    expect(() => covered(layout, gridAt(0, 0, 0.1, 10))).toThrow(/Too many shapes/);
  });
});

describe("measuring gives what flattening gives", () => {
  function compare(layout, grid, label) {
    const index = indexView(layout, {cell: "TOP", layer: "1/0"});
    const flat = render(viewOf(index, layout.unit).query(grid), {float: true}).values;
    expect(Math.max(...flat), label).toBeGreaterThan(0);
    expect(worstError(measureUnion([index], grid, frameOf(grid, layout.unit)), flat), label).toBeLessThan(0.002);
  }

  test("for random hierarchies", () => {
    for (let seed = 1; seed <= 12; seed++) {
      const {layout} = randomLayout(seed, {axisAligned: seed % 2 === 0, curves: seed > 9, crowd: seed < 3 ? 100 : 0});
      compare(layout, {...gridAt(-9.1, -9.2, 1.3, 11, 12), left: 1, bottom: 2}, `seed ${seed}`);
    }
  });

  test("for arrays that overlap themselves, one another and other shapes", () => {
    for (let seed = 1; seed <= Number(process.env.RUNS ?? 1) * 40; seed++) {
      const random = seededRandom(seed);
      const whole = (low, high) => low + Math.floor(random() * (high - low + 1));
      const pick = (...choices) => choices[whole(0, choices.length - 1)];
      const layout = layoutOf((top, builder) => {
        const cell = builder.cell("CELL").rect("1/0", 0, 0, whole(10, 130), whole(10, 130));
        if (random() < 0.5) cell.polygon("1/0", [whole(-40, 0), 5, 70, whole(0, 30), 30, whole(40, 120)]);
        if (random() < 0.2) cell.rect("1/0", -20, 0, -15, 8, array(3, 4, 9));
        const [arrays, dx, dy] = [builder.cell("ARRAYS"), pick(-1, 1) * whole(60, 200), pick(-1, 1) * whole(60, 200)];
        for (let i = pick(1, 1, 2); i > 0; i--) {
          const [u, v] = [
            [dx * pick(1, 1, 2), 0],
            [pick(0, 0, 0, 37), pick(dy, dy, 171)],
          ];
          const [columnStep, rowStep] = pick([u, v], [v, u]);
          const repetition = {columns: whole(20, 40), rows: whole(20, 40), columnStep, rowStep};
          arrays.place("CELL", {x: whole(-500, 500), y: whole(-500, 500), angle: pick(0, 0, 90, 20), repetition});
        }
        const turn = {angle: pick(0, 0, 90, 180, 33), mirror: random() < 0.5, magnification: pick(1, 1, 0.7)};
        top.place("ARRAYS", {...turn, repetition: pick(undefined, array(2, 1, whole(2000, 9000)))});
        for (let i = whole(0, 3); i > 0; i--) {
          const [x, y] = [whole(-4000, 4000), whole(-4000, 4000)];
          if (random() < 0.6) top.rect("1/0", x, y, x + pick(90, 9000), y + pick(70, 9000));
          else top.polygon("1/0", [x, y, x - 9000, y + whole(-5000, 5000), x + whole(-500, 500), y + pick(200, 6000)]);
        }
      });
      compare(layout, gridAt(-5.03, -4.96, pick(0.9, 1.6, 3.3333), 12, 9), `seed ${seed}`);
    }
  });
});

describe("wires that cross millions of times", () => {
  // Layers 1 and 2 are 1,500 wires each way. The others, which make the expression long, lie far away.
  const layout = layoutOf((top) => {
    top.rect("1/0", 0, 0, 40, 150_000, array(1500, 1, 100)).rect("2/0", 0, 0, 150_000, 40, array(1, 1500, 100));
    for (const layer of [3, 4, 5]) top.rect(`${layer}/0`, -9e6, 0, -8e6, 1);
  });

  test.each([
    ["1/0 ^ 2/0", false, gridAt(0, 0, 1.07, 140), (x, y) => x + y - 2 * x * y],
    ["1/0 & 2/0", true, gridAt(0, 0, 1.07, 140), (x, y) => 1 - x * y],
    ["(1/0 + 2/0) - 2/0", false, gridAt(0, 0, 1.07, 140), (x, y) => x * (1 - y)],
    ["1/0 + 2/0", true, gridAt(0, 0, 1.07, 140), (x, y) => (1 - x) * (1 - y)],
    ["1/0 ^ 2/0 ^ 3/0 ^ 4/0 ^ 5/0", false, gridAt(0, 0, 12.07, 3), (x, y) => x + y - 2 * x * y],
    ["1/0 ^ 2/0 ^ 3/0 ^ 4/0 ^ 5/0", true, gridAt(0, 0, 32.768, 1), (x, y) => 1 - x - y + 2 * x * y],
  ])("%s, inverted: %s", (layer, invert, grid, rule) => {
    const expected = crossed(stripes(grid, 1500, 100, 40), rule);
    expect(worstError(covered(layout, grid, {layer, invert}), expected)).toBeLessThan(0.002);
  });
});

test("a block that is cut into parts has the pixels of the whole", () => {
  const layout = layoutOf((top) => top.polygon("1/0", [0, 0, 450_000, 70, 200_000, 290]));
  for (const grid of [gridAt(0, 0, 0.1, 4500, 3), gridAt(199.9998, 0, 0.0001, 3, 2900)]) {
    const whole = render(openSource(layout, {layer: "1/0"}).query(grid), {float: true}).values;
    expect(worstError(covered(layout, grid), whole)).toBeLessThan(1e-4);
  }
});

test("a single block tells of its progress band by band, and of each pixel once", () => {
  const shapes = Buffer.from(
    JSON.stringify([
      {
        polygon: [
          [0, 0],
          [10, 1],
          [3, 50],
        ],
      },
    ]),
  );
  const source = openSource(readLayout(shapes), {layer: "1/0"});
  const grid = source.grid(0.1);
  const told = [];
  source.cover(grid, {...grid, values: new Uint8Array(100 * 500)}, (pixels) => told.push(pixels));
  expect(told).toEqual([128, 128, 128, 116].map((rows) => 100 * rows));
});
