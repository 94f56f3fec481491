import * as Plot from "@observablehq/plot";
import {html} from "htl";
import type {DiscErrors} from "../../../lib/chapters/area-sampling/disc-sweep.js";
import {FITS} from "../../../lib/chapters/area-sampling/discs.js";
import {decades, logAxis} from "../../kit/axes.js";
import {chart} from "../../kit/chart.js";
import {COLOR, SERIES, severity} from "../../kit/colors.js";
import {type Control, controls, radios} from "../../kit/controls.js";
import {count, significant} from "../../kit/format.js";
import {table} from "../../kit/table.js";

interface Sweep {
  readonly places: number;
  readonly rows: readonly DiscErrors[];
}

const TICKS = {sides: {base: 2, tickFormat: String}, bytes: {}, fragments: {}};

function radiusControl({rows}: Sweep): Control<number> {
  return radios({label: "Radius in pixels", values: [...new Set(rows.map(({radius}) => radius))], value: 16});
}

/** The polygon of that fit with the fewest sides that stays within half a level. */
export function fewestSides({rows}: Sweep, radius: number, way: string): DiscErrors | undefined {
  return rows.find((row) => row.radius === radius && row.way === way && row.maxError <= 0.5);
}

export function circleChart(sweep: Sweep): HTMLElement {
  const radius = radiusControl(sweep);
  const cost = radios({label: "Against", values: ["sides", "bytes", "fragments"] as const});
  return chart({
    id: "circle-errors",
    caption: html`<span>The largest error against the exact disc, over ${sweep.places} random places of its centre within
      a pixel. The two <span class="sample">shortcuts by distance</span> have no sides to add. Bytes and
      fragments are counted for one disc, and a fragment is one pixel that one primitive touches.</span>`,
    controls: controls(radius, cost),
    rows: () => sweep.rows.filter((row) => row.radius === radius.value && !["exact", "reader"].includes(row.way)),
    plot: (rows) => {
      const [polygons, shaders] = [true, false].map((has) => rows.filter(({sides}) => (sides !== undefined) === has));
      return {
        height: 330,
        marginRight: 56,
        x: {
          type: "log",
          label: `${cost.value[0].toUpperCase()}${cost.value.slice(1)}`,
          inset: 10,
          ...TICKS[cost.value],
        },
        y: {type: "log", domain: [0.001, 100]},
        color: {domain: FITS, range: SERIES.slice(0, 2), legend: true},
        marks: [
          logAxis(decades(-3, 2), "Largest error (grey levels)"),
          Plot.ruleY(shaders, {y: "maxError", stroke: COLOR.sample, strokeDasharray: "4 3", strokeWidth: 1.5}),
          shaders
            .toSorted((a, b) => b.maxError - a.maxError)
            .map((row, i) =>
              Plot.text([row], {
                y: "maxError",
                text: "way",
                fill: COLOR.sample,
                frameAnchor: "right",
                textAnchor: "start",
                dx: 4,
                dy: i === 0 ? -5 : 5,
              }),
            ),
          cost.value === "sides" ? null : Plot.dot(shaders, {x: cost.value, y: "maxError", fill: COLOR.sample, r: 4}),
          Plot.line(polygons, {x: cost.value, y: "maxError", stroke: "way", marker: "circle", clip: true, tip: true}),
        ],
      };
    },
  });
}

export function circleTable(sweep: Sweep): HTMLElement {
  const radius = radiusControl(sweep);
  const name = ({way, sides}: DiscErrors): string =>
    sides ? `${way === "reader" ? "as read from a file" : way}, ${sides} sides` : `disc, ${way}`;
  return table({
    id: "circle-costs",
    caption: `What one disc would cost a GPU, counted and not timed: the polygons with the fewest sides in the sweep that
      stay within half a level, against the disc as three numbers.`,
    controls: controls(radius),
    rows: () =>
      sweep.rows
        .filter((row) => row.radius === radius.value)
        .filter((row) => !row.sides || row === fewestSides(sweep, row.radius, row.way))
        .map((row) => ({...row, way: name(row)})),
    columns: [
      {key: "way", label: "Drawn as"},
      {
        key: "maxError",
        label: "Largest error",
        format: (error) => significant(error, 2),
        render: (text, {maxError}) => html`<span class=${severity(maxError)}>${text}</span>`,
      },
      {key: "primitives", label: "Primitives", format: (value) => count(value)},
      {key: "bytes", label: "Bytes", format: (value) => count(value)},
      {key: "fragments", label: "Fragments", format: (value) => count(value)},
    ],
  });
}
