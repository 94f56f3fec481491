import * as Plot from "@observablehq/plot";
import {range} from "d3";
import {html} from "htl";
import {degrees, largestAngleError, TABLES} from "../../../lib/chapters/surface-splatting/arctangent.js";
import type {TableRow} from "../../../lib/chapters/surface-splatting/sweeps.js";
import {logAxis} from "../../kit/axes.js";
import {chart} from "../../kit/chart.js";
import {COLOR, SERIES} from "../../kit/colors.js";
import {controls, radios, readout, slider} from "../../kit/controls.js";
import {figure, panel} from "../../kit/figure.js";
import {fixed} from "../../kit/format.js";
import {curve, END, graph, label} from "../../kit/marks.js";
import {multiples} from "../../kit/parts.js";
import {line, plane} from "../../kit/plane.js";
import {describeSample, MEAN_ERROR, type Results} from "./sweeps.js";

const LAST_SLOPE = 8;
/** A radian's height in the graphs. */
const up = (angle: number): number => 3.6 * angle;

export function tablesFigure(): HTMLElement {
  const caption = html`<span>The <span class="exact">arctangent</span> of slopes from 0 to ${LAST_SLOPE}, and two
    <span class="sample">tables</span> of equal size. The direct one has steps of equal width, which are too tall at the
    start and must stop too soon. The inverse one has steps of equal height.</span>`;
  return figure({id: "tables", caption, height: 380}, () => {
    const parts = (["direct", "inverse"] as const).map((kind) => ({
      kind,
      view: plane({box: [-1.2, -0.9, 8.3, 6.2], label: `The arctangent by a ${kind} table`}),
      error: readout(kind, "Largest error", (value) => `${fixed(value)}°`),
    }));
    const entries = slider({label: "Entries", values: range(2, 9).map((power) => 2 ** power), value: 8}, update);
    function update(): void {
      for (const {kind, view, error} of parts) {
        const arctangent = TABLES[kind](entries.value);
        view.draw(
          [0, 45, 90].map((angle) => {
            const y = up((angle * Math.PI) / 180);
            return [
              line(0, y, LAST_SLOPE, y, {stroke: COLOR.rule}),
              label(0, y, `${angle}°`, COLOR.muted, {...END, dx: -6}),
            ];
          }),
          range(0, LAST_SLOPE + 1, 2).map((slope) => label(slope, 0, String(slope), COLOR.muted, {dy: 12})),
          curve(
            graph(0, LAST_SLOPE, (slope) => [slope, up(Math.atan(slope))]),
            COLOR.exact,
          ),
          curve(
            graph(0, LAST_SLOPE, (slope) => [slope, up(arctangent(slope))], 1200),
            COLOR.sample,
            {"stroke-width": 1.5},
          ),
        );
        error.set(degrees(largestAngleError(arctangent, 2 ** 16)), "sample");
      }
    }
    update();
    const titles = {direct: "Direct: look up the slope", inverse: "Inverse: search for it"};
    const panels = parts.map(({kind, view, error}) => panel(titles[kind], view, controls(error)));
    return [multiples(2, 1, panels), controls(entries)];
  });
}

const MEASURES = {
  angleError: {name: "of the angle", label: "Largest error of the angle (degrees)"},
  meanError: {name: "of the picture", label: MEAN_ERROR},
};

export function tableSizesChart(results: Results): HTMLElement {
  const values = ["angleError", "meanError"] as const;
  const measure = radios({label: "Error", values, format: (key) => MEASURES[key].name});
  return chart<TableRow>({
    id: "table-sizes",
    caption: `Three tables, with the axes left in float32 and the angle rounded no further. ${describeSample(results)}`,
    controls: controls(measure),
    rows: results.tables,
    plot: (rows) => ({
      height: 310,
      x: {type: "log", base: 2, tickFormat: String, label: "Entries in the table", inset: 14},
      y: {type: "log", domain: [0.005, 12]},
      color: {domain: Object.keys(TABLES), range: SERIES.slice(0, 3), legend: true},
      marks: [
        logAxis([0.01, 0.03, 0.1, 0.3, 1, 3, 10], MEASURES[measure.value].label),
        Plot.line(rows, {x: "entries", y: measure.value, stroke: "table", marker: "circle", tip: true}),
      ],
    }),
  });
}
