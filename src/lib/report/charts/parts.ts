// What the charts share. A chart is Plot options: a page draws them as they are, and svg.ts makes a file of them.
import * as Plot from "@observablehq/plot";
import {type Budget, type Limited, measureOf} from "../../fidelity/budget.js";
import type {Point} from "../../fidelity/study/verdict.js";
import {intervalOf} from "../../fidelity/tally.js";
import {methodNames} from "../../raster/methods/index.js";
import {brief, MEASURES, measureLabel, NOT_GIVEN} from "../measures.js";

export interface ChartOptions {
  /** Default: "maxError". */
  readonly measure?: Limited;
  readonly budget?: Budget;
  readonly width?: number;
  /** Adds tooltips. On a page, the plot's `value` is then the row under the pointer. */
  readonly tip?: boolean;
}

export const WIDTH = 680;

/** As in the thesis. No other mark is red. */
export const MINOR_COLOUR = "#8f1d1d";
export const MAJOR_COLOUR = "#f5222d";

/** Each reads on white and on near-black. */
const COLOURS = "#85858c #9c6b4e #3ca951 #a463f2 #d970b0 #4269d0 #9a9a1e #4fa3d9 #17998a #e08a00 #667a99".split(" ");
export const SYMBOLS = ["circle", "square", "triangle", "diamond", "cross", "star", "wye"] as const;

/** Each of our methods has a colour of its own. A user's are in the colour of the text, which none of ours has. */
export function methodColour(method: string): string {
  return methodNames.includes(method) ? COLOURS[methodNames.indexOf(method) % COLOURS.length] : "currentColor";
}

/** A user's methods take the symbols in turn, in the order of `shown`. */
export function methodSymbol(method: string, shown: readonly string[] = [method]): (typeof SYMBOLS)[number] {
  const own = shown.filter((name) => !methodNames.includes(name));
  return SYMBOLS[
    (own.includes(method) ? SYMBOLS.indexOf("square") + own.indexOf(method) : methodNames.indexOf(method)) %
      SYMBOLS.length
  ];
}

/**
 * A logarithmic scale over whole decades. Zero has no place on one, so it gets a tick of its own at the low end, and a
 * value that is not given gets one at the high end.
 */
export function logScale(given: readonly (number | undefined)[], format: (value: number) => string = brief) {
  const values = given.filter((value) => value !== undefined);
  const positive = values.filter((value) => value > 0).map(Math.log10);
  const high = Math.ceil(positive.reduce((a, b) => Math.max(a, b), positive[0] ?? 0));
  const low = Math.min(high - 1, Math.floor(positive.reduce((a, b) => Math.min(a, b), high)));
  const steps = high - low > 2 ? [1] : [1, 2, 5];
  const ticks = Array.from({length: high - low}, (_, i) => steps.map((step) => Number(`${step}e${low + i}`))).flat();
  const zero = 10 ** (low - Math.max(0.25, (high - low) / 8));
  const [top, beyond] = [Number(`1e${high}`), 10 ** (high + Math.max(0.25, (high - low) / 4))];
  const decades = values.length > 0 || given.length === 0 ? [...ticks, top] : [];
  const all = [
    ...(positive.length < values.length ? [zero] : []),
    ...decades,
    ...(values.length < given.length ? [beyond] : []),
  ];
  const tickFormat = (tick: number) => (tick === zero ? "0" : tick === beyond ? NOT_GIVEN : format(tick));
  return {
    at: (value?: number) => (value === undefined ? beyond : value || zero),
    /** The end of the decades. */
    top,
    scale: {
      // As good as "log" with so small a constant. On that scale d3 hides some labels, the zero's among them.
      type: "symlog",
      constant: zero * 1e-6,
      domain: [all[0], all.at(-1)],
      ticks: all,
      tickFormat,
      grid: true,
      inset: 8,
    } as Plot.ScaleOptions,
  };
}

/** The scale of a measure, and its limit on that scale if the budget has one. */
export function measureAxis(points: readonly Point[], {measure = "maxError", budget = {}}: ChartOptions) {
  const {unit, scale: factor} = MEASURES[measure];
  const limits = budget[measure] === undefined ? [] : [budget[measure]];
  const values = [...points.map((point) => measureOf(point, measure)), ...limits];
  const {at, scale} = logScale(values.map((value) => value * factor));
  const [least, most] = scale.domain as number[];
  const label = `${measureLabel(
    measure,
    points.some(({sampled}) => sampled),
  )} (${unit})`;
  return {
    value: (point: Point) => at(measureOf(point, measure) * factor),
    /** The ends of a point's confidence interval, as far as the scale reaches. */
    bar: [0, 1].map(
      (end) => (point: Point) => Math.max(least, Math.min(most, intervalOf(point, measure)[end] * factor)),
    ),
    limit: limits.map((limit) => at(limit * factor)),
    scale: {...scale, label, labelArrow: "none"} as Plot.ScaleOptions,
    title: (point: Point) => `${point.label}\n${label}: ${brief(measureOf(point, measure) * factor)}`,
  };
}

export const BUDGET_LINE = {stroke: "currentColor", strokeDasharray: "5 3", strokeWidth: 1.2};

export function budgetRule(limit: readonly number[]): Plot.Markish {
  return [
    Plot.ruleY(limit, BUDGET_LINE),
    Plot.text(limit, {y: Plot.identity, text: () => "budget", frameAnchor: "right", textAnchor: "start", dx: 4}),
  ];
}

export interface LegendEntry {
  readonly text: string;
  readonly colour: string;
  readonly symbol: Plot.SymbolType;
  readonly hollow?: boolean;
}

const LINE = 17;
const LETTER = 6.4;
export const shorten = (text: string, most: number) =>
  [...text].length > most ? `${[...text].slice(0, most - 1).join("")}…` : text;
export const textWidth = (texts: readonly string[]) => LETTER * texts.reduce((n, {length}) => Math.max(n, length), 0);

/** A chart with its legend under the axis. Plot's own legends are HTML, which an SVG file cannot hold. */
export function withLegend(entries: readonly LegendEntry[], options: Plot.PlotOptions): Plot.PlotOptions {
  const {width = WIDTH, height = 300, marginLeft = 56, marginRight = 48, marks = []} = options;
  const texts = entries.map(({text}) => shorten(text, Math.floor((width - 30) / LETTER)));
  const step = textWidth(texts) + 30;
  const left = step > width - marginLeft ? 4 - marginLeft : 0;
  const columns = Math.max(1, Math.floor((width - marginLeft) / step));
  const extra = Math.ceil(entries.length / columns) * LINE + 6;
  const legend = entries.map(({colour, symbol, hollow}, i) => {
    const [dx, dy] = [left + (i % columns) * step, 56 + Math.floor(i / columns) * LINE];
    const place = {frameAnchor: "bottom-left", dy} as const;
    return [
      Plot.dot([0], {...place, dx: dx + 4, symbol, r: 3.5, [hollow ? "stroke" : "fill"]: colour}),
      Plot.text([texts[i]], {...place, dx: dx + 14, text: Plot.identity, lineAnchor: "middle"}),
    ];
  });
  const margins = {marginLeft, marginRight, marginTop: options.marginTop ?? 26, marginBottom: 44 + extra};
  const x = {labelAnchor: "center", labelArrow: "none", labelOffset: 36, ...options.x} as const;
  return {
    ...options,
    ...margins,
    x,
    width,
    height: height + extra,
    style: {fontSize: "12px"},
    marks: [...marks, legend],
  };
}
