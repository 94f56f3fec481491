import type {Shapes} from "../layout/shapes.js";

/** What the thesis's renderers draw: one stamp's geometry after fracture, in pixels, y up, inside the stamp. */
export interface Primitives {
  readonly width: number;
  readonly height: number;
  /** The stamp's place in its window, as in `Grid`. Absent means 0. */
  readonly left?: number;
  readonly bottom?: number;
  /** x0, y0, x1, y1 of each rectangle. */
  readonly rects: Float64Array;
  /** y0, y1, then the left and right x at y0, then the left and right x at y1, of each flat-topped trapezoid. */
  readonly traps: Float64Array;
}

export function primitiveCount({rects, traps}: Primitives): number {
  return rects.length / 4 + traps.length / 6;
}

/** One primitive. A rectangle is a trapezoid whose sides are vertical. */
export type Trapezoid = [y0: number, y1: number, left0: number, right0: number, left1: number, right1: number];

/** Primitive number `index`, counting the rectangles first. */
export function primitiveAt({rects, traps}: Primitives, index: number): Trapezoid {
  const r = index * 4;
  if (r < rects.length) return [rects[r + 1], rects[r + 3], rects[r], rects[r + 2], rects[r], rects[r + 2]];
  const t = (index - rects.length / 4) * 6;
  return [traps[t], traps[t + 1], traps[t + 2], traps[t + 3], traps[t + 4], traps[t + 5]];
}

/** Primitives as shapes again. */
export function toShapes({traps, ...rest}: Primitives): Shapes {
  const count = traps.length / 6;
  const points = new Float64Array(count * 8);
  for (let i = 0; i < count; i++) {
    const [y0, y1, left0, right0, left1, right1] = traps.subarray(i * 6, i * 6 + 6);
    points.set([left0, y0, right0, y0, right1, y1, left1, y1], i * 8);
  }
  return {...rest, points, starts: Uint32Array.from({length: count + 1}, (_, i) => i * 4)};
}
