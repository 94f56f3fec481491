// An array of equal lines, whose rounding errors beat against the grid.

import {LEVELS} from "../../base/grey-map.js";
import {shapesOf} from "../../layout/shapes-of.js";
import {render} from "../../raster/engine/render.js";

// #region snap
/** To the grid of one grey level: 1/64 pixel. */
const toGrid = (x: number): number => Math.round(x * LEVELS) / LEVELS;

/** Where the two edges of a line go. */
export const SNAPPING = {
  nothing: (left: number, width: number) => [left, left + width],
  "each edge": (left: number, width: number) => [toGrid(left), toGrid(left + width)],
  "place and width": (left: number, width: number) => [toGrid(left), toGrid(left) + toGrid(width)],
};
// #endregion

export type Snapping = keyof typeof SNAPPING;

export interface LineArray {
  readonly lines: number;
  /** In pixels. The gaps are at least two wide, so that no pixel holds parts of two lines. */
  readonly pitch: number;
  readonly width: number;
}

/** Each line's light, in whole grey levels, from the exact renderer. */
export function lineLight({lines, pitch, width}: LineArray, snapping: Snapping): number[] {
  const edges = Array.from({length: lines}, (_, i) => SNAPPING[snapping](i * pitch, width));
  const {values} = render(shapesOf(Math.ceil(lines * pitch), 1, {rects: edges.map(([x0, x1]) => [x0, 0, x1, 1])}));
  return edges.map(([x0, x1]) => values.subarray(Math.floor(x0), Math.ceil(x1)).reduce((sum, level) => sum + level, 0));
}

/** The lines after which an edge has drifted by one whole step of the grid. Infinite if it does not drift. */
export function beatPeriod(pitch: number): number {
  const drift = Math.abs(pitch * LEVELS - Math.round(pitch * LEVELS));
  return drift < 1e-9 ? Infinity : 1 / drift;
}
