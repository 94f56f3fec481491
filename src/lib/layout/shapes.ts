/**
 * The flat shapes that touch one stamp, in pixels from its lower-left corner, y up. They may overlap one another and
 * reach outside the stamp.
 */
export interface Shapes {
  /** The stamp's size in pixels. */
  readonly width: number;
  readonly height: number;
  /** The stamp's place in its window, as in `Grid`. Absent means 0. */
  readonly left?: number;
  readonly bottom?: number;
  /** x0, y0, x1, y1 of each axis-aligned rectangle, with x0 < x1 and y0 < y1. */
  readonly rects: Float64Array;
  /** x, y of each vertex of the other shapes: polygons of either orientation, which may cross themselves. */
  readonly points: Float64Array;
  /** Polygon i has the vertices from starts[i] up to starts[i + 1], and closes by itself. */
  readonly starts: Uint32Array;
}

/** Steps of the coordinate grid in one pixel. */
export const SUBPIXELS = 2 ** 20;

/**
 * Rounds a pixel coordinate to the grid that all rendering shares. It moves an edge by at most 0.00003 grey level, and
 * in return sums and whole-pixel shifts of coordinates are exact in float64, up to 2³² pixels from the origin.
 */
export function snap(coordinate: number): number {
  return Math.floor(coordinate * SUBPIXELS + 0.5) / SUBPIXELS;
}

export function shapeCount({rects, starts}: Shapes): number {
  return rects.length / 4 + starts.length - 1;
}

/** Whether any edge is neither horizontal nor vertical. */
export function hasSlopes({points, starts}: Shapes): boolean {
  for (let i = 1; i < starts.length; i++) {
    for (let at = 2 * starts[i - 1], before = 2 * starts[i] - 2; at < 2 * starts[i]; before = at, at += 2) {
      if (points[at] !== points[before] && points[at + 1] !== points[before + 1]) return true;
    }
  }
  return false;
}
