import {InputError} from "../base/errors.js";
import type {Box, Grid} from "./grid.js";
import {chooseCell} from "./hierarchy.js";
import {chooseLayers, layersOf} from "./layers.js";
import type {Layout} from "./model.js";
import {refuseAbsoluteTransforms} from "./query/absolute.js";
import {branchesOf} from "./query/branches.js";
import {checkStamp, countPieces} from "./query/count.js";
import {layerDrawer} from "./query/draw.js";
import {indexLayer} from "./query/indexing.js";
import {boxAt, type LayerIndex, NONE} from "./query/layer-index.js";
import type {Frame} from "./query/walk.js";
import type {Shapes} from "./shapes.js";
import {nearWhole, tidy} from "./window.js";

/** One layer of one cell, with everything that the cell places. */
export interface LayerView {
  /** The tight box around the layer's shapes, in µm. All zero if none of them has any extent. */
  readonly bounds: Box;
  /**
   * The shapes that touch the grid. The arrays are the caller's to keep or, with `borrow`, only until the next query of
   * any view, which spares a copy.
   */
  query(grid: Grid, options?: {readonly borrow?: boolean}): Shapes;
  /**
   * At least as many shapes as `query` would give, counted from the hierarchy. 0 means that the grid is empty.
   * Given `most`, counting stops once it is past that.
   */
  count(grid: Grid, most?: number): number;
}

export interface ViewOptions {
  /** Needed only when the layout has several top cells. */
  readonly cell?: string;
  /** "68/20", or a layer name. */
  readonly layer: string;
}

export function indexView(layout: Layout, options: ViewOptions): LayerIndex {
  const cell = chooseCell(layout, options.cell);
  const branches = branchesOf(layout, cell);
  const layers = chooseLayers(layout, cell, layersOf(branches.map((branch) => branch.cell)), options.layer);
  refuseAbsoluteTransforms(branches, layers);
  return indexLayer(branches, layers);
}

/** Indexes one layer, once, so that each query costs what it touches. */
export function viewLayer(layout: Layout, options: ViewOptions): LayerView {
  return viewOf(indexView(layout, options), layout.unit);
}

/** `unit` is the layout's. */
export function viewOf(index: LayerIndex, unit: number): LayerView {
  const draw = layerDrawer(index);
  return {
    bounds: boundsOf(index, unit),
    query(grid, {borrow} = {}) {
      const frame = frameOf(grid, unit);
      checkStamp(index, frame);
      return draw(grid, frame, {borrow});
    },
    count: (grid, most) => countPieces(index, frameOf(grid, unit), most),
  };
}

export function boundsOf({root, nodes}: LayerIndex, unit: number): Box {
  const [x0, y0, x1, y1] = (root === NONE ? [0, 0, 0, 0] : boxAt(nodes.boxes, root)).map((edge) => tidy(edge * unit));
  return [x0, y0, x1, y1];
}

/** Culling may round differently from drawing, so it looks this many pixels beyond the stamp. */
const SLACK = 2 ** -10;

/** An origin and a pixel that are whole database units are made exactly so: then axis-aligned geometry has no rounding. */
export function frameOf({x, y, pixel: size, left, bottom, width, height}: Grid, unit: number): Frame {
  if (!(size > 0 && width >= 0 && height >= 0 && Number.isFinite(x + y + size + left + bottom + width + height))) {
    throw new InputError("A grid needs finite coordinates and a pixel size greater than zero.");
  }
  const pixel = nearWhole(size / unit);
  return {
    x: -nearWhole(x / unit),
    y: -nearWhole(y / unit),
    pixel,
    area: [
      (left - SLACK) * pixel,
      (bottom - SLACK) * pixel,
      (left + width + SLACK) * pixel,
      (bottom + height + SLACK) * pixel,
    ],
    stamp: [left * pixel, bottom * pixel, (left + width) * pixel, (bottom + height) * pixel],
  };
}
