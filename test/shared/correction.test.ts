import {readFileSync} from "node:fs";
import {expect, test} from "vitest";
import {openSource, readLayout} from "../../src/lib/index.js";
import {compareDoses, Judge} from "../optics/judge.js";
import {correctedPasses, plainPasses, polygonsOn, thresholdFor} from "../optics/judged.js";

const sourceOf = (file, options) => openSource(readLayout(readFileSync(`../shared/layouts/${file}`)), options);

/** The judge's mask repeats, so a window that was cut from a layout is not measured within `border` of its sides. */
function expectToPrintTrue(source, grid, border) {
  const judge = new Judge(grid.width, {}, 24);
  const truth = judge.shapes(polygonsOn(source, grid));
  for (const [levels, limit] of [
    [65, 1.5],
    [16, 2.5],
  ]) {
    const [exact, fitted] = [plainPasses, correctedPasses].map((passes) =>
      compareDoses(judge.pixels(passes(source, grid, {levels})), truth, thresholdFor(), border),
    );
    expect(fitted.sites.length).toBeGreaterThan(100);
    expect(fitted.maxError).toBeLessThanOrEqual(limit);
    expect(fitted.slopeLoss).toBeLessThanOrEqual(exact.slopeLoss + 0.02);
    expect(fitted.defects).toBe(0);
  }
}

test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10])("ICCAD clip %d at 4× prints true", (clip) => {
  const source = sourceOf(`iccad2013/M1_test${clip}.glp`, {layer: "1/0", magnify: 4});
  const bounds = source.grid(0.1);
  const side = Math.max(bounds.width, bounds.height) + 10;
  expectToPrintTrue(source, {...bounds, left: -5, bottom: -5, width: side, height: side}, 2);
});

test.each([
  ["gcd_45nm.gds", "11/0", 4, 10, 10],
  ["siepic_minichip.gds", "1/0", 2, 466, 338],
])("a window of %s prints true, across the borders of the fit's pieces", (file, layer, magnify, x, y) => {
  const source = sourceOf(file, {layer, magnify});
  const grid = {...source.grid(0.1, [x, y, x + 1, y + 1]), left: -32, bottom: -32, width: 52, height: 52};
  expectToPrintTrue(source, grid, 12);
});

test("wires near the lens's limit print true, which the fit's short kernels alone would misjudge", () => {
  const source = sourceOf("tt_sky130_tinygpu.oas", {layer: "68/20"});
  const grid = {...source.grid(0.1, [505, 125, 515, 135]), left: 28, bottom: 36, width: 64, height: 64};
  expectToPrintTrue(source, grid, 18);
});
