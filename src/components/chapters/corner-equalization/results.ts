import * as Plot from "@observablehq/plot";
import {html} from "htl";
import type {MaskMeasures} from "../../../lib/fidelity/masks/schemes.js";
import type {EdgeScheme} from "../../../lib/raster/methods/shared/mask/edges.js";
import {chart} from "../../kit/chart.js";
import {COLOR} from "../../kit/colors.js";
import {fixed, percent} from "../../kit/format.js";
import {SCHEME_SCALES} from "../../kit/masks/findings.js";
import {table} from "../../kit/table.js";

const TITLES: Partial<Record<EdgeScheme, string>> = {clumped: "Filled in order", "both-sides": "rect-dither"};

export function measuresTable({schemes}: MaskMeasures): HTMLElement {
  return table({
    id: "schemes",
    caption: `Worst cases, over every position and all four corners. Corner errors are in grey levels. Seams are dark
      micropixels: between two rectangles, at a T-junction, and among up to four corners that abut or overlap by less
      than a micropixel.`,
    wide: true,
    rows: schemes.map((row) => ({...row, scheme: TITLES[row.scheme] ?? row.scheme})),
    columns: [
      {key: "scheme", label: "Masks"},
      {key: "onGrid", label: "Corner on the grid", format: (error) => fixed(error)},
      {key: "anywhere", label: "Corner anywhere", format: (error) => fixed(error)},
      {key: "abutting", label: "Two abut"},
      {key: "overlapping", label: "Two overlap"},
      {key: "tee", label: "T-junction"},
      {key: "overlappingJunction", label: "Four corners"},
    ],
  });
}

export function tradeOffChart({tradeOff}: MaskMeasures): HTMLElement {
  const names = {nested: "From the searched points", clumped: "From masks filled in order"};
  const rows = tradeOff.map((row) => ({...row, masks: names[row.masks as keyof typeof names]}));
  const searched = rows.filter(({masks}) => masks === names.nested);
  const place = {x: "error", y: "teeShare"};
  const title = ({error, teeShare, tee}: (typeof rows)[number]): string =>
    `Worst corner ${fixed(error)}\n${percent(teeShare, 2)} of T-junctions open\nWorst seam ${tee}`;
  return chart({
    id: "trade-off",
    caption: html`<span>Accuracy against seams. Each point is a set of corner tables that mends only the errors above some
      limit. A filled point has seams of two micropixels, and a hollow one of one at most. No curve reaches the floor until
      it mends nothing.</span>`,
    height: 380,
    rows,
    plot: (rows) => ({
      height: 320,
      x: {domain: [0, 4], label: "Worst corner on the grid, in grey levels"},
      y: {
        type: "sqrt",
        domain: [0, 0.7],
        ticks: [0, 0.01, 0.05, 0.1, 0.2, 0.4, 0.6],
        tickFormat: "%",
        grid: true,
        label: "T-junctions with a seam",
      },
      color: {domain: Object.values(names), range: [SCHEME_SCALES.color.range[3], COLOR.muted], legend: true},
      marks: [
        Plot.line(rows, {...place, stroke: "masks"}),
        Plot.dot(rows, {...place, stroke: "masks", fill: COLOR.paper, r: 4, title, tip: true}),
        Plot.dot(rows, {...place, filter: ({tee}) => tee > 1, fill: "masks", r: 4}),
        Plot.text(searched.slice(0, 1), {...place, text: () => "corner", dy: -13}),
        Plot.text(searched.slice(-1), {...place, text: () => "nested", dx: 8, dy: -9, textAnchor: "start"}),
      ],
    }),
  });
}
