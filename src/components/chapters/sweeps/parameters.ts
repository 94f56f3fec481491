// Error against each parameter.
import * as Plot from "@observablehq/plot";
import type {Row} from "../../../lib/fidelity/study/results.js";
import type {Point} from "../../../lib/fidelity/study/verdict.js";
import {PARAMETERS, valueIn} from "../../../lib/raster/methods/parameters.js";
import type {ChartOptions} from "../../../lib/report/charts/parts.js";
import {measureAxis, methodColour, SYMBOLS, withLegend} from "../../../lib/report/charts/parts.js";
import {gridsOf, heatMap, type Swept, seriesOf, sweepChart} from "../../../lib/report/charts/sweeps.js";
import {LABEL} from "../../../lib/report/study/columns.js";
import {kindTable} from "../../../lib/report/study/tables.js";
import {COLOR, SERIES} from "../../kit/colors.js";
import {radios, select} from "../../kit/controls.js";
import type {Explorer} from "./explorer.js";
import {sweepFigure} from "./sweep-figure.js";

/** A sweep's chart, with each fitted line drawn faintly behind its points. */
export function withFits(
  rows: Row[],
  x: Swept,
  options: ChartOptions,
  colourOf: (point: Point) => string,
): Plot.PlotOptions {
  const plot = sweepChart(rows, x, {...options, colourOf});
  const {value} = measureAxis(rows, options);
  const fits = seriesOf(rows, x, options).map(({fit, points}) => {
    if (!fit) return null;
    const y = (row: Row) =>
      value({...row, [options.measure ?? "maxError"]: fit.factor * Number(valueIn(row, x)) ** fit.slope});
    return Plot.line(points, {x, y, stroke: colourOf(points[0]), strokeOpacity: 0.2, strokeWidth: 5, clip: true});
  });
  return {...plot, marks: [...fits, ...(plot.marks ?? [])]};
}

export const byMethod = ({method}: Point): string => methodColour(method);
const byScheme = ({equalize}: Point): string =>
  equalize ? SERIES[PARAMETERS.equalize.values.indexOf(equalize)] : COLOR.muted;

export function tableSizeFigure(explorer: Explorer): HTMLElement {
  const equalize = radios({label: "Equalization", values: ["published", "nested", "corner"]});
  const shown = ({method, supersample, equalize: scheme}: Row): boolean =>
    method === "trap-table" ? supersample === 1 : method === "trap-mask" && scheme === equalize.value;
  return sweepFigure(explorer, {
    id: "table-size",
    caption:
      "Error against table size, on log–log axes. The pale bands are the fitted lines, whose slopes the legend gives.",
    controls: [equalize],
    rows: ({dataset}) => dataset.rows.filter(shown),
    plot: (rows, options) => withFits(rows, "table", options, byMethod),
  });
}

export function supersamplingFigure(explorer: Explorer): HTMLElement {
  const {values, default: value} = PARAMETERS.table;
  const size = select({label: "Table size", values, value});
  return sweepFigure(explorer, {
    id: "supersampling",
    caption: `Error against supersampling, on log–log axes. The schemes none and spread were swept at a table size of ${value} only.`,
    controls: [size],
    rows: ({dataset}) =>
      seriesOf(
        dataset.rows.filter(({own}) => !own),
        "supersample",
      ).flatMap(({points}) => points.filter(({table}) => table === size.value)),
    plot: (rows, options) => withFits(rows, "supersample", options, byScheme),
  });
}

export function heatMapFigure(explorer: Explorer): HTMLElement {
  const values = gridsOf(explorer.now.dataset.rows).map(({name}) => name);
  const grid = select({label: "Method", values, value: "trap-mask"});
  return sweepFigure(explorer, {
    id: "heat-map",
    caption: "Table size and supersampling together. A tick marks the cells that meet the budget.",
    controls: [grid],
    rows: ({dataset}) => gridsOf(dataset.rows).find(({name}) => name === grid.value)?.points ?? [],
    plot: heatMap,
  });
}

export function schemesFigure(explorer: Explorer): HTMLElement {
  const {equalize, table, supersample} = PARAMETERS;
  const scale = radios({label: "Supersampling", values: supersample.values, format: (n) => `${n}×${n}`});
  const shown = (row: Row) =>
    row.method === "trap-mask" && row.table === table.default && row.supersample === scale.value;
  const entries = equalize.values.map((text, i) => ({text: String(text), colour: SERIES[i], symbol: SYMBOLS[i]}));
  return sweepFigure<Row & {kind: string}>(explorer, {
    id: "equalization",
    caption: `What each scheme of equalization does to each kind of pixel, in trap-mask with a table of ${table.default}.`,
    controls: [scale],
    ifEmpty: () =>
      `Every edge in these stamps of ${explorer.now.dataset.source.name} lies on the border of a pixel. Each pixel is then empty or full, and no scheme has anything to round. Another pixel size would show them apart.`,
    columns: [LABEL, ...kindTable(explorer.now.dataset.rows[0]).columns],
    rows: ({dataset}) =>
      dataset.rows
        .filter(shown)
        .flatMap((row) => row.kinds.map((kind) => ({...row, ...kind, intervals: undefined})))
        .filter(({kind}) => kind !== "interior" && kind !== "outside"),
    plot(rows, options) {
      const {value: x, scale, title} = measureAxis(rows, {measure: options.measure});
      const kinds = [...new Set(rows.map(({kind}) => kind))];
      // Each scheme has a lane of its own within a kind's line, as equal values are common.
      const y = (row: (typeof rows)[0]) =>
        kinds.indexOf(row.kind) + (equalize.values.indexOf(row.equalize ?? "") - 2) / 7;
      return withLegend(entries, {
        width: options.width,
        height: 80 + 56 * kinds.length,
        marginLeft: 84,
        x: scale,
        y: {
          domain: [kinds.length - 0.5, -0.5],
          ticks: [...kinds.keys()],
          tickFormat: (i) => kinds[i],
          tickSize: 0,
          label: null,
        },
        marks: [
          Plot.ruleY(kinds.map((_, i) => i - 0.5).slice(1), {strokeOpacity: 0.2}),
          entries.map(({text, colour, symbol}) =>
            Plot.dot(
              rows.filter((row) => row.equalize === text),
              {x, y, fill: colour, symbol, r: 4},
            ),
          ),
          Plot.tip(rows, Plot.pointer({x, y, title})),
        ],
      });
    },
  });
}
