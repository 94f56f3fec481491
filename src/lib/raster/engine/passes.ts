import {LEVELS} from "../../base/grey-map.js";
import type {Grid} from "../../layout/grid.js";
import {tidy} from "../../layout/window.js";

export const MOST_PASSES = 16;

/** In pixels. */
export type Offset = readonly [x: number, y: number];

// #region offsets
/**
 * How far each pass's pixel grid lies to the left of and below the first, in pixels. Horizontal and vertical edges both
 * meet evenly spaced phases. Were an offset a whole number of grey levels, every pass would round the same way. So pass
 * k of n lies a whole number of levels away, and then k/n of a level more.
 */
export function passOffsets(passes: number, levels = LEVELS + 1): Offset[] {
  // Files of two and four passes have always been written on the grids that suit 65 levels.
  const steps = passes === 2 || passes === 4 ? LEVELS : levels - 1;
  const offset = (k: number): number => (Math.floor((k * steps) / passes) + k / passes) / steps;
  return rowOrder(passes).map((y, x) => [offset(x), offset(y)]);
}
// #endregion

/** Which phase in y goes with each phase in x. A stride near the golden section keeps the passes off one diagonal. */
function rowOrder(passes: number): number[] {
  if (passes === 4) return [0, 2, 1, 3];
  const order = (stride: number) => Array.from({length: passes}, (_, k) => (k * stride) % passes);
  let stride = Math.max(1, Math.round(0.382 * passes));
  while (new Set(order(stride)).size < passes) stride++;
  return order(stride);
}

/** The same block of pixels on a pass's own grid. */
export function passGrid(grid: Grid, [x, y]: Offset): Grid {
  return x === 0 && y === 0 ? grid : {...grid, x: tidy(grid.x - x * grid.pixel), y: tidy(grid.y - y * grid.pixel)};
}
