// Holds one layout, so that reading it and all work on its geometry stay off the page's thread.
import {InputError} from "../../lib/base/errors.js";
import {openSource, type Source as View} from "../../lib/geometry/source.js";
import {type Grid, gridBox, stampAt, stampCount} from "../../lib/layout/grid.js";
import type {Layout} from "../../lib/layout/model.js";
import {pattern} from "../../lib/layout/patterns/index.js";
import {type FileChoices, loadLayout} from "../../lib/layout/read.js";
import {type LayoutSummary, summarize} from "../../lib/layout/summary.js";
import type {RenderOptions} from "../../lib/raster/engine/pixel-source.js";
import {prepare, render} from "../../lib/raster/engine/render.js";
import {bytesOf} from "./file-bytes.js";
import type {Choice, LayerChoice, Source} from "./layout.js";
import {suggest} from "./suggest.js";
import {serve} from "./worker.js";

let layout: Layout;
/** A pattern's own window. A file's is the bounds of the layer. */
let patternGrid: Grid | undefined;
let indexed: {key: string; view: View} | undefined;
const summaries = new Map<string | undefined, LayoutSummary>();

/** A whole chip takes seconds to sum up, so each cell is done once. */
function describe(cell?: string): LayoutSummary {
  const summary = summaries.get(cell) ?? summarize(layout, cell);
  summaries.set(cell, summary).set(summary.cell?.name, summary);
  return summary;
}

function survey({cell, layer, pixel, invert, mirror, magnify}: LayerChoice): {view: View; grid: Grid} {
  const options = {cell, layer, invert, mirror, magnify};
  const key = JSON.stringify(options);
  if (indexed?.key !== key) indexed = {key, view: openSource(layout, options)};
  const {view} = indexed;
  return {view, grid: view.grid(pixel, patternGrid && gridBox(patternGrid))};
}

function shapesAt(choice: Choice) {
  const {view, grid: window} = survey(choice);
  const [columns, rows] = stampCount(window);
  const within = (index: number, count: number): boolean => Number.isInteger(index) && index >= 0 && index < count;
  if (!within(choice.column, columns) || !within(choice.row, rows)) {
    throw new InputError(
      `There is no stamp ${choice.column}, ${choice.row}. Choose X from 0 to ${columns - 1} and Y from 0 to ${rows - 1}.`,
    );
  }
  const grid = stampAt(window, choice.column, choice.row);
  return {window, grid, shapes: view.query(grid)};
}

export const tasks = {
  async open(input: {source: Source; choices: FileChoices}, onProgress: (share: number) => void) {
    const {source, choices} = input;
    const warnings: string[] = [];
    if (typeof source === "string") ({layout, grid: patternGrid} = pattern(source));
    else layout = await loadLayout(await bytesOf(source), {...choices, onProgress, onWarning: (w) => warnings.push(w)});
    return {summary: describe(), warnings};
  },
  summarize: (cell: string | undefined) => describe(cell),
  suggest: (given: Partial<LayerChoice>) => suggest({layout, describe, survey}, given),
  window: (choice: LayerChoice) => survey(choice).grid,
  shapes: ({choice, grid}: {choice: LayerChoice; grid: Grid}) => survey(choice).view.query(grid),
  shapesAt,
  stamp({choice, options}: {choice: Choice; options?: RenderOptions}) {
    const stamp = shapesAt(choice);
    return {...stamp, primitives: prepare(stamp.shapes, options), exact: render(stamp.shapes, {float: true})};
  },
  render: ({choice, options}: {choice: Choice; options?: RenderOptions}) =>
    render(shapesAt(choice).shapes, {...options, float: true}),
};

serve(tasks);
