import {html} from "htl";
import {LEVELS} from "../../../lib/base/grey-map.js";
import {type Cells, cornerWeights, sumRightwards, sumUpwards} from "../../../lib/chapters/overlap/union.js";
import type {Box} from "../../../lib/layout/grid.js";
import {COLOR} from "../../kit/colors.js";
import {controls, readout} from "../../kit/controls.js";
import {figure, panel} from "../../kit/figure.js";
import {count} from "../../kit/format.js";
import {multiples} from "../../kit/parts.js";
import {gridLines} from "../../kit/pixels.js";
import {type Drawing, plane, rectangle, text} from "../../kit/plane.js";

const [WIDTH, HEIGHT] = [7, 6];
const BOX: Box = [0, 0, WIDTH, HEIGHT];
const TITLES = ["The rectangle", "1. Its corners", "2. Summed upwards", "3. Summed to the right"];

/** In grey levels. On a grid of eighths they are all whole. */
function numbers(cells: Cells, color: string): Drawing {
  return cells.map((row, y) =>
    row.map(
      (value, x) =>
        value !== 0 && [
          rectangle([x, y, x + 1, y + 1], {fill: color, "fill-opacity": 0.06 + 0.34 * Math.abs(value)}),
          text(x + 0.5, y + 0.5, count(value * LEVELS), {style: "font-size: min(12px, 2.6vw)"}),
        ],
    ),
  );
}

export function cornersFigure(): HTMLElement {
  const caption = html`<span>Drag the <span class="shape">corner</span>. However large the rectangle, it is written down
    as at most sixteen <span class="sample">numbers</span>. Adding up each column turns them into its two sides, and adding up
    each row turns those into its <span class="exact">grey levels</span>.</span>`;
  return figure({id: "corners", caption, height: 680}, () => {
    const views = TITLES.map((label) => plane({box: BOX, label}));
    const [written, lit] = [readout("written", "Numbers written", count), readout("lit", "Pixels lit", count)];
    const light = readout("light", "Their light, in pixels");
    const corner = views[0].handle({
      name: "corner",
      label: "Upper right corner",
      x: 5.5,
      y: 4.25,
      within: [1, 1, WIDTH - 1, HEIGHT - 1],
      step: 1 / 8,
      onMove: update,
    });
    function update(): void {
      const rect: Box = [0.75, 0.5, corner.x, corner.y];
      const weights = cornerWeights(rect, WIDTH, HEIGHT);
      const sides = sumUpwards(weights);
      const coverage = sumRightwards(sides);
      views[0].draw(gridLines(BOX), rectangle(rect));
      for (const [i, cells] of [weights, sides, coverage].entries()) {
        views[i + 1].draw(gridLines(BOX), numbers(cells, cells === coverage ? COLOR.exact : COLOR.sample));
      }
      written.set(weights.flat().filter(Boolean).length, "sample");
      lit.set(coverage.flat().filter(Boolean).length);
      light.set(
        coverage.flat().reduce((a, b) => a + b),
        "exact",
      );
    }
    update();
    const panels = views.map((view, i) => panel(TITLES[i], view));
    return [multiples(2, 2, panels), controls(written, lit, light)];
  });
}
