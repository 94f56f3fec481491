// Between a stamp's pixels and the layout as it was drawn, before any mirroring or magnification.

import type {SourceOptions} from "../geometry/source.js";
import {type Grid, STAMP_HEIGHT, STAMP_WIDTH} from "../layout/grid.js";
import type {Point} from "./view.js";

type Mask = Pick<SourceOptions, "mirror" | "magnify">;

/** What multiplies a layout's x and y to give the mask's. */
function factors({mirror, magnify = 1}: Mask): [number, number] {
  return [mirror === "x" ? -magnify : magnify, mirror === "y" ? -magnify : magnify];
}

/** A point of a grid, in µm of the layout. */
export function toLayout(mask: Mask, grid: Grid, {x, y}: Point): Point {
  const [across, up] = factors(mask);
  return {x: (grid.x + (grid.left + x) * grid.pixel) / across, y: (grid.y + (grid.bottom + y) * grid.pixel) / up};
}

/** A point of the layout in a grid's pixels. Undefined if it lies outside. */
export function toGrid(mask: Mask, grid: Grid, point: Point): Point | undefined {
  const [across, up] = factors(mask);
  const x = (point.x * across - grid.x) / grid.pixel - grid.left;
  const y = (point.y * up - grid.y) / grid.pixel - grid.bottom;
  return holds(grid, {x, y}) ? {x, y} : undefined;
}

export function holds({width, height}: Pick<Grid, "width" | "height">, {x, y}: Point): boolean {
  return x >= 0 && y >= 0 && x < width && y < height;
}

/** The stamp that holds a point of the whole window, and the point within it. */
export function stampHolding({x, y}: Point): Point & {column: number; row: number} {
  const [column, row] = [Math.floor(x / STAMP_WIDTH), Math.floor(y / STAMP_HEIGHT)];
  return {column, row, x: x - column * STAMP_WIDTH, y: y - row * STAMP_HEIGHT};
}
