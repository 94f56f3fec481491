import * as Plot from "@observablehq/plot";
import {html} from "htl";
import type {Column} from "../../lib/report/table.js";
import {keepInAddress} from "./address/state.js";
import {chartKeys} from "./chart-keys.js";
import {columnsOf, tidyTips} from "./chart-words.js";
import {captionText, downloads, imageFormats, tableFormats} from "./download.js";
import {type FigureOptions, figure, onWidth} from "./figure.js";
import {notice} from "./notice.js";

export interface ChartOptions<Row extends object> extends FigureOptions {
  /** What is plotted, and what CSV and LaTeX hold. A function is asked again at every redraw. */
  readonly rows: readonly Row[] | (() => readonly Row[]);
  /** The columns of the downloads. Default: every key of the rows. */
  readonly columns?: readonly Column[] | (() => readonly Column[]);
  /** The options of Plot.plot. The width is filled in. */
  plot(rows: Row[], width: number): Plot.PlotOptions;
  /** Words that stand in place of a chart with no rows. */
  ifEmpty?(): string;
  /** Shown above the chart. Any `input` event from within redraws it. */
  readonly controls?: Node;
  /** Shown between the chart and its caption. */
  readonly below?: Node;
  /** Called on a click, with the row that a `tip` or `Plot.pointer` mark has found. */
  onPick?(row: Row): void;
}

type Downloadable<Row extends object> = Pick<ChartOptions<Row>, "id" | "caption" | "rows" | "columns" | "plot">;

const EXPORT_WIDTH = 640;

function rowsOf<Row extends object>({rows}: Downloadable<Row>): Row[] {
  return [...(typeof rows === "function" ? rows() : rows)];
}

function tableOf<Row extends object>(options: Downloadable<Row>) {
  const rows = rowsOf(options);
  const given = typeof options.columns === "function" ? options.columns() : options.columns;
  const named = columnsOf(rows, options.plot(rows, EXPORT_WIDTH));
  // A column that was given no words or no format of its own gets ours.
  const columns = given?.map((column) => {
    const ours = named.find(({key}) => key === column.key);
    return {...ours, ...column, label: (column.label === column.key && ours?.label) || column.label};
  });
  return {columns: columns ?? named, rows, caption: captionText(options.caption)};
}

/** SVG, PNG, CSV and LaTeX. A `figure` that holds a bare `plot` takes this as its third argument. */
export function chartDownloads<Row extends object>(options: Downloadable<Row>): HTMLElement {
  const picture = (): Element => plainPlot(options.plot(rowsOf(options), EXPORT_WIDTH), EXPORT_WIDTH);
  return downloads(options.id, [...imageFormats(picture), ...tableFormats(() => tableOf(options))]);
}

/** A Plot chart that fits its column, with an anchor and downloads. */
export function chart<Row extends object>(options: ChartOptions<Row>): HTMLElement & {redraw(): void} {
  const {caption, controls, below, onPick} = options;
  const host = html`<div class="chart" role="img" aria-label=${captionText(caption)}></div>`;
  let width = 0;
  let picked = -1;
  const changed = keepInAddress(host, {
    name: "mark",
    get: () => String(picked),
    set(text) {
      const row = rowsOf(options)[Number.parseInt(text, 10)];
      if (row) onPick?.(row);
    },
  });
  function choose(row: Row, index: number): void {
    picked = index;
    if (index >= 0) changed();
    onPick?.(row);
  }
  const told = chartKeys(host, () => tableOf(options), onPick && choose);
  function redraw(): void {
    if (width === 0) return;
    const rows = rowsOf(options);
    const words = rows.length === 0 && options.ifEmpty?.();
    host.role = words ? null : "img";
    host.ariaLabel = words ? null : captionText(caption);
    if (words) {
      host.replaceChildren(notice(words));
      return;
    }
    const drawing = plot(options.plot(rows, width / typeScale()), width);
    // Plot makes a tip stick on pointerdown, and forgets its row on the next one.
    function pick(): void {
      if (drawing.value) choose(drawing.value, rows.indexOf(drawing.value));
    }
    if (onPick) drawing.addEventListener("pointerdown", pick, {capture: true});
    host.replaceChildren(drawing);
  }
  function resize(available: number): void {
    if (available === width) return;
    width = available;
    redraw();
  }
  const element = figure(
    options,
    (body) => {
      resize(body.clientWidth);
      onWidth(host, resize);
      controls?.addEventListener("input", redraw);
      return [controls, host, told, below].filter((node) => node !== undefined);
    },
    chartDownloads(options),
  );
  return Object.assign(element, {redraw});
}

/** On a large screen, such as a projector's, all type is larger. */
function typeScale(): number {
  return Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
}

/** About the width of a character on an axis, and the gap between the axis and its words. */
const [CHARACTER, TICK] = [6.9, 11];

function plainPlot(options: Plot.PlotOptions, width?: number): ReturnType<typeof Plot.plot> {
  tidyTips(options);
  const settings = {width, marginTop: 28, marginBottom: 40, marginLeft: 48, ...options};
  let drawing = Plot.plot(settings);
  const ticks = drawing.querySelectorAll(
    '[aria-label="y-axis tick label"][text-anchor="end"] :is(tspan, text:not(:has(*)))',
  );
  const needed = TICK + CHARACTER * Math.max(0, ...[...ticks].map(({textContent}) => textContent?.length ?? 0));
  if (needed > settings.marginLeft)
    drawing = Plot.plot({...settings, marginLeft: Math.min(needed, (settings.width ?? 640) / 2)});
  // Plot labels its groups of marks, which ARIA allows only on elements that have a role.
  for (const mark of drawing.querySelectorAll("svg [aria-label]:not([role], a)")) mark.setAttribute("role", "group");
  return drawing;
}

/** Plot.plot in the notebook's type, for a small plot inside another figure. */
export function plot(options: Plot.PlotOptions, width?: number): ReturnType<typeof Plot.plot> {
  const scale = typeScale();
  const drawing = plainPlot(options, width && width / scale);
  for (const svg of drawing instanceof SVGElement ? [drawing] : drawing.querySelectorAll<SVGElement>(":scope > svg")) {
    if (scale !== 1) svg.style.width = `${scale * Number(svg.getAttribute("width"))}px`;
  }
  return drawing;
}
