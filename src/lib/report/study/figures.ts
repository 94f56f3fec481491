// The report's charts and crops, with their captions.

import type {Limited} from "../../fidelity/budget.js";
import {byCost, cheapest} from "../../fidelity/budget.js";
import {ownMethodsIn} from "../../fidelity/configuration.js";
import type {Results, Row} from "../../fidelity/study/results.js";
import type {Point} from "../../fidelity/study/verdict.js";
import {intervalOf} from "../../fidelity/tally.js";
import type {PrintError} from "../../optics/tally.js";
import {PRINT_ERRORS} from "../../optics/tally.js";
import {isNumeric} from "../../raster/methods/parameters.js";
import {type CostOptions, costChart, MOST_RANKED, rankingChart} from "../charts/costs.js";
import {cropChart, histogramChart} from "../charts/pixels.js";
import {gridsOf, heatMap, isLogarithmic, MOST_SERIES, seriesOf, sweepChart} from "../charts/sweeps.js";
import {brief, COST_NAMES, measureLabel, signed} from "../measures.js";
import {SOURCE} from "./columns.js";
import {type ChartBlock, slugs} from "./model.js";
import {errorTable} from "./tables.js";
import {histogramTable} from "./tidy.js";

const anyMeets = (points: readonly Point[], {budget}: CostOptions) => budget && cheapest(points, budget);

export function rankingFigure(rows: Results["rows"], candidates: readonly Point[], options: CostOptions): ChartBlock {
  const {length} = candidates;
  const which = length > MOST_RANKED ? `${MOST_RANKED} of the ${length} configurations` : "Every configuration";
  const budget = anyMeets(candidates, options) ? " The shaded line is the cheapest that meets the whole budget." : "";
  const {columns, rows: data} = errorTable(rows, options.budget, options.cost);
  return {
    id: "ranking",
    caption: `${which}, from the cheapest at the top to the dearest, with one mark for each source.${budget}${barsText(
      rows.filter(({label}) => candidates.some((point) => point.label === label)),
      options,
    )}`,
    chart: (size) => rankingChart(rows, {...options, ...size}),
    data: {columns: [SOURCE, ...columns], rows: data},
    pickable: true,
  };
}

function barsText(points: readonly Point[], {measure = "maxError"}: CostOptions): string {
  const hasBar = (point: Point): boolean => new Set(intervalOf(point, measure)).size > 1;
  return points.some(hasBar) ? " Bars are 95% confidence intervals." : "";
}

const MOST_GRIDS = 4;

/** The trade-offs that the points can show. `scope` ends a sentence, such as "on logic". */
export function tradeOffFigures(
  points: readonly Point[],
  id: string,
  scope: string,
  options: CostOptions,
): ChartBlock[] {
  const {measure = "maxError", cost = "fragments", budget} = options;
  const name = measureLabel(
    measure,
    points.some(({sampled}) => sampled),
  );
  const blocks: ChartBlock[] = [];
  if (new Set(points.map((point) => point[cost])).size > 1) {
    const ring = anyMeets(points, options) ? " The ring marks the cheapest that meets the budget." : "";
    blocks.push({
      id: `cost${id}`,
      caption: `${name} against ${COST_NAMES[cost].label.toLowerCase()}, ${scope}. Each mark is a configuration. The grey steps are the Pareto front: the least error to be had at each cost.${ring}`,
      chart: (size) => costChart(points, {...options, ...size}),
      data: errorTable(points.toSorted(byCost(cost)), budget, cost),
    });
  }
  const ours = points.filter(({own}) => !own);
  const owns = ownMethodsIn(points).flatMap(({name, parameters}) =>
    parameters
      .filter(isNumeric)
      .map(({name: x}) => ({x, words: `${name}'s ${x}`, swept: points.filter(({method}) => method === name)})),
  );
  const sweeps = [
    {x: "writer.pixel", words: "pixel size", swept: points},
    {x: "writer.levels", words: "levels", swept: points},
    {x: "writer.passes", words: "passes", swept: points},
    {x: "table", words: "table size", swept: ours},
    {x: "supersample", words: "supersampling", swept: ours},
    ...owns,
  ];
  const ids = slugs(sweeps.map(({words}) => words.replace("'s ", " ")));
  for (const [i, {x, words, swept}] of sweeps.entries()) {
    const series = seriesOf(swept, x);
    if (series.length === 0) continue;
    const some = series.length > MOST_SERIES ? ` It shows the first ${MOST_SERIES} of ${series.length} series.` : "";
    const slope = isLogarithmic(swept, x)
      ? " The slope is that of a least-squares line on these log–log axes: at −1 the error halves with each doubling, and at 0 it does not change."
      : "";
    blocks.push({
      id: `${ids[i]}${id}`,
      caption: `${name} against ${words}, ${scope}.${slope}${some}${barsText(
        series.slice(0, MOST_SERIES).flatMap((one) => one.points),
        options,
      )}`,
      chart: (size) => sweepChart(swept, x, {...options, ...size}),
      data: errorTable(
        series.flatMap((one) => one.points),
        budget,
        cost,
      ),
    });
  }
  const grids = gridsOf(points).slice(0, MOST_GRIDS);
  const names = slugs(grids.map((grid) => grid.name));
  const maps = grids.map(
    (grid, i): ChartBlock => ({
      id: `grid-${names[i]}${id}`,
      caption: `${name} of ${grid.name} by table size and supersampling, ${scope}. Darker is worse.${anyMeets(grid.points, options) ? " A tick means that the whole budget is met." : ""}`,
      chart: (size) => heatMap(grid.points, {...options, ...size}),
      data: errorTable(grid.points, budget, cost),
    }),
  );
  return [...blocks, ...maps].map((block) => ({...block, pickable: true}));
}

export function histogramFigure(row: Row, id: string): ChartBlock {
  return {
    id: `histogram-${id}`,
    caption: `The errors of ${row.label} on ${row.source}. Each bin is twice as wide as its neighbour nearer zero, and the middle one holds errors within 1/1024 of a grey level. Dotted lines stand at ±0.5 and ±1.`,
    chart: (size) => histogramChart(row.histogram, size),
    data: histogramTable({rows: [row]}),
  };
}

/** The surroundings of a row's largest error in a measure: for one in nm, those of its worst edge. None if it has no error. */
export function cropFigure(row: Row, id: string, measure?: Limited): ChartBlock[] {
  const {label, source} = row;
  const edge = PRINT_ERRORS.includes(measure as PrintError) ? row.worstEdge : undefined;
  const worst = edge ?? row.worst;
  if (!worst) return [];
  const {x, y, error, exact, kind, crop} = worst;
  const plus = (value: number): string => `${value > 0 ? "+" : ""}${brief(value)}`;
  const what = edge
    ? `an edge error of ${plus(edge.edgeError)} nm`
    : `${plus(error)} on an exact level of ${brief(exact)}`;
  const pixels = crop.errors.map((error, i) => ({
    column: crop.left + (i % crop.width),
    row: crop.bottom + crop.height - 1 - Math.floor(i / crop.width),
    exact: crop.exact[i],
    error,
  }));
  return [
    {
      id: `worst-${id}`,
      caption: `${label} on ${source}: ${what}, at (${signed(x)}, ${signed(y)}) µm. Kind: ${kind}.`,
      chart: (size) => cropChart(worst, size),
      data: {columns: Object.keys(pixels[0]).map((key) => ({key, label: key})), rows: pixels},
      small: true,
    },
  ];
}
