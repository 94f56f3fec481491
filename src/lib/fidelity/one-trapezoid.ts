// Single trapezoids, as the chapters hand them to the methods.
import {LEVELS} from "../base/grey-map.js";
import type {Primitives, Trapezoid} from "../geometry/primitives.js";
import type {BuiltInOptions} from "../raster/methods/index.js";
import {configure} from "../raster/methods/index.js";

/** x, y of each corner, anticlockwise from the lower left. */
export function outlineOf([y0, y1, left0, right0, left1, right1]: Trapezoid): number[] {
  return [left0, y0, right0, y0, right1, y1, left1, y1];
}

export function primitivesOf(width: number, height: number, trapezoids: readonly Trapezoid[]): Primitives {
  return {width, height, rects: new Float64Array(0), traps: Float64Array.from(trapezoids.flat())};
}

/** The grey level, before rounding, that a method gives one pixel of one trapezoid. */
export function shadeOf(trapezoid: Trapezoid, x: number, y: number, options: BuiltInOptions = {}): number {
  const {method, settings} = configure(options);
  return method.explain(trapezoid, x, y, settings).coverage * LEVELS;
}

/**
 * The grey level that a method gives a pixel whose centre lies `distance` inside a lone edge. The edge leans by
 * `degrees` from the vertical, at most 80.
 */
export function shadeOfEdge(degrees: number, distance: number, options?: BuiltInOptions): number {
  const angle = (degrees * Math.PI) / 180;
  // Far enough to the right that the trapezoid's other side stays out of the pixel.
  const column = 32;
  const middle = column + 0.5 + distance / Math.cos(angle);
  const run = 1.5 * Math.tan(angle);
  return shadeOf([0, 3, 0, middle + run, 0, middle - run], column, 1, options);
}
