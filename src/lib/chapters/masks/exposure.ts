// A one-dimensional model of why grey moves an edge: the optics blur the pixels, and the resist applies a threshold.
import {shapesOf} from "../../layout/shapes-of.js";
import {render} from "../../raster/engine/render.js";

/** The full width of the blur at half its height, in pixels. */
export const BLUR = 3;

/** A row of pixels, covered left of `edge`, each rounded to one of `levels` steps of light from 0 to 1. */
export function rowOf(edge: number, width: number, levels: number): number[] {
  const {values} = render(shapesOf(width, 1, {rects: [[0, 0, edge, 1]]}), {float: true});
  return Array.from(values, (coverage) => Math.round(coverage * levels) / levels);
}

// #region expose
/** The share of a point's light that lands less than `offset` to its right. The blur is a raised cosine. */
function spread(offset: number): number {
  const t = Math.max(-1, Math.min(1, offset / BLUR));
  return (1 + t + Math.sin(Math.PI * t) / Math.PI) / 2;
}

/** The light that arrives at x. Left of the row, everything is lit. */
export function doseAt(row: readonly number[], x: number): number {
  return row.reduce((dose, light, i) => dose + light * (spread(x - i) - spread(x - i - 1)), 1 - spread(x));
}

/** The resist gives way where the dose is above one half. */
export function printedEdge(row: readonly number[]): number {
  let [lit, dark] = [0, row.length];
  while (dark - lit > 1e-9) {
    const middle = (lit + dark) / 2;
    if (doseAt(row, middle) > 0.5) lit = middle;
    else dark = middle;
  }
  return lit;
}
// #endregion

export interface Placement {
  readonly levels: number;
  /** The most that rounding moves the total light, and the most that the printed edge misses by. In pixels. */
  readonly rounding: number;
  readonly printed: number;
}

/** The worst of an edge's positions across a pixel. */
export function worstPlacement(levels: number, positions = 1024): Placement {
  let [rounding, printed] = [0, 0];
  for (let i = 0; i < positions; i++) {
    const edge = 1 + i / positions;
    const row = rowOf(edge, 3, levels);
    rounding = Math.max(rounding, Math.abs(row[0] + row[1] + row[2] - edge));
    printed = Math.max(printed, Math.abs(printedEdge(row) - edge));
  }
  return {levels, rounding, printed};
}
