import * as Plot from "@observablehq/plot";
import {html} from "htl";
import type {TableErrors} from "../../../lib/chapters/table-quantization/table-sweep.js";
import {fitPowerLaw} from "../../../lib/fidelity/statistics.js";
import {decades, logAxis, majorRule} from "../../kit/axes.js";
import {chart} from "../../kit/chart.js";
import {SERIES} from "../../kit/colors.js";
import {percent} from "../../kit/format.js";

interface Sweep {
  readonly blocks: number;
  readonly side: number;
  readonly rows: readonly TableErrors[];
}

const SCALES: Plot.PlotOptions = {
  height: 310,
  marginLeft: 54,
  x: {type: "log", base: 2, tickFormat: String, label: "Entries along each side of the table", inset: 14},
  color: {domain: ["nearest", "bilinear"], range: SERIES.slice(0, 2), legend: true},
};

/** The factor by which doubling the table divides the largest error, from a fit over all sizes. */
export function gainOf({rows}: Sweep, lookup: string): number {
  const points = rows.filter((row) => row.lookup === lookup).map(({table, maxError}) => [table, maxError] as const);
  return 2 ** -(fitPowerLaw(points)?.slope ?? Number.NaN);
}

export function sizesChart({blocks, side, rows}: Sweep): HTMLElement {
  return chart({
    id: "sizes",
    caption: html`<span>The largest error of <code>trap-table</code> before rounding, in ${blocks} random blocks of
      ${side} × ${side} pixels of <i>stress</i>, a generated pattern with edges at every angle.</span>`,
    rows,
    plot: (data) => ({
      ...SCALES,
      y: {type: "log", insetTop: 8, insetBottom: 8},
      marks: [
        logAxis(decades(-1, 1), "Largest error (grey levels)"),
        majorRule(),
        Plot.line(data, {x: "table", y: "maxError", stroke: "lookup", marker: "circle", tip: true}),
      ],
    }),
  });
}

export function rarityChart({rows}: Sweep): HTMLElement {
  return chart({
    id: "rarity",
    caption: html`<span>The same renderings, rounded to whole levels: the share of partly covered pixels that get another
      level than their true area would. The number at each point is the largest difference, in levels.</span>`,
    rows: rows.filter(({wrongShare}) => wrongShare > 0),
    plot: (data) => ({
      ...SCALES,
      y: {type: "log", insetTop: 18, insetBottom: 18},
      marks: [
        logAxis(decades(-3, -1), "Pixels at a wrong level", percent),
        Plot.line(data, {x: "table", y: "wrongShare", stroke: "lookup", marker: "circle", tip: true}),
        ["nearest", "bilinear"].map((lookup, i) =>
          Plot.text(data, {
            x: "table",
            y: "wrongShare",
            text: "maxStep",
            fill: "lookup",
            filter: (row) => row.lookup === lookup,
            dy: i === 0 ? -11 : 12,
            fontWeight: "bold",
          }),
        ),
      ],
    }),
  });
}
