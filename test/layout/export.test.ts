import {expect, test} from "vitest";
import {LayoutBuilder} from "../../src/lib/layout/builder.js";
import {flatUnit, writeFlatGds, writeGds} from "../../src/lib/layout/export/gds.js";
import {pattern} from "../../src/lib/layout/patterns/index.js";
import {readLayout} from "../../src/lib/layout/read.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {summarize} from "../../src/lib/layout/summary.js";
import {viewLayer} from "../../src/lib/layout/view.js";
import {gridAround, gridOver} from "../../src/lib/layout/window.js";
import {render} from "../../src/lib/raster/engine/render.js";
import {worstError} from "../reference.js";
import {shapesIn, summedArea} from "./contents.js";
import {sampleGds, square} from "./gds-file.js";
import {randomLayout} from "./random-layout.js";

const reread = (chunks) => readLayout(Buffer.concat([...chunks]));

function layoutOf(draw) {
  const builder = new LayoutBuilder(0.001);
  draw(builder.cell("TOP"));
  return builder.finish();
}

test("a rectangle is written as the format's manual has it", () => {
  const bytes = Buffer.concat([...writeGds(layoutOf((cell) => cell.rect("68/20", 0, 0, 10, 10)))]);
  expect(bytes.includes(square(10, 68, 20))).toBe(true);
  expect(bytes.toString("hex")).toContain("001403053e4189374bc6a7f03944b82fa09b5a54");
});

test.each([
  ["GDSII", () => readLayout(sampleGds())],
  ["stress", () => pattern("stress").layout],
  ["mixed", () => pattern("mixed").layout],
])("%s comes back with the same cells", (_, make) => {
  const layout = make();
  const copy = reread(writeGds(layout));
  const contents = ({cells}, name) =>
    JSON.stringify([
      [...cells.get(name).layers].map(([key, {data}]) => [key, [...data]]),
      cells.get(name).placements.map((p) => ({...p, offset: 0})),
    ]);
  expect([copy.unit, copy.cells.size]).toEqual([layout.unit, layout.cells.size]);
  for (const name of layout.cells.keys()) expect(contents(copy, name) === contents(layout, name), name).toBe(true);
});

test("random hierarchies draw the same after a round trip", () => {
  for (let seed = 1; seed <= 20; seed++) {
    const curves = seed > 15;
    const {layout} = randomLayout(seed, {curves, axisAligned: curves});
    const [before, after] = [layout, reread(writeGds(layout))].map((each) => viewLayer(each, {layer: "1/0"}));
    const grid = gridAround(before.bounds, 0.1);
    const [a, b] = [before, after].map((view) => render(view.query(grid), {float: true}).values);
    expect(worstError(a, b), `seed ${seed}`).toBeLessThan(curves ? 0.01 : 0.001);
  }
});

test("the unit is divided as far as fractions need, with a warning if that is not enough", () => {
  const warnings = [];
  const write = (width) =>
    reread(
      writeGds(
        layoutOf((cell) => cell.rect("1/0", 0, 0, width, 1)),
        {onWarning: (text) => warnings.push(text)},
      ),
    );
  expect([write(0.25).unit, shapesIn(write(0.25)), warnings]).toEqual([0.00001, [["rect", 0, 0, 25, 100]], []]);
  expect(shapesIn(write(1 / 3))).toEqual([["rect", 0, 0, 333, 1000]]);
  expect(warnings).toEqual([expect.stringContaining("0.000001 µm")]);
});

test("long outlines and long arrays are split, and lose nothing", () => {
  const zigzag = Array.from({length: 20_000}, (_, i) => [i, i % 2 ? 5 : i]).flat();
  const repetition = {columns: 100_000, rows: 40_000, columnStep: [20, 1], rowStep: [0, 30]};
  const layout = layoutOf((cell) => cell.polygon("1/0", zigzag).rect("2/0", 0, 0, 10, 10, repetition));
  const copy = reread(writeGds(layout));
  const area = (one) => summedArea(viewLayer(one, {layer: "1/0"}).query(gridOver([0, 0, 20, 20], 1)));
  expect(area(copy)).toBeCloseTo(area(layout), 4);
  const [before, after] = [layout, copy].map((one) => summarize(one).cell.layers);
  expect([after[0].bounds, after[1]]).toEqual([before[0].bounds, before[1]]);
});

test("one cell can be written with what it places", () => {
  expect([...reread(writeGds(readLayout(sampleGds()), {cell: "LEAF"})).cells.keys()]).toEqual(["LEAF"]);
});

test("what GDSII cannot hold is refused", () => {
  expect(() => [...writeGds(layoutOf((cell) => cell.rect("70000/0", 0, 0, 1, 1)))]).toThrow(/layer 70000\/0/);
  expect(() => [...writeGds(layoutOf((cell) => cell.rect("1/0", 0, 0, 2 ** 31, 1)))]).toThrow(/GDSII ends at/);
});

test("stamps are written in the window's coordinates, in a unit that the window allows", () => {
  const window = gridOver([-1, 2, 0, 3], 0.1);
  const stamp = {...shapesOf(5, 5, {rects: [[0, 0, 1.5, 1]], polygons: [[0, 0, 2, 0, 0.125, 1]]}), left: 5, bottom: 1};
  const copy = reread(writeFlatGds(window, [stamp], "3/0"));
  expect(copy.unit).toBe(1e-6);
  expect(shapesIn(copy, "TOP", "3/0")).toEqual([
    ["rect", -500_000, 2_100_000, -350_000, 2_200_000],
    ["polygon", -500_000, 2_100_000, -300_000, 2_100_000, -487_500, 2_200_000],
  ]);
  expect(flatUnit({...window, x: 100_000})).toBe(1e-4);
});
