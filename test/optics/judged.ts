// Hands a square of a window, as shapes and as pixels, to the judge.
import {asCoverage} from "../../src/lib/base/grey-map.js";
import {primitiveAt, primitiveCount} from "../../src/lib/geometry/primitives.js";
import {correctWindow, fracture, renderStaged} from "../../src/lib/index.js";
import {thresholdOf} from "../../src/lib/optics/edge.js";
import {lensOf} from "../../src/lib/optics/lens.js";
import {passGrid, passOffsets} from "../../src/lib/raster/engine/passes.js";

export function polygonsOn(source, grid) {
  const primitives = fracture(source.query(grid));
  return Array.from({length: primitiveCount(primitives)}, (_, i) => {
    const [y0, y1, left0, right0, left1, right1] = primitiveAt(primitives, i);
    return [left0, y0, right0, y0, right1, y1, left1, y1];
  });
}

/** Each pass as exact area coverage, rounded to the levels. */
export function plainPasses(source, grid, {levels = 65, optics = {}} = {}) {
  return passOffsets(optics.passes ?? 1, levels).map((offset) => ({
    offset,
    values: asCoverage(renderStaged(source.query, passGrid(grid, offset), {levels})).values,
  }));
}

export function correctedPasses(source, grid, options = {}) {
  return correctWindow(source, grid, options).passes.map(({map, offset}) => ({offset, values: asCoverage(map).values}));
}

/** The resist is the product's: which dose prints is a setting, and no part of the imaging. */
export const thresholdFor = (optics = {}, pixel = 0.1) => thresholdOf(lensOf(optics, pixel));
