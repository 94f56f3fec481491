import * as Plot from "@observablehq/plot";
import {html} from "htl";
import {MAJOR_ERROR} from "../../../lib/fidelity/compare.js";
import {logScale} from "../../../lib/report/charts/parts.js";
import {chart} from "../../kit/chart.js";
import {COLOR} from "../../kit/colors.js";
import {controls} from "../../kit/controls.js";
import {significant} from "../../kit/format.js";
import {
  DOT,
  describe,
  type Point,
  patternControl,
  pointOf,
  publishedPoints,
  scales,
  THESIS,
  writerLine,
} from "./points.js";
import type {Timings} from "./timings.js";

/** Errors below this are drawn at it. `exact` has none at all. */
const FLOOR = 0.001;

export function timesChart(timings: Timings): HTMLElement {
  const pattern = patternControl();
  const ours = () => timings.of("thesis", "kernels").filter((row) => row.pattern === pattern.value);
  const figure = chart({
    id: "times",
    caption: html`<span>The time to upload and draw a stamp, against the <span class="published">thesis's figures</span> for
      its own patterns. Left of the dashed line, a renderer keeps up with the writer. Our marks are medians, on a line
      from the fastest batch to the slowest.</span>`,
    controls: controls(pattern),
    height: 560,
    rows: () => [...publishedPoints(pattern.value), ...ours().map(pointOf)],
    plot(points, width) {
      const labels = [...new Set(points.map(({label}) => label))];
      const {x, ...others} = scales(points);
      return {
        ...others,
        x: {...x, ticks: (x.ticks as number[]).filter((_, i) => width >= 500 || i % 2 === 0)},
        caption: `The pattern is ${pattern.value}. ${timings.source(ours())}`,
        height: 70 + 18 * labels.length,
        marginLeft: width < 500 ? 176 : 210,
        y: {
          domain: labels,
          label: null,
          grid: true,
          tickSize: 0,
          tickFormat: (label) => (width < 500 ? label.replace(" SS", "") : label),
        },
        marks: [
          writerLine(),
          Plot.ruleY(points, {y: "label", x1: "min", x2: "max", stroke: "series", strokeWidth: 2}),
          Plot.dot(points, {...DOT, y: "label", title: describe, tip: true}),
        ],
      };
    },
  });
  return timings.follow(figure);
}

/** The points that no other beats in both time and error, fastest first. */
function frontOf(points: readonly Point[]): Point[] {
  const byTime = points.toSorted((a, b) => a.median - b.median);
  return byTime.filter((point, i) => byTime.slice(0, i).every((faster) => errorOf(faster) > errorOf(point)));
}

const errorOf = ({maxError = 0}: Point): number => Math.max(maxError, FLOOR);

export function paretoChart(timings: Timings): HTMLElement {
  const pattern = patternControl("mixed");
  const ours = () => timings.of("thesis", "kernels", "cpu").filter((row) => row.pattern === pattern.value);
  const figure = chart({
    id: "pareto",
    caption: html`<span>Time against the largest error before rounding, which for our marks is that of the first stamp
      timed. The numbered steps join those of ours that nothing beats in both. Errors above the solid line are
      <span class="major">major</span>, and those below ${FLOOR} are drawn at that height.</span>`,
    controls: controls(pattern),
    height: 480,
    rows: () =>
      [...publishedPoints(pattern.value), ...ours().map(pointOf)].filter(({maxError}) => maxError !== undefined),
    plot(points) {
      const front = frontOf(points.filter(({series}) => series !== THESIS));
      const title = (point: Point): string => `${describe(point)}\nLargest error ${significant(point.maxError ?? 0)}`;
      const {scale} = logScale([MAJOR_ERROR, ...points.map(errorOf)], significant);
      return {
        ...scales(points),
        subtitle: front.map(({label, series}, i) => `${i + 1}: ${label} (${series})`).join(". "),
        caption: `The pattern is ${pattern.value}. ${timings.source(ours())}`,
        height: 380,
        marginTop: 44,
        y: {...scale, label: "Largest error, in grey levels"},
        marks: [
          writerLine(),
          Plot.ruleY([MAJOR_ERROR], {stroke: COLOR.major}),
          Plot.line(front, {x: "median", y: errorOf, curve: "step-after", strokeOpacity: 0.35, strokeWidth: 2}),
          Plot.dot(points, {...DOT, y: errorOf, fillOpacity: 0.85, title, tip: true}),
          Plot.dot(front, {x: "median", y: errorOf, r: 7}),
          Plot.text(front, {x: "median", y: errorOf, text: (_, i) => i + 1, dx: -14}),
        ],
      };
    },
  });
  return timings.follow(figure);
}
