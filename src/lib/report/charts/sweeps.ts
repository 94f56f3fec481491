// Error against one parameter, and against two.
import * as Plot from "@observablehq/plot";
import {measureOf, meets} from "../../fidelity/budget.js";
import {labelOf} from "../../fidelity/configuration.js";
import {fitPowerLaw, type PowerLaw} from "../../fidelity/statistics.js";
import type {Point} from "../../fidelity/study/verdict.js";
import {lengthText} from "../../fidelity/writer-choice.js";
import {valueIn} from "../../raster/methods/parameters.js";
import {brief, MEASURES} from "../measures.js";
import {budgetRule, type ChartOptions, measureAxis, methodColour, SYMBOLS, WIDTH, withLegend} from "./parts.js";

/** The name of a parameter whose values are numbers, or one of "writer.pixel", "writer.levels" and "writer.passes". */
export type Swept = string;

const AXES = {
  table: {label: "Table size (entries a side)", tickFormat: String},
  supersample: {label: "Supersampling (sub-pixels a pixel)", tickFormat: (n: number) => `${n}×${n}`},
  "writer.pixel": {label: "Pixel size", tickFormat: lengthText},
  "writer.levels": {label: "Grey levels", tickFormat: String},
  "writer.passes": {label: "Passes", tickFormat: String},
};

const sweptValue = (point: Point, x: Swept) =>
  x.startsWith("writer.") ? valueIn(point.writer ?? {}, x.slice("writer.".length)) : valueIn(point, x);
const along = (x: Swept) => (point: Point) => Number(sweptValue(point, x));

/** A user's parameter may be zero or less, which a logarithmic axis cannot show. */
export const isLogarithmic = (points: readonly Point[], x: Swept): boolean =>
  !points.some((point) => along(x)(point) <= 0);

function axisOf(points: readonly Point[], x: Swept): Plot.ScaleOptions {
  const own = points[0]?.own?.parameters.find(({name}) => name === x);
  const words = own ? {label: own.label, tickFormat: String} : AXES[x as keyof typeof AXES];
  return {...(isLogarithmic(points, x) ? {type: "log", base: 2} : {type: "linear"}), ...words};
}

export interface Series<P extends Point = Point> {
  readonly name: string;
  readonly method: string;
  readonly points: readonly P[];
  readonly fit?: PowerLaw;
}

/** The runs of one source's points that differ only in one parameter, each with its line on log–log axes. */
export function seriesOf<P extends Point>(points: readonly P[], x: Swept, {measure = "maxError"}: ChartOptions = {}) {
  const groups = new Map<string, P[]>();
  for (const point of points.filter((point) => sweptValue(point, x) !== undefined)) {
    const name = labelOf(point, [x]);
    groups.set(name, [...(groups.get(name) ?? []), point]);
  }
  return [...groups]
    .filter(([, group]) => group.length > 1)
    .map(([name, group]): Series<P> => {
      const sorted = group.toSorted((a, b) => along(x)(a) - along(x)(b));
      const fit = isLogarithmic(points, x)
        ? fitPowerLaw(sorted.map((point) => [along(x)(point), measureOf(point, measure)]))
        : undefined;
      return {name, method: group[0].method, points: sorted, fit};
    });
}

/** More lines than this cannot be told apart. */
export const MOST_SERIES = 14;
const DASHES = ["none", "6 2", "2 2", "8 2 2 2"];

export interface SweepOptions extends ChartOptions {
  /** The colour of the series that a point belongs to. Default: its method's. */
  colourOf?(point: Point): string;
}

/** Log–log, with a line for each series and its fitted slope in the legend. `points` are those of one source. */
export function sweepChart(points: readonly Point[], x: Swept, options: SweepOptions = {}): Plot.PlotOptions {
  const {width, tip, colourOf = ({method}: Point) => methodColour(method)} = options;
  const series = seriesOf(points, x, options)
    .slice(0, MOST_SERIES)
    .map((one, i, all) => {
      const nth = all.slice(0, i).filter(({method}) => methodColour(method) === methodColour(one.method)).length;
      const text = one.fit ? `${one.name}: slope ${one.fit.slope.toFixed(2).replace("-", "−")}` : one.name;
      return {...one, text, colour: colourOf(one.points[0]), symbol: SYMBOLS[nth % SYMBOLS.length], nth};
    });
  const shown = series.flatMap((one) => one.points);
  const {value: y, bar, limit, scale, title} = measureAxis(shown, options);
  const ticks = [...new Set(shown.map(along(x)))].sort((a, b) => a - b);
  return withLegend(series, {
    width,
    x: {inset: 16, ticks: ticks.length > 12 ? undefined : ticks, ...axisOf(points, x)},
    y: scale,
    marks: [
      budgetRule(limit),
      series.map(({points: own, colour, symbol, nth}) => [
        Plot.line(own, {x: along(x), y, stroke: colour, strokeDasharray: DASHES[nth % DASHES.length]}),
        Plot.ruleX(own, {x: along(x), y1: bar[0], y2: bar[1], stroke: colour, strokeOpacity: 0.6}),
        Plot.dot(own, {x: along(x), y, fill: colour, symbol, r: 3.5}),
      ]),
      tip ? Plot.tip(shown, Plot.pointer({x: along(x), y, title})) : null,
    ],
  });
}

/** The groups of one source's points that vary in both table size and supersampling, and in nothing else. */
export function gridsOf<P extends Point>(points: readonly P[]): {name: string; points: P[]}[] {
  const both = points.filter(({own, table, supersample}) => !own && table && supersample);
  const nameOf = (point: P) => labelOf(point, ["table", "supersample"]);
  const varies = (group: P[], key: "table" | "supersample") => group.some((point) => point[key] !== group[0][key]);
  return [...new Set(both.map(nameOf))]
    .map((name) => ({name, points: both.filter((point) => nameOf(point) === name)}))
    .filter((grid) => varies(grid.points, "table") && varies(grid.points, "supersample"));
}

/** One of `gridsOf`, with each value written in its cell. A tick marks those that meet the whole budget. */
export function heatMap(points: readonly Point[], options: ChartOptions = {}): Plot.PlotOptions {
  const {measure = "maxError", budget, width = WIDTH, tip} = options;
  const {value, scale, title} = measureAxis(points, {measure});
  const [low, high] = scale.domain as [number, number];
  const cell = {x: "table", y: "supersample"};
  const passes = (point: Point) => budget && meets(point, budget);
  const text = (point: Point) =>
    `${brief(measureOf(point, measure) * MEASURES[measure].scale)}${passes(point) ? " ✓" : ""}`;
  const fontSize = width / new Set(points.map(({table}) => table)).size < 64 ? 9 : 12;
  return withLegend([], {
    width,
    height: 70 + 38 * new Set(points.map(({supersample}) => supersample)).size,
    padding: 0.04,
    x: {type: "band", ...AXES.table},
    y: {type: "band", reverse: true, tickFormat: AXES.supersample.tickFormat, label: "Supersampling"},
    color: {type: "log", domain: [low, high], range: ["#f4f1fb", "#a48fd6"], interpolate: "lab"},
    marks: [
      Plot.cell(points, {...cell, fill: value}),
      Plot.text(points, {...cell, text, fill: "black", fontSize}),
      Plot.text([scale.label], {frameAnchor: "top-left", dy: -18, text: Plot.identity}),
      tip ? Plot.tip(points, Plot.pointer({...cell, title})) : null,
    ],
  });
}
