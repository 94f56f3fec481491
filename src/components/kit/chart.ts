import * as Plot from "@observablehq/plot";
import {html} from "htl";
import type {Column} from "../../lib/report/table.js";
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

/** SVG, PNG, CSV and LaTeX. A `figure` that holds a bare `plot` takes this as its third argument. */
export function chartDownloads<Row extends object>(options: Downloadable<Row>): HTMLElement {
  const table = () => {
    const rows = rowsOf(options);
    const given = typeof options.columns === "function" ? options.columns() : options.columns;
    const columns = given ?? [...new Set(rows.flatMap(Object.keys))].map((key) => ({key, label: key}));
    return {columns, rows, caption: captionText(options.caption)};
  };
  const picture = (): Element => plot(options.plot(rowsOf(options), EXPORT_WIDTH), EXPORT_WIDTH);
  return downloads(options.id, [...imageFormats(picture), ...tableFormats(table)]);
}

/** A Plot chart that fits its column, with an anchor and downloads. */
export function chart<Row extends object>(options: ChartOptions<Row>): HTMLElement & {redraw(): void} {
  const {caption, controls, below, onPick} = options;
  const host = html`<div class="chart" role="img" aria-label=${captionText(caption)}></div>`;
  let width = 0;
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
    const drawing = plot(options.plot(rows, width), width);
    // Plot makes a tip stick on pointerdown, and forgets its row on the next one.
    if (onPick) drawing.addEventListener("pointerdown", () => drawing.value && onPick(drawing.value), {capture: true});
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
      return [controls, host, below].filter((node) => node !== undefined);
    },
    chartDownloads(options),
  );
  return Object.assign(element, {redraw});
}

/** Plot.plot in the notebook's type, for a small plot inside another figure. */
export function plot(options: Plot.PlotOptions, width?: number): ReturnType<typeof Plot.plot> {
  const drawing = Plot.plot({width, marginTop: 28, marginBottom: 40, marginLeft: 48, ...options});
  // Plot labels its groups of marks, which ARIA allows only on elements that have a role.
  for (const mark of drawing.querySelectorAll("svg [aria-label]:not([role], a)")) mark.setAttribute("role", "group");
  return drawing;
}
