// Hands the host a fracture's trapezoids, a batch at a time.
import {toPixels} from "./fixed";
import {Item, sizeOf} from "./records";
import {Rect} from "./rect";

/** Its heights, then its left and right x at the bottom and at the top. */
@unmanaged
class Trapezoid extends Item<Trapezoid> {
  y0: f64;
  y1: f64;
  left0: f64;
  right0: f64;
  left1: f64;
  right1: f64;
}

declare function deliver(at: usize, count: i32): void;

const BATCH = 256;
const WAITING = changetype<Trapezoid>(memory.data(BATCH * i32(sizeOf<Trapezoid>()), 16));
let count = 0;

// @inline
export function emitTrapezoid(y0: f64, y1: f64, left0: f64, right0: f64, left1: f64, right1: f64): void {
  const trapezoid = WAITING.plus(count);
  trapezoid.y0 = y0;
  trapezoid.y1 = y1;
  trapezoid.left0 = left0;
  trapezoid.right0 = right0;
  trapezoid.left1 = left1;
  trapezoid.right1 = right1;
  if (++count === BATCH) flushTrapezoids();
}

export function emitRect(rect: Rect): void {
  const left = toPixels(rect.x0);
  const right = toPixels(rect.x1);
  emitTrapezoid(toPixels(rect.y0), toPixels(rect.y1), left, right, left, right);
}

export function flushTrapezoids(): void {
  deliver(WAITING.address, count);
  count = 0;
}
