import * as Plot from "@observablehq/plot";
import {html} from "htl";
import {MAJOR_ERROR, MINOR_ERROR} from "../../../lib/fidelity/compare.js";
import type {Results, Row} from "../../../lib/fidelity/study/results.js";
import {methodNamed} from "../../../lib/raster/methods/index.js";
import {chart} from "../../kit/chart.js";
import {COLOR, severity} from "../../kit/colors.js";
import {radios} from "../../kit/controls.js";
import {fixed, percent} from "../../kit/format.js";
import {table} from "../../kit/table.js";

function sampleOf({sources: [{stamps, stamp}]}: Results): string {
  return `${stamps.length} random blocks of ${stamp.join(" × ")} pixels`;
}

export function errorChart(results: Results): HTMLElement {
  const sources = results.sources.map(({name}) => name);
  const names = [...new Set(results.rows.map(({method}) => method))];
  const tone = ({maxError}: Row): string => COLOR[severity(maxError) ?? "ink"];
  return chart({
    id: "largest-errors",
    caption: html`<span>The largest error of each method, in ${sampleOf(results)} of each pattern. Beyond the dashed line
      it is <span class="minor">minor</span>, and beyond the solid one <span class="major">major</span>. Methods that
      draw only rectangles cannot take <i>stress</i>.</span>`,
    rows: results.rows,
    height: 24 * names.length + 110,
    plot: (rows, width) => ({
      height: 24 * names.length + 70,
      marginLeft: 112,
      marginTop: 6,
      x: {
        type: "symlog",
        constant: 0.1,
        ticks: width < 500 ? [0, MINOR_ERROR, 4, 16] : [0, 0.1, MINOR_ERROR, MAJOR_ERROR, 2, 4, 8, 16, 32],
        tickFormat: String,
        label: "Largest error, in grey levels",
        inset: 10,
      },
      y: {domain: names, label: null, tickSize: 0, grid: true},
      symbol: {domain: sources, range: ["square", "triangle"], legend: true},
      marks: [
        Plot.ruleX([MINOR_ERROR], {stroke: COLOR.minor, strokeDasharray: "4 3"}),
        Plot.ruleX([MAJOR_ERROR], {stroke: COLOR.major, strokeWidth: 1.5}),
        Plot.dot(rows, {x: "maxError", y: "method", symbol: "source", stroke: tone, r: 5, tip: true}),
      ],
    }),
  });
}

export function errorTable(results: Results): HTMLElement {
  const names = results.sources.map(({name}) => name);
  const source = radios({label: "Pattern", values: names, value: names.at(-1)});
  return table<Row>({
    id: "fidelity",
    caption: `Errors in grey levels before rounding, in ${sampleOf(results)}. The mean and the shares are over pixels that are not empty. Each method has its default settings, and links to the chapter on its errors.`,
    controls: source,
    rows: () => results.rows.filter((row) => row.source === source.value),
    columns: [
      {
        key: "label",
        label: "Method",
        render(text, {method}) {
          const {chapter, description} = methodNamed(method);
          return html`<a href="./pages/${chapter}" title=${description}>${text}</a>`;
        },
      },
      {key: "source", label: "Pattern"},
      {
        key: "maxError",
        label: "Largest",
        format: (error) => fixed(error, 3),
        render: (text, {maxError}) => html`<span class=${severity(maxError)}>${text}</span>`,
      },
      {key: "meanError", label: "Mean", format: (error) => fixed(error, 4)},
      {key: "minorShare", label: "Minor", format: (share) => percent(share, 2)},
      {key: "majorShare", label: "Major", format: (share) => percent(share, 2)},
    ],
  });
}
