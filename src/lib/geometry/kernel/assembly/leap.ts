// Two curves that run side by side are compared eight edges at a time: a straight line between them shows that they keep
// their order. Edge by edge, each step would wait for the one before.
import {Chain} from "./chains";
import {spend} from "./debug";
import {Point} from "./polygons";

export const LEAP = 8;
/** The gap along x that counts, in pixels. It is far wider than any rounding. */
const CLEAR: f64 = 1e-5;

/** False for most chains that have too few edges left. */
// @inline
export function mayLeap(chain: Chain): bool {
  const low = chain.point;
  const step = chain.step;
  return low.plus(step).y < chain.top && low.plus(2 * step).y < chain.top && low.plus(LEAP * step).y < chain.top;
}

/**
 * Whether the next eight edges of chain a lie clearly left of those of b, and all below `end`. What lies past a chain's
 * last point means nothing, but that point is not below `end`.
 */
export function staysLeft(lowA: Point, stepA: i32, lowB: Point, stepB: i32, end: f64): bool {
  spend(LEAP);
  const chord = f64x2.sub(lowA.plus(LEAP * stepA).vector, lowA.vector);
  const rise = f64x2.extract_lane(chord, 1);
  const rightwards = f64x2(rise, -f64x2.extract_lane(chord, 0));
  const a = reach(lowA, stepA, rightwards);
  const b = reach(lowB, stepB, f64x2.neg(rightwards));
  const isBelow = f64x2.extract_lane(a, 1) < end && f64x2.extract_lane(b, 1) < end;
  return isBelow && f64x2.extract_lane(a, 0) + CLEAR * (1 + rise) < -f64x2.extract_lane(b, 0);
}

/** How far the nine points of a leap reach along a direction, and upwards. */
// @inline
function reach(low: Point, step: i32, direction: v128): v128 {
  const first = f64x2.pmax(reachOfThree(low, step, direction), reachOfThree(low.plus(3 * step), step, direction));
  return f64x2.pmax(first, reachOfThree(low.plus(6 * step), step, direction));
}

// @inline
function reachOfThree(low: Point, step: i32, direction: v128): v128 {
  const first = f64x2.pmax(reachOf(low, direction), reachOf(low.plus(step), direction));
  return f64x2.pmax(first, reachOf(low.plus(2 * step), direction));
}

// @inline
function reachOf(point: Point, direction: v128): v128 {
  const products = f64x2.mul(point.vector, direction);
  return i64x2.shuffle(f64x2.add(products, i64x2.shuffle(products, products, 1, 0)), point.vector, 0, 3);
}

/** The last point of a leap that is at or below y. */
// @inline
export function leapTo(low: Point, step: i32, y: f64): Point {
  const passed = passedOfFour(low, step, y) + passedOfFour(low.plus(4 * step), step, y);
  return low.plus(passed * step);
}

// @inline
function passedOfFour(low: Point, step: i32, y: f64): i32 {
  const first = i32(low.plus(step).y <= y) + i32(low.plus(2 * step).y <= y);
  return first + i32(low.plus(3 * step).y <= y) + i32(low.plus(4 * step).y <= y);
}
