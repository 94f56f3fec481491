// What the two charts share.
import * as Plot from "@observablehq/plot";
import {PUBLISHED} from "../../../lib/fidelity/published.js";
import {labelOfCase} from "../../../lib/fidelity/timing/cases.js";
import {PUBLISHED_RENDERER, PUBLISHED_TIMINGS, WRITER_PERIOD} from "../../../lib/fidelity/timing/published.js";
import {type TimingRow, whereOf} from "../../../lib/fidelity/timing/rows.js";
import {logScale} from "../../../lib/report/charts/parts.js";
import {COLOR, SERIES} from "../../kit/colors.js";
import {type Control, radios} from "../../kit/controls.js";
import {count, significant} from "../../kit/format.js";

export const THESIS = `Published: ${PUBLISHED_RENDERER}`;

export function patternControl(value = "logic"): Control<string> {
  return radios({label: "Pattern", values: ["logic", "mixed"], value});
}

export interface Point {
  readonly label: string;
  readonly series: string;
  readonly renderer: string;
  readonly pattern: string;
  readonly unit: "ms";
  readonly origin?: TimingRow["origin"] | "published";
  readonly date?: string;
  readonly median: number;
  readonly min: number;
  readonly max: number;
  readonly maxError?: number;
}

export function pointOf(row: TimingRow): Point {
  const {label, renderer, stamp, maxError, pattern, origin, date} = row;
  return {label, series: whereOf(row), renderer, ...stamp, maxError, pattern, unit: "ms", origin, date};
}

export function publishedPoints(pattern: string): Point[] {
  return PUBLISHED_TIMINGS.filter((row) => row.pattern === pattern).map((row) => {
    const label = labelOfCase(row);
    const maxError = PUBLISHED.find((other) => other.pattern === pattern && labelOfCase(other) === label)?.maxError;
    return {
      label,
      series: THESIS,
      renderer: PUBLISHED_RENDERER,
      median: row.stamp,
      min: row.stamp,
      max: row.stamp,
      maxError,
      pattern,
      unit: "ms",
      origin: "published",
    };
  });
}

/** Short enough for a phone. */
const tick = (time: number): string => (time < 1000 ? significant(time) : `${time / 1000}k`);

export function scales(points: readonly Point[]) {
  const looks = {
    Published: [COLOR.published, "diamond"],
    WebGL: [SERIES[3], "circle"],
    WebGPU: [SERIES[2], "square"],
    CPU: [COLOR.muted, "triangle"],
  };
  const domain = [...new Set(points.map(({series}) => series))];
  const look = (i: number): string[] => domain.map((series) => looks[series.split(/\W/)[0] as keyof typeof looks][i]);
  const {scale} = logScale([WRITER_PERIOD, ...points.flatMap(({min, max}) => [min, max])], tick);
  return {
    x: {...scale, label: "Milliseconds a stamp"},
    color: {domain, range: look(0)},
    symbol: {domain, range: look(1), legend: true},
  };
}

export const writerLine = (): Plot.Markish => [
  Plot.ruleX([WRITER_PERIOD], {strokeDasharray: "5 3"}),
  Plot.text([WRITER_PERIOD], {
    x: Plot.identity,
    text: () => `${count(1000 * WRITER_PERIOD)} µs`,
    frameAnchor: "top",
    dy: -14,
  }),
];

export const DOT = {x: "median", fill: "series", symbol: "series", r: 3.5} as const;

export const describe = ({label, series, median, min, max}: Point): string =>
  `${label}\n${series}\n${significant(median)} ms${min < max ? `, from ${significant(min)} to ${significant(max)}` : ""}`;
