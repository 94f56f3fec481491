// The counterparts of the paper's Figures 6 to 12.
import * as Plot from "@observablehq/plot";
import {extent, groups} from "d3";
import {html} from "htl";
import {NODE_COUNTS} from "../../../lib/chapters/pixel-machine/configurations.js";
import type {Results} from "../../../lib/chapters/pixel-machine/results.js";
import {type ScalingRow, VARIANTS, type Variant} from "../../../lib/chapters/pixel-machine/sweeps.js";
import {decades, logAxis} from "../../kit/axes.js";
import {chart} from "../../kit/chart.js";
import {COLOR, SERIES} from "../../kit/colors.js";
import {select} from "../../kit/controls.js";
import {count} from "../../kit/format.js";
import {duration, times} from "./parts.js";

const [FEWEST, MOST] = extent(NODE_COUNTS) as [number, number];
const HEIGHT = 280;

/** One point of a sweep. */
export function point(
  {scaling}: Results,
  algorithm: string,
  size: number,
  variant: Variant = "One pipeline",
  nodes = MOST,
): ScalingRow {
  const wanted = Object.entries({algorithm, size, variant, nodes});
  const found = scaling.find((row) => wanted.every(([key, value]) => row[key as keyof ScalingRow] === value));
  if (!found) throw new Error(`The sweeps have no ${algorithm} of size ${size} on ${nodes} nodes.`);
  return found;
}

function timePlot(rows: ScalingRow[], name: (row: ScalingRow) => string, unit: string): Plot.PlotOptions {
  const series = groups(rows, name);
  const ideal = series.flatMap(([, [first]]) => [
    first,
    {...first, nodes: MOST, seconds: (first.seconds * FEWEST) / MOST},
  ]);
  const [least, most] = extent([...rows, ...ideal], ({seconds}) => seconds) as [number, number];
  const domain = [least / 1.2, most * 1.2];
  const steps = most / least > 200 ? [1] : [1, 2, 5];
  const ticks = decades(-6, 1)
    .flatMap((decade) => steps.map((step) => step * decade))
    .filter((tick) => tick >= domain[0] && tick <= domain[1]);
  // Lines that end together get their labels one above the other.
  const gap = (domain[1] / domain[0]) ** (15 / (HEIGHT - 68));
  const ends = rows.filter(({nodes}) => nodes === MOST).sort((a, b) => a.seconds - b.seconds);
  const heights: number[] = [];
  for (const {seconds} of ends) heights.push(Math.max(seconds, gap * (heights.at(-1) ?? 0)));
  const place = {x: "nodes", y: "seconds"};
  const title = (row: ScalingRow): string =>
    `${name(row)}, ${row.nodes} nodes: ${duration(row.seconds)}. Busiest: ${row.limit}`;
  const dots = {...place, r: 3.5, stroke: name, title};
  return {
    height: HEIGHT,
    marginLeft: 56,
    marginRight: 52,
    x: {type: "log", ticks: NODE_COUNTS, tickFormat: "d", label: "Pixel nodes", inset: 8},
    y: {type: "log", domain},
    color: {domain: series.map(([key]) => key), range: SERIES.slice(0, series.length), legend: series.length > 1},
    marks: [
      logAxis(ticks, `Simulated time for ${unit}`, duration),
      Plot.line(ideal, {...place, stroke: name, strokeWidth: 1, strokeDasharray: "1 3"}),
      Plot.line(rows, {...place, stroke: name}),
      Plot.dot(rows, {...dots, fill: name, filter: ({limit}) => limit === "pixel nodes"}),
      Plot.dot(rows, {...dots, fill: COLOR.paper, filter: ({limit}) => limit !== "pixel nodes"}),
      Plot.text(ends, {
        x: MOST,
        y: heights,
        text: ({speedUp}) => times(speedUp),
        fill: name,
        fontWeight: 600,
        textAnchor: "start",
        dx: 10,
      }),
    ],
  };
}

interface ScalingSeries {
  readonly id: string;
  /** Its number in the paper. */
  readonly figure: number;
  readonly unit: string;
  readonly what: string;
  name(size: number): string;
}

const square = (size: number): string => `${size} × ${size}`;
const long = (size: number): string => `${size} long`;

const SUBJECTS: Record<string, ScalingSeries> = {
  "raster operations": {id: "raster", figure: 6, unit: "one box", what: "Filled boxes", name: square},
  points: {id: "points", figure: 7, unit: "one point", what: "Points", name: String},
  "aliased vectors": {
    id: "aliased",
    figure: 8,
    unit: "one vector",
    what: "Aliased vectors at random angles",
    name: long,
  },
  "antialiased vectors": {
    id: "antialiased",
    figure: 9,
    unit: "one vector",
    what: "The same vectors, antialiased",
    name: long,
  },
  triangles: {
    id: "triangles",
    figure: 10,
    unit: "one triangle",
    what: "Random Gouraud triangles inside a square",
    name: square,
  },
  spheres: {id: "spheres", figure: 11, unit: "one sphere", what: "Phong spheres", name: (size) => `${size} across`},
  "ray tracing": {id: "rays", figure: 12, unit: "the picture", what: "Ray tracing", name: (size) => `${size} objects`},
};

export function scalingChart({scaling}: Results, algorithm: string): HTMLElement {
  const {id, figure, unit, what, name} = SUBJECTS[algorithm];
  const all = scaling.filter((row) => row.algorithm === algorithm);
  const sizes = groups(all, ({size}) => size).map(([, [row]]) => row);
  const [{size, frame}] = sizes;
  const samples = sizes.map(({sample}) => count(sample));
  const sample =
    algorithm === "ray tracing"
      ? `${name(size)} that fit a node's memory, in ${square(frame)} pixels`
      : sizes.length > 1
        ? `sizes are in pixels, and times are means over ${samples[0]} of the smallest down to ${samples.at(-1)} of the largest`
        : `the mean over ${samples[0]}`;
  // With one size, there is room to show every variant at once.
  const variant = sizes.length > 1 ? select({label: "Machine", values: Object.keys(VARIANTS)}) : undefined;
  return chart({
    id,
    caption: html`<span>${what}: ${sample}. After the paper's <span class="published">Figure ${figure}</span>.</span>`,
    controls: variant,
    rows: () => all.filter((row) => !variant || row.variant === variant.value),
    plot: (rows) => timePlot(rows, (row) => (variant ? name(row.size) : row.variant), unit),
  });
}
