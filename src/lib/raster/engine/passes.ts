import {LEVELS} from "../../base/grey-map.js";
import type {Grid} from "../../layout/grid.js";
import {tidy} from "../../layout/window.js";

export const PASSES = [1, 2, 4] as const;
export type Passes = (typeof PASSES)[number];

/** In pixels. */
export type Offset = readonly [x: number, y: number];

// #region offsets
/**
 * How far each pass's pixel grid lies to the left of and below the first, in pixels. Horizontal and vertical
 * edges both meet evenly spaced phases. A plain half or quarter pixel is a whole number of grey levels,
 * so every pass would round the same way. The offsets therefore divide 65 levels, not 64.
 */
export function passOffsets(passes: Passes): Offset[] {
  const up = {1: [0], 2: [0, 1], 4: [0, 2, 1, 3]}[passes];
  const step = (LEVELS + 1) / LEVELS / passes;
  return up.map((y, x) => [x * step, y * step]);
}
// #endregion

/** The same block of pixels on a pass's own grid. */
export function passGrid(grid: Grid, [x, y]: Offset): Grid {
  return x === 0 && y === 0 ? grid : {...grid, x: tidy(grid.x - x * grid.pixel), y: tidy(grid.y - y * grid.pixel)};
}
