import * as Plot from "@observablehq/plot";
import {html} from "htl";
import {MAJOR_ERROR, MINOR_ERROR} from "../../../lib/fidelity/compare.js";
import type {MaskMeasures} from "../../../lib/fidelity/masks/schemes.js";
import {CUTS} from "../../../lib/fidelity/masks/slopes.js";
import type {Results} from "../../../lib/fidelity/study/results.js";
import type {Equalize} from "../../../lib/raster/methods/parameters.js";
import {chart} from "../chart.js";
import {COLOR} from "../colors.js";
import {controls, radios} from "../controls.js";
import {fixed, percent} from "../format.js";
import {table} from "../table.js";
import {majorShare, rowOf, SCHEME_SCALES, sampleOf} from "./findings.js";

const limits = (): Plot.Markish => [
  Plot.ruleY([MINOR_ERROR], {stroke: COLOR.minor, strokeDasharray: "4 3"}),
  Plot.ruleY([MAJOR_ERROR], {stroke: COLOR.major}),
];

function measureControl() {
  const format = (key: string): string => (key === "maxError" ? "Largest" : "Mean");
  return radios({label: "Error", values: ["maxError", "meanError"] as const, format});
}

const errorLabel = (key: string): string => `${key === "maxError" ? "Largest" : "Mean"} error, in grey levels`;

export function slopeChart({slopes, samples}: MaskMeasures): HTMLElement {
  const cut = radios({label: "Cut", values: Object.keys(CUTS), value: "between rows"});
  const measure = measureControl();
  return chart({
    id: "slopes",
    caption: html`<span>The error of a pixel that one sloped side crosses, alone or cut off by its trapezoid's top, for
      ${samples} random sides in each band of angles. <code>corner</code> has the sloped masks of <code>nested</code>,
      and lies on top of it. So do all four equalized schemes when the side is uncut.</span>`,
    controls: controls(cut, measure),
    height: 400,
    rows: () => slopes.filter((band) => band.cut === cut.value),
    plot: (rows) => ({
      height: 300,
      ...SCHEME_SCALES,
      x: {domain: [0, 90], ticks: [0, 15, 30, 45, 60, 75, 90], label: "Angle from the vertical, in degrees"},
      y: {zero: true, nice: true, grid: true, label: errorLabel(measure.value)},
      marks: [
        measure.value === "maxError" ? limits() : null,
        Plot.line(rows, {x: "degrees", y: measure.value, stroke: "equalize"}),
        Plot.dot(rows, {x: "degrees", y: measure.value, stroke: "equalize", symbol: "equalize", tip: true}),
      ],
    }),
  });
}

/** Where the major errors of some schemes lie, pattern by pattern. */
export function schemeTable(results: Results, id: string, schemes: readonly Equalize[]): HTMLElement {
  const share = (key: string, label: string) => ({key, label, format: (value: number) => percent(value, 2)});
  const rows = results.sources.flatMap(({name}) =>
    schemes.map((equalize) => {
      const row = rowOf(results, name, equalize);
      const [sloped, corners, joints] = (["sloped edge", "corner", "joint"] as const).map((kind) =>
        row.kinds.some((each) => each.kind === kind) ? majorShare(row, kind) : undefined,
      );
      return {source: name, equalize, maxError: row.maxError, all: row.majorShare, sloped, corners, joints};
    }),
  );
  return table({
    id,
    caption: html`<span><code>trap-mask</code> without supersampling, on ${sampleOf(results)}: the largest error, and the
      share of pixels with a <span class="major">major</span> one, among all that are not empty and among three kinds.
      A joint is a pixel that two primitives reach.</span>`,
    rows,
    columns: [
      {key: "source", label: "Pattern"},
      {key: "equalize", label: "Scheme"},
      {key: "maxError", label: "Largest", format: (error) => fixed(error)},
      share("all", "All"),
      share("sloped", "Sloped edges"),
      share("corners", "Corners"),
      share("joints", "Joints"),
    ],
  });
}

export function supersampleChart(results: Results): HTMLElement {
  const source = radios({label: "Pattern", values: results.sources.map(({name}) => name), value: "mixed"});
  const measure = measureControl();
  return chart({
    id: "supersampling",
    caption: html`<span>Error of <code>trap-mask</code> against supersampling, on ${sampleOf(results)}. Errors above the
      dashed line are <span class="minor">minor</span>, and above the solid one <span class="major">major</span>.</span>`,
    controls: controls(source, measure),
    height: 400,
    rows: () => results.rows.filter((row) => row.source === source.value).map(({kinds, ...row}) => row),
    plot: (rows) => ({
      height: 300,
      ...SCHEME_SCALES,
      x: {type: "point", tickFormat: (n: number) => `${n} × ${n}`, label: "Sub-pixels in a pixel", padding: 0.2},
      y: {type: "log", base: 2, tickFormat: "~f", nice: true, grid: true, label: errorLabel(measure.value)},
      marks: [
        limits(),
        Plot.line(rows, {x: "supersample", y: measure.value, stroke: "equalize"}),
        Plot.dot(rows, {x: "supersample", y: measure.value, stroke: "equalize", symbol: "equalize", r: 4, tip: true}),
      ],
    }),
  });
}
