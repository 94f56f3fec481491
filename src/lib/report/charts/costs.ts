// Which configuration to choose: error against cost, and every configuration in order of cost.
import * as Plot from "@observablehq/plot";
import {byCost, type CostName, cheapest, contenders, paretoFront} from "../../fidelity/budget.js";
import type {Row} from "../../fidelity/study/results.js";
import {overall, type Point} from "../../fidelity/study/verdict.js";
import {methodNames} from "../../raster/methods/index.js";
import {COST_NAMES} from "../measures.js";
import {costColumn} from "../study/columns.js";
import {cellText} from "../table.js";
import {
  BUDGET_LINE,
  budgetRule,
  type ChartOptions,
  type LegendEntry,
  logScale,
  measureAxis,
  methodColour,
  methodSymbol,
  SYMBOLS,
  shorten,
  textWidth,
  WIDTH,
  withLegend,
} from "./parts.js";

export interface CostOptions extends ChartOptions {
  /** Default: "fragments". */
  readonly cost?: CostName;
}

const compact = new Intl.NumberFormat("en-US", {notation: "compact"}).format;
const methodsIn = (points: readonly Point[]) => [...new Set(points.map(({method}) => method))];

/** Each point by its method, the Pareto front as steps, and a ring around the cheapest that meets the budget. */
export function costChart(points: readonly Point[], options: CostOptions = {}): Plot.PlotOptions {
  const {cost = "fragments", measure, budget, width, tip} = options;
  const {value: y, limit, scale, title} = measureAxis(points, options);
  const costs = logScale(
    points.map((point) => point[cost]),
    compact,
  );
  const x = (point: Point) => costs.at(point[cost]);
  const front = paretoFront(contenders(points), cost, measure);
  const best = budget && cheapest(points, budget, cost);
  const steps = [
    ...front.map((point) => [x(point), y(point)]),
    ...front.slice(-1).map((point) => [costs.top, y(point)]),
  ];
  const legend = methodsIn(points).map((text, _, all) => ({
    text,
    colour: methodColour(text),
    symbol: methodSymbol(text, all),
  }));
  const ring: LegendEntry[] = best ? [{text: best.label, colour: "currentColor", symbol: "circle", hollow: true}] : [];
  const {label} = COST_NAMES[cost];
  const costOf = (point: Point): string => cellText(point, costColumn(cost));
  return withLegend([...legend, ...ring], {
    width,
    x: {...costs.scale, label: cost === "tableBytes" ? `${label} (bytes)` : label},
    y: scale,
    marks: [
      budgetRule(limit),
      Plot.line(steps, {curve: "step-after", strokeOpacity: 0.35, strokeWidth: 2}),
      legend.map(({text, colour, symbol}) =>
        Plot.dot(
          points.filter(({method}) => method === text),
          {x, y, fill: colour, symbol, r: methodNames.includes(text) ? 3.5 : 5, fillOpacity: 0.85},
        ),
      ),
      best && Plot.dot([best], {x, y, r: 8}),
      tip ? Plot.tip(points, Plot.pointer({x, y, title: (p) => `${title(p)}\n${label}: ${costOf(p)}`})) : null,
    ],
  });
}

/** As many as a printed page holds with their caption. */
export const MOST_RANKED = 40;

/** A line for each configuration that all sources share, cheapest first, with a mark for each source. */
export function rankingChart(rows: readonly Row[], options: CostOptions = {}): Plot.PlotOptions {
  const {cost, budget, width = WIDTH, tip} = options;
  const all = overall(rows).sort(byCost(cost));
  const best = budget && cheapest(all, budget, cost);
  const first = Math.max(0, Math.min(all.length - MOST_RANKED, (best ? all.indexOf(best) : 0) - MOST_RANKED / 2));
  const labels = all.slice(first, first + MOST_RANKED).map(({label}) => label);
  const shown = rows.filter(({label}) => labels.includes(label));
  const {value: x, bar, limit, scale, title} = measureAxis(shown, options);
  const sources = [...new Set(rows.map(({source}) => source))];
  const apart = sources.length > 1 && sources.length <= SYMBOLS.length;
  const symbolOf = (source: string) => SYMBOLS[apart ? sources.indexOf(source) : 0];
  const legend = sources.map((text) => ({text, colour: "currentColor", symbol: symbolOf(text), hollow: true}));
  const marginLeft = Math.min(width * 0.5, textWidth(labels) + 12);
  const narrow = width - marginLeft < 320;
  const ticks = (scale.ticks as number[]).filter((_, i) => !narrow || i % 2 === 0);
  return withLegend(apart ? legend : [], {
    width,
    height: 70 + 17 * labels.length,
    marginLeft,
    marginRight: 20,
    x: {...scale, ticks},
    y: {type: "band", domain: labels, label: null, tickSize: 0, tickFormat: (text) => shorten(text, marginLeft / 6)},
    symbol: {type: "identity"},
    marks: [
      best && Plot.cell([best], {y: "label", fillOpacity: 0.12}),
      Plot.gridY(),
      Plot.ruleY(shown, {
        y: "label",
        x1: bar[0],
        x2: bar[1],
        stroke: (row) => methodColour(row.method),
        strokeOpacity: 0.6,
      }),
      Plot.ruleX(limit, BUDGET_LINE),
      Plot.text(limit, {x: Plot.identity, text: () => "budget", frameAnchor: "top", dy: -14}),
      Plot.dot(shown, {
        x,
        y: "label",
        r: 3.5,
        symbol: (row) => symbolOf(row.source),
        stroke: (row) => methodColour(row.method),
      }),
      tip ? Plot.tip(shown, Plot.pointer({x, y: "label", title: (row) => `${row.source}\n${title(row)}`})) : null,
    ],
  });
}
