// A disc's share of a pixel without a polygon: exactly, and from the distance to its rim.

import {type Coverage, pixelIndex} from "../../base/grey-map.js";
import {halfPlaneCoverage} from "../../geometry/half-plane.js";

/** In pixels. */
export interface Disc {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
}

// #region exact
/** The area of the disc between its centre and the corner (x, y), negative if one of the two is. */
function upToCorner(radius: number, x: number, y: number): number {
  const [across, up] = [Math.min(Math.abs(x), radius), Math.min(Math.abs(y), radius)];
  const sign = Math.sign(x * y);
  if (across * across + up * up <= radius * radius) return sign * across * up;
  // The rim crosses the box's right side and its top. That leaves two triangles, and a sector between them.
  const onSide = Math.sqrt((radius - across) * (radius + across));
  const onTop = Math.sqrt((radius - up) * (radius + up));
  const angle = Math.atan2(up, onTop) - Math.atan2(onSide, across);
  return (sign * (across * onSide + up * onTop + angle * radius * radius)) / 2;
}

/** (x, y) is the pixel's centre, counted from the disc's. */
function exact(radius: number, x: number, y: number): number {
  const column = (side: number): number => upToCorner(radius, side, y + 0.5) - upToCorner(radius, side, y - 0.5);
  return column(x + 0.5) - column(x - 0.5);
}
// #endregion

// #region distance
/** As `quad` treats an edge. */
function ramp(radius: number, x: number, y: number): number {
  return Math.min(Math.max(0.5 + radius - Math.hypot(x, y), 0), 1);
}

/** Takes the rim to be straight within the pixel, but gets the area under that line right. */
function tangent(radius: number, x: number, y: number): number {
  const angle = Math.atan2(Math.abs(y), Math.abs(x));
  return halfPlaneCoverage(radius - Math.hypot(x, y), Math.cos(angle) / 2, Math.sin(angle) / 2);
}
// #endregion

export const DISC_SHADERS = {exact, ramp, tangent};
export type DiscShader = keyof typeof DISC_SHADERS;

/** Draws a disc on a square of pixels. Pixels that its rim cannot reach are not shaded, but set to 0 or 1. */
export function drawDisc({x, y, radius}: Disc, side: number, shader: DiscShader): Coverage {
  const map = {width: side, height: side, values: new Float32Array(side * side)};
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const [dx, dy] = [column + 0.5 - x, row + 0.5 - y];
      const inside = radius - Math.sqrt(dx * dx + dy * dy);
      const coverage = Math.abs(inside) < Math.SQRT1_2 ? DISC_SHADERS[shader](radius, dx, dy) : Number(inside > 0);
      // A pixel that the disc misses comes out as the difference of equal areas, which is not always quite zero.
      map.values[pixelIndex(map, column, row)] = coverage < 1e-9 ? 0 : coverage;
    }
  }
  return map;
}

export const FITS = ["inscribed", "equal area"] as const;
export type Fit = (typeof FITS)[number];

/** x, y of each vertex of a regular polygon that stands for a disc. With an even number of sides, its top is flat. */
export function polygonOf({x, y, radius}: Disc, sides: number, fit: Fit): number[] {
  const step = (2 * Math.PI) / sides;
  const reach = fit === "inscribed" ? radius : radius * Math.sqrt(step / Math.sin(step));
  const angles = Array.from({length: sides}, (_, i) => (i + 0.5) * step);
  return angles.flatMap((angle) => [x - reach * Math.sin(angle), y + reach * Math.cos(angle)]);
}
