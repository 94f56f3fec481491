import * as Plot from "@observablehq/plot";
import {html} from "htl";
import {LEVELS} from "../../../lib/base/grey-map.js";
import type {Placement} from "../../../lib/chapters/masks/exposure.js";
import {logAxis} from "../../kit/axes.js";
import {chart} from "../../kit/chart.js";
import {COLOR} from "../../kit/colors.js";

/** `pixel` is in nm. */
export function levelsChart(placements: readonly Placement[], pixel: number): HTMLElement {
  return chart({
    id: "levels",
    caption: html`<span>The most that an edge misses by, over all its positions in a pixel of ${pixel} nm. Each doubling of
      the levels halves the part that is due to <span class="sample">rounding</span>. The simulated print follows until
      the curve of the blur is all that is left.</span>`,
    rows: placements.map(({levels, rounding, printed}) => ({
      levels,
      rounding: rounding * pixel,
      printed: printed * pixel,
    })),
    columns: [
      {key: "levels", label: "Grey levels"},
      {key: "rounding", label: "Rounding alone (nm)"},
      {key: "printed", label: "As printed, simulated (nm)"},
    ],
    plot: (rows) => ({
      height: 300,
      x: {type: "log", base: 2, tickFormat: String, label: "Steps from black to white", inset: 12},
      y: {type: "log"},
      color: {domain: ["as printed, simulated", "rounding alone"], range: [COLOR.ink, COLOR.sample], legend: true},
      marks: [
        logAxis([0.2, 0.5, 1, 2, 5, 10, 20, 50], "Largest miss (nm)"),
        Plot.ruleX([LEVELS], {stroke: COLOR.muted, strokeDasharray: "4 3"}),
        Plot.text([LEVELS], {
          x: Plot.identity,
          text: () => "the writer",
          frameAnchor: "top",
          textAnchor: "start",
          dx: 6,
        }),
        Plot.line(rows, {x: "levels", y: "rounding", stroke: () => "rounding alone", marker: "circle-stroke"}),
        Plot.line(rows, {
          x: "levels",
          y: "printed",
          stroke: () => "as printed, simulated",
          marker: "circle",
          tip: true,
        }),
      ],
    }),
  });
}
