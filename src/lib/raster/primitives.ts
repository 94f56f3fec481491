/** What the thesis's renderers draw: one stamp's geometry after fracture, in pixels, y up, inside the stamp. */
export interface Primitives {
  readonly width: number;
  readonly height: number;
  /** x0, y0, x1, y1 of each rectangle. */
  readonly rects: Float64Array;
  /** y0, y1, then the left and right x at y0, then the left and right x at y1, of each flat-topped trapezoid. */
  readonly traps: Float64Array;
}

export function primitiveCount({rects, traps}: Primitives): number {
  return rects.length / 4 + traps.length / 6;
}
