import "./debug-kernels.js";
import {expect, test} from "vitest";
import {placeLayer} from "../../src/lib/geometry/placed/place.js";
import {RUN} from "../../src/lib/geometry/placed/runs.js";
import {LayoutBuilder} from "../../src/lib/layout/builder.js";
import {render} from "../../src/lib/raster/engine/render.js";
import {configure} from "../../src/lib/raster/methods/index.js";
import {countMasks} from "../../src/lib/raster/methods/shared/mask/kernel.js";
import {maskSettings} from "../../src/lib/raster/methods/shared/mask/mask-cpu.js";
import {placedCase} from "./placed-cases.js";

/** Draws a case both ways, and gives how many of its rectangles and trapezoids stayed in their cells. */
function expectSame({placed, flat}, more = {}) {
  const options = {method: "trap-mask", table: 32, ...more};
  const expected = render(flat, {...options, float: true});
  const found = {...expected, values: new Float32Array(expected.values.length)};
  countMasks(placed, maskSettings(configure(options).settings), found);
  expect(found.values.findIndex((value, i) => value !== expected.values[i])).toBe(-1);
  return [placed.rects.count, placed.traps.count];
}

test.each(["logic", "mixed", "stress"])("%s comes out the same from its cells as flattened", (name) => {
  const both = placedCase(name, {left: -3, bottom: -2, width: 520, height: 480});
  for (const supersample of [1, 4]) {
    const [rects, traps] = expectSame(both, {supersample, equalize: "corner"});
    expect([rects > 0, traps > 0]).toEqual([true, name !== "logic"]);
  }
});

test("so do random hierarchies, at pixels of whole and broken units", () => {
  let kept = 0;
  for (let seed = 1; seed <= 24; seed++) {
    const window = {pixel: [0.1, 0.037, 0.0625, 0.128][seed % 4]};
    const [rects] = expectSame(
      placedCase(seed, window, {axisAligned: seed % 3 > 0, curves: seed % 5 === 0, crowd: 20}),
    );
    if (window.pixel === 0.0625) expect(rects).toBe(0);
    kept += rects;
  }
  expect(kept).toBeGreaterThan(1000);
});

test("an array costs one run a row, and its cell is stored once for all stamps", () => {
  const builder = new LayoutBuilder(0.001);
  builder.cell("via").rect("1/0", 0, 0, 130, 170);
  const repetition = {columns: 1000, rows: 1000, columnStep: [300, 0], rowStep: [0, 400]};
  builder.cell("top").place("via", {x: 50, y: 50, repetition});
  const place = placeLayer(builder.finish(), {layer: "1/0"});
  const [first, second] = [0, 120].map((left) =>
    place({x: 0, y: 0, pixel: 0.1, left, bottom: 0, width: 120, height: 80}),
  );
  expect([first.rects.count, first.rects.runs.length / RUN, first.loose.rects.length]).toEqual([40 * 20, 20, 0]);
  expect([...first.cells]).toEqual([0, 0, 130, 170]);
  expect(second.cells).toBe(first.cells);
});
