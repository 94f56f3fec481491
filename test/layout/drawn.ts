import {openSource} from "../../src/lib/geometry/source.js";
import {loadLayout} from "../../src/lib/layout/read.js";

/** A file's layout, and the warnings that reading it gives. */
export async function opened(file, options = {}) {
  const warnings = [];
  const layout = await loadLayout(Buffer.from(file), {...options, onWarning: (warning) => warnings.push(warning)});
  return {layout, warnings};
}

/** The exact coverage of a window in µm, or of the layer's bounds. */
export function coverageOf(layout, layer, pixel = 0.05, window = undefined) {
  const source = openSource(layout, {layer});
  const grid = source.grid(pixel, window);
  const values = new Float32Array(grid.width * grid.height);
  source.cover(grid, {...grid, values});
  return values;
}

/** In µm². */
export const areaOf = (layout, layer, pixel = 0.05) =>
  coverageOf(layout, layer, pixel).reduce((sum, value) => sum + value, 0) * pixel ** 2;

export const boundsOf = (layout, layer) =>
  openSource(layout, {layer}).bounds.map((edge) => Number(edge.toFixed(9)) + 0);

/** In grey levels. */
export const worstDifference = (a, b) => 64 * a.reduce((worst, value, i) => Math.max(worst, Math.abs(value - b[i])), 0);
