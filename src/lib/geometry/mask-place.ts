// Between a stamp's pixels and the layout as it was drawn, before any mirroring or magnification.

import type {Box, Grid} from "../layout/grid.js";
import {tidy} from "../layout/window.js";
import type {SourceOptions} from "./source.js";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export type Mask = Pick<SourceOptions, "mirror" | "magnify">;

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

/** A box of the mask, in µm of the layout. */
export function boxInLayout(mask: Mask, [x0, y0, x1, y1]: Box): Box {
  const [across, up] = factors(mask);
  const [xs, ys] = [[x0 / across, x1 / across].map(tidy), [y0 / up, y1 / up].map(tidy)];
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

export function holds({width, height}: Pick<Grid, "width" | "height">, {x, y}: Point): boolean {
  return x >= 0 && y >= 0 && x < width && y < height;
}
