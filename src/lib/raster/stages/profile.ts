// Estimates from its neighbours which part of a grey pixel is covered. A stage that moves that part keeps edges sharp,
// where one that took the pixel to be evenly grey would blur them.
import type {Coverage} from "../../base/grey-map.js";
import {LEVELS} from "../../base/levels.js";
import type {Axis} from "./stages.js";

export function clamp(value: number, low = 0, high = 1): number {
  return Math.max(low, Math.min(high, value));
}

/** Pixel (x, y), with y up. Beyond the border, the outermost pixels are repeated. */
export function pixelAt({width, height, values}: Coverage, x: number, y: number): number {
  const row = y < 0 ? height - 1 : y < height ? height - 1 - y : 0;
  return values[row * width + (x < 0 ? 0 : x < width ? x : width - 1)];
}

export function greyAt(map: Coverage, x: number, y: number): number {
  return clamp(pixelAt(map, x, y));
}

/** Along an axis, a pixel is a step between two heights: `share` of it is covered to `high`, and the rest to `low`. */
export interface Profile {
  readonly low: number;
  readonly high: number;
  readonly share: number;
  /** By their signs, and fully from ±1 on: whether the high part lies at the pixel's start or its end, and whether it is a pit or a peak. */
  readonly lean: number;
  readonly peak: number;
}

/**
 * How high a pixel's light stands if it is part of a line under three pixels wide, in which no pixel need be full. The
 * pixels beside it then tell how much of its height the line takes up. Otherwise this is the pixel's own value.
 */
function narrowHeight(c: number, a: number, b: number, d: number, e: number, beside: number): number {
  const wide = Math.min(c, Math.max(Math.min(a, b), Math.min(b, d), Math.min(d, e)));
  return c + (c - wide) * (1 / Math.max(c, beside) - 1);
}

export function profileAt(map: Coverage, x: number, y: number, axis: Axis): Profile {
  const c = pixelAt(map, x, y);
  if (c <= 0 || c >= 1) return {low: c, high: c, share: 0, lean: 0, peak: 0};
  const dx = 1 - axis;
  const dy = axis;
  const a = greyAt(map, x - 2 * dx, y - 2 * dy);
  const b = greyAt(map, x - dx, y - dy);
  const d = greyAt(map, x + dx, y + dy);
  const e = greyAt(map, x + 2 * dx, y + 2 * dy);
  const p = greyAt(map, x + dy, y + dx);
  const q = greyAt(map, x - dy, y - dx);
  const high = Math.max(b, d, narrowHeight(c, a, b, d, e, Math.max(p, q)));
  const low = Math.min(b, d, 1 - narrowHeight(1 - c, 1 - a, 1 - b, 1 - d, 1 - e, 1 - Math.min(p, q)));
  const step = Math.max(high - low, 1e-12);
  return {
    low,
    high,
    share: (c - low) / step,
    lean: (LEVELS * (d - b)) / step,
    peak: clamp((8 * (2 * c - b - d)) / step, -1, 1),
  };
}

/** The light within `width` of one end of a pixel. `nearness`, from −1 to 1, is whether the high part lies there. */
export function lightAtEnd({low, high, share}: Profile, width: number, nearness: number): number {
  const near = clamp(0.5 + nearness / 2);
  return low * width + (high - low) * (near * Math.min(width, share) + (1 - near) * Math.max(0, width + share - 1));
}
