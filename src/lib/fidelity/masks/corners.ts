// The error of a rectangle's corner under a scheme's edge masks, at every place in a pixel.
import {countLit, type Mask, STEPS} from "../../raster/methods/shared/mask/bits.js";
import {PLACES} from "../../raster/methods/shared/mask/corners.js";
import type {EdgeMasks} from "../../raster/methods/shared/mask/edges.js";
import {boxMask} from "../../raster/methods/shared/mask/model.js";

/** Quadrants count 1 for the right of a corner and 2 for above it. */
export const QUADRANTS = [0, 1, 2, 3];

/** The mask of a rectangle that fills one quadrant around step (x, y). */
export function quadrantMask(edges: EdgeMasks, quadrant: number, x: number, y: number): Mask {
  const [left, right] = quadrant & 1 ? [x, STEPS] : [0, x];
  const [bottom, top] = quadrant & 2 ? [y, STEPS] : [0, y];
  return boxMask(edges, left, bottom, right, top);
}

/** In grey levels. */
export function quadrantArea(quadrant: number, x: number, y: number): number {
  return ((quadrant & 1 ? STEPS - x : x) * (quadrant & 2 ? STEPS - y : y)) / STEPS;
}

/** Every corner on the grid, in the order of `flipIndex`. */
export function* corners(): Generator<[quadrant: number, x: number, y: number]> {
  for (const quadrant of QUADRANTS) {
    for (let y = 0; y < PLACES; y++) for (let x = 0; x < PLACES; x++) yield [quadrant, x, y];
  }
}

/** The worst error of a single corner in grey levels: at whole steps, and at any position whatever. */
export function cornerErrors(edges: EdgeMasks): {onGrid: number; anywhere: number} {
  // The count is constant over all that rounds to one step, and the area is bilinear, so the extremes are at the ends.
  const ends = (step: number): number[] =>
    [step - edges.rounding / 1024, step + 1 - edges.rounding / 1024].map((end) => Math.min(Math.max(end, 0), STEPS));
  let [onGrid, anywhere] = [0, 0];
  for (const [quadrant, x, y] of corners()) {
    const lit = countLit(quadrantMask(edges, quadrant, x, y));
    onGrid = Math.max(onGrid, Math.abs(lit - quadrantArea(quadrant, x, y)));
    for (const u of ends(x)) {
      for (const v of ends(y)) anywhere = Math.max(anywhere, Math.abs(lit - quadrantArea(quadrant, u, v)));
    }
  }
  return {onGrid, anywhere};
}
