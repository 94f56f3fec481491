import {InputError, option} from "../base/errors.js";
import type {GreyMap} from "../base/grey-map.js";
import type {Box, Grid} from "../layout/grid.js";
import type {Layout} from "../layout/model.js";
import {unite} from "../layout/query/boxes.js";
import type {LayerIndex} from "../layout/query/layer-index.js";
import {shareIndex} from "../layout/query/share.js";
import {indexView, type LayerView, type ViewOptions, viewOf} from "../layout/view.js";
import {gridAround, gridOver, tidy} from "../layout/window.js";
import {combine, complement} from "./source/combine.js";
import {coverer} from "./source/cover.js";
import {type Doses, doseCoverer} from "./source/dose-cover.js";
import {type Operator, parseExpression} from "./source/expression.js";
import {evaluate, type Formula, formulaOf} from "./source/formula.js";

export interface SourceOptions extends ViewOptions {
  /** "68/20", a layer name, or an expression of them with + (union), & (intersection), - (difference) and ^. */
  readonly layer: string;
  /** Reverses the tone: what the shapes leave open is covered. */
  readonly invert?: boolean;
  /** "x" swaps left and right, and "y" top and bottom. */
  readonly mirror?: "x" | "y";
  /** How many times larger the mask is than the layout. */
  readonly magnify?: number;
}

/** What goes on the mask. Its bounds and grids are the mask's: mirrored about the origin, and magnified. */
export interface Source extends LayerView {
  /**
   * The pixels of a window, or else of the layer's bounds. The pixel's side is in µm on the mask, and the window in µm
   * of the layout as it was drawn.
   */
  grid(pixel: number, window?: Box): Grid;
  /**
   * Fills a map of the grid's size with exact coverage. Unlike rendering what `query` gives, this takes any number of
   * shapes, and does not build an inverse or the crossings of an expression. `onProgress` hears of pixels as they are done.
   */
  cover(grid: Grid, target: GreyMap, onProgress?: (pixels: number) => void): void;
  readonly index: SourceIndex;
}

/** All that a source needs, as plain data. It holds nothing of the layout's other layers and cells. */
export interface SourceIndex {
  readonly layers: readonly LayerIndex[];
  readonly formula: Formula;
  /** The database unit, in µm. */
  readonly unit: number;
  readonly invert: boolean;
  readonly mirror: "x" | "y" | undefined;
  readonly magnify: number;
  /** Present where parts of the formula, which is then their union, are written with doses of their own. */
  readonly doses?: Doses;
}

/** Indexes a layer or an expression of layers, once, so that each query costs what it touches. */
export function openSource(layout: Layout, options: SourceOptions): Source {
  if (typeof options?.layer !== "string") throw new InputError(`Name a layer, such as "1/0", with ${option("layer")}.`);
  const {cell, layer, invert = false, mirror, magnify = 1} = options;
  if (!(magnify > 0 && Number.isFinite(magnify))) {
    throw new InputError(`The magnification must be a number greater than zero, not ${magnify}.`);
  }
  if (mirror !== undefined && mirror !== "x" && mirror !== "y") {
    throw new InputError(`The mirror must be "x" or "y", not ${JSON.stringify(mirror)}.`);
  }
  const {formula, layers} = formulaOf(layout.layerNames.has(layer) ? layer : parseExpression(layer));
  const indexes = layers.map((name) => indexView(layout, {cell, layer: name}));
  return sourceOf({layers: indexes, formula, unit: layout.unit, invert, mirror, magnify});
}

/** The same source in shared memory. Its index can go to any number of threads, and no geometry is copied. */
export function shareSource({index}: Source): Source {
  return sourceOf({...index, layers: index.layers.map(shareIndex)});
}

export function sourceOf(index: SourceIndex): Source {
  const {layers, formula, unit, invert, mirror, magnify} = index;
  const views = layers.map((layer) => viewOf(layer, unit));
  const view = evaluate(formula, (layer) => views[layer], joinViews);
  const cover = index.doses ? doseCoverer(index, index.doses, views) : coverer(index);
  const magnified = (box: Box): Box => [box[0] * magnify, box[1] * magnify, box[2] * magnify, box[3] * magnify];
  const [x0, y0, x1, y1] = magnified(view.bounds).map(tidy);
  const bounds: Box = mirror === "x" ? [-x1, y0, -x0, y1] : mirror === "y" ? [x0, -y1, x1, -y0] : [x0, y0, x1, y1];

  function inLayout(grid: Grid): Grid {
    const scaled = {...grid, x: grid.x / magnify, y: grid.y / magnify, pixel: grid.pixel / magnify};
    if (mirror === "x") return {...scaled, x: -scaled.x, left: -grid.left - grid.width};
    return mirror === "y" ? {...scaled, y: -scaled.y, bottom: -grid.bottom - grid.height} : scaled;
  }

  return {
    bounds,
    grid(pixel, window) {
      if (!window) return gridAround(bounds, pixel);
      const grid = gridOver(magnified(window), pixel);
      if (mirror === "x") return {...grid, x: -tidy(grid.x + grid.width * pixel)};
      return mirror === "y" ? {...grid, y: -tidy(grid.y + grid.height * pixel)} : grid;
    },
    query(grid, options) {
      if (index.doses) throw new InputError("Doses are rendered only by the method exact, on the CPU.");
      const drawn = view.query(inLayout(grid), options);
      if (mirror) reflect(drawn, mirror === "x" ? 0 : 1, mirror === "x" ? grid.width : grid.height);
      return {...(invert ? complement(drawn) : drawn), left: grid.left, bottom: grid.bottom};
    },
    count: (grid, most) => view.count(inLayout(grid), most) + (invert ? 1 : 0),
    cover(grid, target, onProgress) {
      cover(inLayout(grid), target, onProgress);
      if (mirror) flip(target, mirror);
    },
    index,
  };
}

function reflect({rects, points}: {rects: Float64Array; points: Float64Array}, axis: number, size: number): void {
  for (let i = axis; i < rects.length; i += 4) [rects[i], rects[i + 2]] = [size - rects[i + 2], size - rects[i]];
  for (let i = axis; i < points.length; i += 2) points[i] = size - points[i];
}

function flip({width, height, values}: GreyMap, mirror: "x" | "y"): void {
  // Reversing all turns the map by 180°, which leaves a mirror in x to undo.
  if (mirror === "y") values.reverse();
  for (let row = 0; row < height; row++) values.subarray(row * width, (row + 1) * width).reverse();
}

/** The bounds and the count are those of the operands that can leave anything, so that both are upper bounds. */
function joinViews(a: LayerView, operator: Operator, b: LayerView): LayerView {
  const within = operator === "intersection" || operator === "difference";
  return {
    bounds: within ? a.bounds : unite(a.bounds, b.bounds),
    query: (grid) => combine(a.query(grid), operator, b.query(grid)),
    count(grid, most) {
      const first = a.count(grid, most);
      if (first === 0 && within) return 0;
      const second = b.count(grid, most);
      return second === 0 && operator === "intersection" ? 0 : first + second;
    },
  };
}
