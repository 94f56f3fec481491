import {InputError} from "../base/errors.js";
import type {Box, Grid} from "../layout/grid.js";
import type {Layout} from "../layout/model.js";
import {unite} from "../layout/query/boxes.js";
import {type LayerView, type ViewOptions, viewLayer} from "../layout/view.js";
import {gridAround, gridOver, tidy} from "../layout/window.js";
import {combine, complement} from "./source/combine.js";
import {type Expression, type Operator, parseExpression} from "./source/expression.js";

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
}

/** Indexes a layer or an expression of layers, once, so that each query costs what it touches. */
export function openSource(layout: Layout, options: SourceOptions): Source {
  const {cell, layer, invert = false, mirror, magnify = 1} = options;
  if (!(magnify > 0 && Number.isFinite(magnify))) {
    throw new InputError(`The magnification must be a number greater than zero, not ${magnify}.`);
  }
  if (mirror !== undefined && mirror !== "x" && mirror !== "y") {
    throw new InputError(`The mirror must be "x" or "y", not ${JSON.stringify(mirror)}.`);
  }
  const open = (expression: Expression): LayerView =>
    typeof expression === "string"
      ? viewLayer(layout, {cell, layer: expression})
      : expression.rest.reduce((a, step) => joinViews(a, step.operator, open(step.operand)), open(expression.first));
  const view = open(layout.layerNames.has(layer) ? layer : parseExpression(layer));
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
      const drawn = view.query(inLayout(grid), options);
      if (mirror) reflect(drawn, mirror === "x" ? 0 : 1, mirror === "x" ? grid.width : grid.height);
      return {...(invert ? complement(drawn) : drawn), left: grid.left, bottom: grid.bottom};
    },
    count: (grid) => view.count(inLayout(grid)) + (invert ? 1 : 0),
  };
}

function reflect({rects, points}: {rects: Float64Array; points: Float64Array}, axis: number, size: number): void {
  for (let i = axis; i < rects.length; i += 4) [rects[i], rects[i + 2]] = [size - rects[i + 2], size - rects[i]];
  for (let i = axis; i < points.length; i += 2) points[i] = size - points[i];
}

/** The bounds and the count are those of the operands that can leave anything, so that both are upper bounds. */
function joinViews(a: LayerView, operator: Operator, b: LayerView): LayerView {
  const within = operator === "intersection" || operator === "difference";
  return {
    bounds: within ? a.bounds : unite(a.bounds, b.bounds),
    query: (grid) => combine(a.query(grid), operator, b.query(grid)),
    count(grid) {
      const first = a.count(grid);
      if (first === 0 && within) return 0;
      const second = b.count(grid);
      return second === 0 && operator === "intersection" ? 0 : first + second;
    },
  };
}
