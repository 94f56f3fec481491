import * as Plot from "@observablehq/plot";
import {html} from "htl";
import type {Detection} from "../../../lib/chapters/precision/soft-error-sweep.js";
import {
  BITS,
  type Block,
  comparePasses,
  flip,
  renderChecked,
  renderPass,
  TWICE,
} from "../../../lib/chapters/precision/soft-errors.js";
import type {Box} from "../../../lib/layout/grid.js";
import {UNIT} from "../../../lib/raster/methods/shared/trapezoid/records.js";
import {chart} from "../../kit/chart.js";
import {COLOR, SERIES} from "../../kit/colors.js";
import {controls, readout} from "../../kit/controls.js";
import {figure, panel} from "../../kit/figure.js";
import {percent, significant} from "../../kit/format.js";
import {END, label, START} from "../../kit/marks.js";
import {multiples} from "../../kit/parts.js";
import {pixelGrid} from "../../kit/pixels.js";
import {plane, rectangle, text} from "../../kit/plane.js";

interface Soft {
  readonly block: Block;
  readonly tolerance: number;
  readonly trials: number;
  readonly rows: readonly Detection[];
}

const FRACTION_BITS = Math.log2(UNIT);

/** Where the numbers begin of the tallest rectangle that ends near the middle of a block. */
function tallest({numbers, side}: Block): number {
  const central = (x: number): boolean => Math.abs(x / UNIT - side / 2) < side / 4;
  const starts = numbers.flatMap((_, i) => (i % 4 === 0 && central(numbers[i + 2]) ? [i] : []));
  const height = (i: number): number => numbers[i + 3] - numbers[i + 1];
  return starts.reduce((best, i) => (height(i) > height(best) ? i : best), starts[0] ?? 0);
}

export function softFigure({block, tolerance}: Soft): HTMLElement {
  const caption = html`<span>The 32 bits that say where the right side of <span class="shape">one rectangle</span> is. Drag
    the <span class="other">strike</span> along them. Pixels that differ from the sound rendering by a level are
    dashed, and by more are bold. The fault is simulated.</span>`;
  return figure({id: "soft-error", caption, height: 560}, () => {
    const first = tallest(block);
    const index = first + 2;
    const box: Box = [0, 0, block.side, block.side];
    const [before, after] = ["sound", "struck"].map((name) => plane({box, label: `A block of pixels, ${name}`}));
    const word = plane({box: [-1.5, -2.6, BITS + 0.5, 3.4], label: "The bits of one coordinate"});
    const moved = readout("moved", "The side moves by", (pixels) => `${significant(pixels)} px`);
    const checks = [
      {check: TWICE, verdict: readout("twice", "Rendering twice")},
      {check: comparePasses(tolerance), verdict: readout("passes", "Comparing passes")},
    ];
    const strike = word.handle({
      name: "bit",
      label: "The bit that flips, counted from the highest",
      x: BITS - 1 - 16,
      y: 2.4,
      axis: "x",
      within: [0, 0, BITS - 1, 3],
      step: 1,
      color: COLOR.other,
      onMove: update,
    });
    const outline = ({numbers}: Block): SVGElement => {
      const [x0, y0, x1, y1] = numbers.slice(first, first + 4).map((number) => Math.max(-1, number / UNIT));
      return rectangle([x0, y0, Math.max(x0, x1), y1], {class: "outline"});
    };
    const sound = renderPass(block);
    before.draw(pixelGrid(sound), outline(block));
    function update(): void {
      const fault = {index, bit: BITS - 1 - strike.x, rendering: 0};
      const struck = flip(block, fault);
      const digits = (struck.numbers[index] >>> 0).toString(2).padStart(BITS, "0");
      const point = BITS - FRACTION_BITS - 0.5;
      word.draw(
        [...digits].map((digit, x) => [
          rectangle([x - 0.5, -0.4, x + 0.5, 1.2], {
            fill: x === strike.x ? COLOR.other : COLOR.muted,
            "fill-opacity": x === strike.x ? 0.4 : x < point ? 0.16 : 0.04,
            stroke: COLOR.rule,
          }),
          text(x, 0.4, digit),
        ]),
        label(point, -0.4, "whole pixels", COLOR.muted, {...END, dx: -6, dy: 12}),
        label(point, -0.4, "fraction", COLOR.muted, {...START, dx: 6, dy: 12}),
        label(-0.5, -0.4, `bit ${BITS - 1}`, COLOR.muted, {...START, dy: 12}),
        label(BITS - 0.5, -0.4, "bit 0", COLOR.muted, {...END, dy: 12}),
      );
      after.draw(pixelGrid(renderPass(struck), {reference: sound}), outline(struck));
      moved.set((struck.numbers[index] - block.numbers[index]) / UNIT, "other");
      for (const {check, verdict} of checks) {
        verdict.set(renderChecked(block, check, [fault]).attempts > 1 ? "renders again" : "sees nothing");
      }
    }
    update();
    const pictures = multiples(2, 2, [panel("Sound", before), panel("Struck", after)]);
    return [pictures, word, controls(moved, ...checks.map(({verdict}) => verdict))];
  });
}

export function detectionChart({rows, trials, block: {side}}: Soft): HTMLElement {
  const series = {twice: "caught by rendering twice", passes: "caught by comparing passes"};
  const harm = "causes a major error";
  return chart({
    id: "detection",
    caption: html`<span>Each bit was flipped in one random coordinate of each of ${trials} blocks of ${side} × ${side}
      pixels of the pattern <i>logic</i>. Bit ${FRACTION_BITS} is worth one pixel. The faults are simulated.</span>`,
    rows,
    plot: (data) => ({
      height: 320,
      x: {label: "The bit that flipped", ticks: [0, 4, 8, 12, 16, 20, 24, 28, 31]},
      y: {label: "Share of the flips", domain: [0, 1], grid: true, tickFormat: (share: number) => percent(share)},
      color: {domain: [harm, ...Object.values(series)], range: [COLOR.major, ...SERIES.slice(0, 2)], legend: true},
      marks: [
        Plot.areaY(data, {x: "bit", y: "harmful", fill: () => harm, fillOpacity: 0.12}),
        Plot.line(data, {x: "bit", y: "harmful", stroke: () => harm, strokeDasharray: "4 3"}),
        Object.entries(series).map(([y, name]) => Plot.line(data, {x: "bit", y, stroke: () => name, marker: "dot"})),
      ],
    }),
  });
}
