// What to show first of a layout that nobody has described: a stamp with many edges in it.
import {InputError} from "../../lib/base/errors.js";
import {LEVELS} from "../../lib/base/grey-map.js";
import {type Box, type Grid, stampAt, stampCount} from "../../lib/layout/grid.js";
import {onlyTopCell, topCells} from "../../lib/layout/hierarchy.js";
import type {Layout} from "../../lib/layout/model.js";
import {quote} from "../../lib/layout/names.js";
import type {CellSummary, LayoutSummary} from "../../lib/layout/summary.js";
import type {LayerView} from "../../lib/layout/view.js";
import {render} from "../../lib/raster/engine/render.js";
import type {Choice, LayerChoice} from "./layout.js";

interface Held {
  readonly layout: Layout;
  describe(cell: string): LayoutSummary;
  survey(choice: LayerChoice): {view: LayerView; grid: Grid};
}

/** How many top cells, layers, stamps along a side and busiest stamps are looked at. */
const [CELLS, LAYERS, LATTICE, STAMPS] = [64, 5, 4, 2];

/** Fills in what is not given. */
export function suggest(held: Held, given: Partial<LayerChoice>): Choice {
  const cell = held.describe(given.cell ?? fullestTopCell(held)).cell as CellSummary;
  const fullest = cell.layers.toSorted((a, b) => b.shapes - a.shapes).slice(0, LAYERS);
  const layers = given.layer === undefined ? fullest.map(({key}) => key) : [given.layer];
  if (layers.length === 0) throw new InputError(`Cell ${quote(cell.name)} has no shapes. Choose another.`);
  const candidates = layers.map((layer) => {
    const bounds = cell.layers.find(({key}) => key === layer)?.bounds ?? cell.bounds;
    const choice = {...given, cell: cell.name, layer, pixel: given.pixel ?? pixelFor(bounds)};
    const {view, grid} = held.survey(choice);
    try {
      return {choice, ...busiestStamp(view, grid)};
    } catch (error) {
      // A stamp past a limit is refused again when it is drawn, and the reader can then choose a smaller pixel.
      if (error instanceof InputError) return {choice, column: 0, row: 0, edges: -1};
      throw error;
    }
  });
  const {choice, column, row} = candidates.reduce((best, next) => (next.edges > best.edges ? next : best));
  return {...choice, column, row};
}

function fullestTopCell({layout, describe}: Held): string {
  if (layout.cells.size === 0) throw new InputError("The layout has no cells. Export it again with its cells.");
  const size = (name: string): number => describe(name).cell?.shapes ?? 0;
  const own = (name: string): number => {
    const cell = layout.cells.get(name);
    return cell ? cell.placements.length + cell.layers.size : 0;
  };
  const likely = (): string[] => topCells(layout).sort((a, b) => own(b) - own(a));
  const sized = () =>
    likely()
      .slice(0, CELLS)
      .map((name) => ({name, shapes: size(name)}));
  return onlyTopCell(layout)?.name ?? sized().reduce((a, b) => (b.shapes > a.shapes ? b : a)).name;
}

/** The thesis's 100 nm, unless the layer would then be only a few pixels across. */
function pixelFor([x0, y0, x1, y1]: Box): number {
  return [0.1, 0.05, 0.02, 0.01].find((pixel) => Math.max(x1 - x0, y1 - y0) / pixel >= 128) ?? 0.01;
}

function busiestStamp(view: LayerView, grid: Grid): {column: number; row: number; edges: number} {
  const [columns, rows] = stampCount(grid);
  const spread = (count: number): number[] => [
    ...new Set(Array.from({length: LATTICE}, (_, i) => Math.floor(((i + 0.5) / LATTICE) * count))),
  ];
  const counted = spread(rows)
    .flatMap((row) => spread(columns).map((column) => ({column, row, count: view.count(stampAt(grid, column, row))})))
    .sort((a, b) => b.count - a.count);
  const scored = (column: number, row: number) => ({column, row, edges: edgePixels(view, stampAt(grid, column, row))});
  const best = counted
    .slice(0, STAMPS)
    .map(({column, row}) => scored(column, row))
    .reduce((a, b) => (b.edges > a.edges ? b : a));
  return best.edges > 0 ? best : scored(firstOnBottomRow(view, grid, columns), 0);
}

/** A sparse layer can slip through the lattice, but something touches the bottom of its bounds. */
function firstOnBottomRow(view: LayerView, grid: Grid, columns: number): number {
  const {width: side} = stampAt(grid, 0, 0);
  let [from, to] = [0, columns];
  while (to - from > 1) {
    const middle = (from + to) >> 1;
    if (view.count({...grid, left: from * side, width: (middle - from) * side, height: 1}) > 0) to = middle;
    else from = middle;
  }
  return from;
}

/** Grey pixels, and a little for full ones, so that geometry that lies on the grid still beats none. */
function edgePixels(view: LayerView, stamp: Grid): number {
  if (view.count(stamp) === 0) return 0;
  let edges = 0;
  for (const level of render(view.query(stamp)).values) if (level > 0) edges += level < LEVELS ? 1 : 1 / 1024;
  return edges;
}
