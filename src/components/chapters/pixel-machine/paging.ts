// The counterpart of the paper's Figure 13.
import * as Plot from "@observablehq/plot";
import {html} from "htl";
import {OBJECTS_PER_PAGE} from "../../../lib/chapters/pixel-machine/algorithms/display-list.js";
import {PAGE_FRAMES} from "../../../lib/chapters/pixel-machine/memory.js";
import type {Results} from "../../../lib/chapters/pixel-machine/results.js";
import type {PagingRow} from "../../../lib/chapters/pixel-machine/sweeps.js";
import {chart} from "../../kit/chart.js";
import {COLOR, SERIES} from "../../kit/colors.js";
import {controls, radios} from "../../kit/controls.js";
import {count} from "../../kit/format.js";

/** The objects that a node holds. */
export const CAPACITY = PAGE_FRAMES * OBJECTS_PER_PAGE;

/** Over the scenes that page: the least and the most of the faults' share that was serviced, and of the slowdown. */
export function pagingRanges({paging}: Results, bounded: boolean): {serviced: number[]; slower: number[]} {
  const rows = paging.filter((row) => row.bounded === bounded && row.requested > 0);
  const range = (of: (row: PagingRow) => number): number[] => [Math.min(...rows.map(of)), Math.max(...rows.map(of))];
  return {serviced: range((row) => row.serviced / row.requested), slower: range((row) => row.seconds / row.unpaged)};
}

/** How many times as long a pixel of the largest scene takes when every page is read as with bounding boxes. */
export function gainOfBoxes({paging}: Results): number {
  const [boxed, bare] = [true, false].map((on) => paging.findLast((row) => row.bounded === on) as PagingRow);
  return bare.seconds / bare.frame ** 2 / (boxed.seconds / boxed.frame ** 2);
}

type Measure = "seconds" | "unpaged" | "requested" | "serviced";

function pagingChart(
  {paging}: Results,
  id: string,
  about: string,
  label: string,
  series: Record<string, Measure>,
): HTMLElement {
  const bounded = radios({
    label: "A ray reads",
    values: [true, false],
    format: (on) => (on ? "the pages in its way" : "every page"),
  });
  const [boxed, bare] = [true, false].map((on) => paging.find((row) => row.bounded === on) as PagingRow);
  return chart({
    id,
    caption: html`<span>${about}, on ${boxed.nodes} nodes. The frame is ${boxed.frame} pixels a side, or ${bare.frame} when
      every page is read. After the paper's <span class="published">Figure 13</span>.</span>`,
    controls: controls(bounded),
    rows: () => paging.filter((row) => row.bounded === bounded.value),
    plot: (rows) => ({
      height: 260,
      marginLeft: 56,
      marginRight: 24,
      x: {label: "Objects", zero: true, ticks: 4},
      y: {label, grid: true, zero: true, nice: true},
      color: {domain: Object.keys(series), range: SERIES.slice(0, 2), legend: true},
      marks: [
        Plot.ruleX([CAPACITY], {stroke: COLOR.muted, strokeDasharray: "4 3"}),
        Plot.text([`${count(CAPACITY)} fit`], {
          x: CAPACITY,
          frameAnchor: "top",
          textAnchor: "start",
          dx: 5,
          dy: 4,
          fill: COLOR.muted,
        }),
        Object.entries(series).map(([name, y]) =>
          Plot.line(rows, {x: "objects", y, stroke: () => name, marker: "circle"}),
        ),
      ],
    }),
  });
}

export function pagingTimeChart(results: Results): HTMLElement {
  return pagingChart(results, "paging-time", "Ray tracing a growing scene", "Simulated seconds", {
    "With paging": "seconds",
    "If every page were at hand": "unpaged",
  });
}

export function faultsChart(results: Results): HTMLElement {
  return pagingChart(results, "faults", "The page faults of those pictures", "Page faults", {
    "Requested by the nodes": "requested",
    "Serviced by the host": "serviced",
  });
}
