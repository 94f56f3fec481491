import type {Box} from "./grid.js";
import {chooseCell, onlyTopCell, topCells} from "./hierarchy.js";
import {layersOf, namesByLayer} from "./layers.js";
import type {Cell, Layout, LayoutFormat} from "./model.js";
import {unite} from "./query/boxes.js";
import {type Branch, branchesOf, withOutermostPlacements} from "./query/branches.js";
import {extentsOf} from "./query/extents.js";
import {FARTHEST, indexLayer} from "./query/indexing.js";
import {boundsOf} from "./view.js";
import {tidy} from "./window.js";

export {topCells};

export interface LayerSummary {
  /** Such as "68/20". */
  readonly key: string;
  readonly name?: string;
  /** Shapes once flattened. A path is one, and texts are none. */
  readonly shapes: number;
  /** In µm. All zero if no shape has any extent. */
  readonly bounds: Box;
}

export interface CellSummary {
  readonly name: string;
  readonly shapes: number;
  readonly bounds: Box;
  readonly layers: readonly LayerSummary[];
}

export interface LayoutSummary {
  readonly format: LayoutFormat;
  /** The database unit, in µm. */
  readonly unit: number;
  readonly cellCount: number;
  readonly cellNames: readonly string[];
  readonly topCells: readonly string[];
  /** The cell asked for, or else the only top cell. Absent if there is none, or several to choose from. */
  readonly cell?: CellSummary;
}

/** What a layout holds, as plain data. Nothing is flattened. */
export function summarize(layout: Layout, cellName?: string): LayoutSummary {
  const cell = cellName === undefined ? onlyTopCell(layout) : chooseCell(layout, cellName);
  return {
    format: layout.format,
    unit: layout.unit,
    cellCount: layout.cells.size,
    cellNames: [...layout.cells.keys()],
    topCells: topCells(layout),
    ...(cell && {cell: summarizeCell(layout, cell)}),
  };
}

function summarizeCell(layout: Layout, cell: Cell): CellSummary {
  const names = namesByLayer(layout);
  const layers = layerFacts(branchesOf(layout, cell), layout.unit).map(({key, shapes, bounds}) => {
    const name = names.get(key);
    return {key, ...(name !== undefined && {name}), shapes, bounds};
  });
  const boxes = layers.map(({bounds}) => bounds).filter(([x0, , x1]) => x0 < x1);
  return {
    name: cell.name,
    shapes: layers.reduce((sum, {shapes}) => sum + shapes, 0),
    bounds: boxes.length > 0 ? boxes.reduce(unite) : [0, 0, 0, 0],
    layers,
  };
}

function layerFacts(branches: readonly Branch[], unit: number): LayerSummary[] {
  const extents = branches.some((branch) => branch.rotated) ? undefined : extentsOf(branches);
  let outermost: Branch[] | undefined;
  return layersOf(branches.map((branch) => branch.cell)).map((key) => {
    const extent = extents?.get(key);
    if (extent?.box.every((edge) => Math.abs(edge) < FARTHEST)) {
      const [x0, y0, x1, y1] = extent.box.map((edge) => tidy(edge * unit));
      return {key, shapes: extent.shapes, bounds: [x0, y0, x1, y1]};
    }
    // The index bounds rotated cells, and also deals with a layer that has no extent or far too much.
    outermost ??= branches.map(withOutermostPlacements);
    const index = indexLayer(outermost, [key]);
    return {key, shapes: index.shapeCount, bounds: boundsOf(index, unit)};
  });
}
