import * as Plot from "@observablehq/plot";
import {html} from "htl";
import {ANGLE_BITS, axesBits, MANTISSA_BITS, matchingBits} from "../../../lib/chapters/surface-splatting/formats.js";
import type {PictureError} from "../../../lib/chapters/surface-splatting/picture.js";
import type {BitsRow, SizeRow, TableRow} from "../../../lib/chapters/surface-splatting/sweeps.js";
import {decades, logAxis} from "../../kit/axes.js";
import {chart} from "../../kit/chart.js";
import {COLOR, SERIES} from "../../kit/colors.js";
import {count, percent, significant} from "../../kit/format.js";
import {DASHED} from "../../kit/marks.js";
import {table} from "../../kit/table.js";

export interface Results {
  readonly sample: {side: number; views: number; splats: number};
  readonly bits: readonly BitsRow[];
  readonly tables: readonly TableRow[];
  readonly formats: readonly ({format: keyof typeof NAMES; zoom: number} & PictureError)[];
  readonly sizes: {aspect: number; ellipses: number; rows: readonly SizeRow[]};
}

export const MEAN_ERROR = "Mean error of a pixel (out of 255)";
const NAMES = {
  axes: `axes and angle, ${axesBits()} bits`,
  conic: `fixed-point conic, ${3 * matchingBits(axesBits())} bits`,
  float32: "float32 conic, 96 bits",
};

export function describeSample({sample: {side, views, splats}}: Results): string {
  return `Pictures are ${views} views of a knot of ${count(splats)} splats, ${side} pixels a side, against the float64 reference.`;
}

/** The largest radius of the sweep at which the coefficients still beat the axes. */
export function crossover({sizes: {rows}}: Results): number {
  const errorOf = (format: string, radius: number): number =>
    rows.find((row) => row.format === format && row.radius === radius)?.outlineError ?? Number.NaN;
  return Math.max(
    ...rows.map(({radius}) => radius).filter((radius) => errorOf("conic", radius) < errorOf("axes", radius)),
  );
}

export function outlinesChart({sizes: {aspect, ellipses, rows}}: Results): HTMLElement {
  return chart({
    id: "outlines",
    caption: `The largest error of the radius in any direction, among ${count(ellipses)} ellipses of about each size, ${aspect}
      times as long as wide and turned at random. A line ends where some no longer close.`,
    rows: rows.map((row) => ({...row, format: NAMES[row.format]})),
    plot: (data) => ({
      height: 310,
      marginLeft: 54,
      x: {type: "log", base: 2, tickFormat: String, label: "Longer half-axis (pixels)", inset: 14},
      y: {type: "log", domain: [5e-5, 1]},
      color: {domain: [NAMES.axes, NAMES.conic], range: [COLOR.sample, COLOR.other], legend: true},
      marks: [
        logAxis(decades(-4, 0), "Error of the radius", percent),
        Plot.line(
          data.filter(({openShare}) => openShare === 0),
          {x: "radius", y: "outlineError", stroke: "format", marker: "circle", tip: true},
        ),
      ],
    }),
  });
}

export function bitsChart(results: Results): HTMLElement {
  const isChip = ({field, bits, other}: BitsRow): boolean =>
    other !== "unrounded" && bits === (field === "angle" ? ANGLE_BITS : MANTISSA_BITS);
  const place = {x: "bits", y: "meanError", stroke: "field"};
  return chart({
    id: "bits",
    caption: html`<span>Solid lines round one field alone. On dashed lines the other field is rounded as on the chip, and
      rings mark the <span class="published">chip's choice</span>. ${describeSample(results)}</span>`,
    rows: results.bits,
    plot: (rows) => ({
      height: 330,
      x: {label: "Bits", inset: 14, ticks: 10},
      y: {type: "log", insetTop: 8, insetBottom: 8},
      color: {domain: ["angle", "mantissa"], range: SERIES.slice(0, 2), legend: true},
      marks: [
        logAxis(decades(-2, 1), MEAN_ERROR),
        Plot.line(
          rows.filter(({other}) => other !== "unrounded"),
          {...place, strokeDasharray: DASHED["stroke-dasharray"]},
        ),
        Plot.line(
          rows.filter(({other}) => other === "unrounded"),
          {...place, marker: "circle", tip: true},
        ),
        Plot.dot(rows.filter(isChip), {...place, stroke: COLOR.published, r: 7, strokeWidth: 2}),
      ],
    }),
  });
}

export function formatsTable(results: Results): HTMLElement {
  return table({
    id: "formats",
    caption: `Errors are out of 255. The largest come from pixels that an outline takes in or lets go. ${describeSample(results)}`,
    rows: results.formats.map((row) => ({...row, format: NAMES[row.format]})),
    columns: [
      {key: "format", label: "Ellipse sent as"},
      {key: "zoom", label: "Zoom", format: (zoom) => `${zoom}×`},
      {key: "meanError", label: "Mean error", format: (error) => significant(error, 2)},
      {key: "maxError", label: "Largest", format: (error) => significant(error, error < 1 ? 2 : 3)},
      {key: "wrongShare", label: "Off by over 1", format: (share) => percent(share, 2)},
    ],
  });
}
