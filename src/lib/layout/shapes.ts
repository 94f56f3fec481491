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

/** Shapes from plain arrays: each rectangle is [x0, y0, x1, y1] and each polygon [x, y, x, y, …], in pixels. */
export function shapesOf(
  width: number,
  height: number,
  {rects = [], polygons = []}: {rects?: readonly (readonly number[])[]; polygons?: readonly (readonly number[])[]},
): Shapes {
  const boxes = rects
    .map(([x0, y0, x1, y1]) => [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)].map(snap))
    .filter(([x0, y0, x1, y1]) => x0 < x1 && y0 < y1);
  const starts = new Uint32Array(polygons.length + 1);
  for (const [i, polygon] of polygons.entries()) starts[i + 1] = starts[i] + polygon.length / 2;
  return {
    width,
    height,
    rects: Float64Array.from(boxes.flat()),
    points: Float64Array.from(polygons.flat(), snap),
    starts,
  };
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
