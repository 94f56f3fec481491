// Axis-aligned boxes in fixed point. One fits a vector, as the lanes x0, y0, x1, y1.
import {Item} from "./records";

export enum Axis {
  X,
  Y,
}

/** The two sides of a cut. */
export enum Side {
  Low,
  High,
}

@unmanaged
export class Rect extends Item<Rect> {
  x0: i32;
  y0: i32;
  x1: i32;
  y1: i32;

  @inline low(axis: Axis): i32 {
    return load<i32>(this.address + (usize(axis) << 2), offsetof<Rect>("x0"));
  }

  @inline high(axis: Axis): i32 {
    return load<i32>(this.address + (usize(axis) << 2), offsetof<Rect>("x1"));
  }

  @inline setExtent(axis: Axis, low: i32, high: i32): void {
    store<i32>(this.address + (usize(axis) << 2), low, offsetof<Rect>("x0"));
    store<i32>(this.address + (usize(axis) << 2), high, offsetof<Rect>("x1"));
  }
}

/** x0, y0, x0, y0. */
// @inline
export function lowCorner(box: v128): v128 {
  return i32x4.shuffle(box, box, 0, 1, 0, 1);
}

/** x1, y1, x1, y1. */
// @inline
export function highCorner(box: v128): v128 {
  return i32x4.shuffle(box, box, 2, 3, 2, 3);
}

/** x1, y1, x0, y0. */
// @inline
export function swapCorners(box: v128): v128 {
  return i32x4.shuffle(box, box, 2, 3, 0, 1);
}

// @inline
export function intersect(a: v128, b: v128): v128 {
  return i64x2.shuffle(i32x4.max_s(a, b), i32x4.min_s(a, b), 0, 3);
}

// @inline
export function areEqual(a: v128, b: v128): bool {
  return !v128.any_true(v128.xor(a, b));
}

/** The part of a box on one side of the line where the coordinate along `axis` is `cut`. */
// @inline
export function half(box: v128, axis: Axis, cut: i32, side: Side): v128 {
  const lane = i32x4.eq(i32x4(2, 3, 0, 1), i32x4.splat(axis + 2 * side));
  return v128.bitselect(i32x4.splat(cut), box, lane);
}
