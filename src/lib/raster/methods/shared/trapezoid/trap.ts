// A compact record expanded for shading, and the pixels that it touches. expand.ts is the GPU's counterpart.
import type {Primitives, Trapezoid} from "../../../../geometry/primitives.js";
import {toFixed, UNIT} from "./records.js";
import {distanceTo, reach, type Side, setSide} from "./side.js";

/** A trapezoid in fixed-point sub-pixels. */
export class Trap {
  y0 = 0;
  y1 = 0;
  left0 = 0;
  right0 = 0;
  left1 = 0;
  right1 = 0;
  readonly left: Side = {nx: 0, ny: 0, offset: 0, angle: 0};
  readonly right: Side = {nx: 0, ny: 0, offset: 0, angle: 0};
  /** The shades of its corner pixels, for a method that works them out in advance. */
  readonly corners = new Float64Array(4);

  /** Takes a record's numbers, magnified `scale` times. False if rounding has left it no area. */
  set(y0: number, y1: number, left0: number, right0: number, left1: number, right1: number, scale: number): boolean {
    if (y0 >= y1 || (left0 >= right0 && left1 >= right1)) return false;
    this.y0 = y0 * scale;
    this.y1 = y1 * scale;
    this.left0 = left0 * scale;
    this.right0 = right0 * scale;
    this.left1 = left1 * scale;
    this.right1 = right1 * scale;
    setSide(this.left, this.left0, this.y0, left1 - left0, y1 - y0);
    setSide(this.right, this.right0, this.y0, right1 - right0, y1 - y0);
    return true;
  }

  // #region touches
  /** Overestimated conservative rasterization: the bounding box, and each side moved out along its semidiagonal. */
  touches(x: number, y: number): boolean {
    return (
      y * UNIT < this.y1 &&
      (y + 1) * UNIT > this.y0 &&
      x * UNIT < Math.max(this.right0, this.right1) &&
      (x + 1) * UNIT > Math.min(this.left0, this.left1) &&
      distanceTo(this.left, x, y) > -reach(this.left) &&
      distanceTo(this.right, x, y) < reach(this.right)
    );
  }
  // #endregion
}

/** One primitive as a `Trap`, or nothing if it is too thin to have a record. */
export function trapOf(primitive: Trapezoid, scale = 1): Trap | undefined {
  const trap = new Trap();
  return trap.set(...(primitive.map(toFixed) as Trapezoid), scale) ? trap : undefined;
}

/** Calls back for each row that a trapezoid touches, with the columns from x0 up to x1 that it touches there. */
export function forEachRow(trapezoid: Trapezoid, visit: (y: number, x0: number, x1: number) => void): void {
  const [y0, y1, left0, right0, left1, right1] = trapezoid;
  let left = left0;
  let right = right0;
  for (let y = Math.floor(y0); y < y1; y++) {
    const share = (y + 1 - y0) / (y1 - y0);
    const nextLeft = share >= 1 ? left1 : left0 + (left1 - left0) * share;
    const nextRight = share >= 1 ? right1 : right0 + (right1 - right0) * share;
    visit(y, Math.floor(Math.min(left, nextLeft)), Math.ceil(Math.max(right, nextRight)));
    left = nextLeft;
    right = nextRight;
  }
}

/** By scale. A sweep asks about one fracture for each of its configurations. */
const knownFragments = new WeakMap<Primitives, Map<number, number>>();

/** How many sub-pixels the primitives touch, each counted for every primitive that touches it. */
export function countFragments(primitives: Primitives, scale = 1): number {
  const known = knownFragments.get(primitives) ?? new Map<number, number>();
  const count = known.get(scale) ?? countTouched(primitives, scale);
  knownFragments.set(primitives, known.set(scale, count));
  return count;
}

function countTouched(primitives: Primitives, scale: number): number {
  let count = 0;
  const add = (_: number, x0: number, x1: number): void => {
    count += x1 - x0;
  };
  const {rects, traps} = primitives;
  const span = (i: number): number => Math.ceil(rects[i + 2] * scale) - Math.floor(rects[i] * scale);
  for (let i = 0; i < rects.length; i += 4) count += span(i) * span(i + 1);
  const scaled: Trapezoid = [0, 0, 0, 0, 0, 0];
  for (let i = 0; i < traps.length; i += 6) {
    for (let k = 0; k < 6; k++) scaled[k] = traps[i + k] * scale;
    forEachRow(scaled, add);
  }
  return count;
}
