import * as Plot from "@observablehq/plot";
import {html} from "htl";
import type {RuleErrors} from "../../../lib/chapters/overlap/overlap.js";
import {chart} from "../../kit/chart.js";
import {SERIES} from "../../kit/colors.js";
import {TITLES} from "./names.js";

interface Sweep {
  readonly side: number;
  readonly pixel: number;
  readonly errors: readonly (RuleErrors & {growth: number})[];
}

export function growthChart({side, pixel, errors}: Sweep): HTMLElement {
  return chart({
    id: "growth",
    caption: html`<span>A block of ${side} × ${side} pixels of the pattern <i>logic</i>, whose rectangles abut but never
      overlap. Each is grown on all sides, and the three rules are compared with the union of the grown rectangles. A
      pixel is ${pixel} nm.</span>`,
    rows: errors.map(({rule, ...row}) => ({rule: TITLES[rule], ...row})),
    plot: (rows) => ({
      height: 300,
      x: {label: "Each side moved outwards by (nm)", inset: 8},
      y: {label: "Largest error (grey levels)", grid: true, zero: true, nice: true},
      color: {domain: [...new Set(rows.map(({rule}) => rule))], range: SERIES.slice(0, 3), legend: true},
      marks: [Plot.line(rows, {x: "growth", y: "maxError", stroke: "rule", marker: "circle", tip: true})],
    }),
  });
}
