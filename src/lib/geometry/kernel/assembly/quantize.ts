// Rounds float32 coverage to a writer's levels, a batch at a time. The arithmetic is float64, in which it is exact.
import {ROUNDER} from "./fixed";

/** Pixels in a batch: few enough to stay in the cache. */
export const QUANTIZE_BATCH = 4096;
/** The host puts coverage here, and finds the samples in its place. */
export const QUANTIZE_AT = memory.data(QUANTIZE_BATCH * 4, 16);

/** The nearest of the levels 0 to `steps`, for the two floats at an address. */
// @inline
function levelsAt(at: usize, steps: v128): v128 {
  const scaled = f64x2.mul(f64x2.promote_low_f32x4(v128.load64_zero(at)), steps);
  return f64x2.pmin(f64x2.pmax(f64x2.splat(0), f64x2.floor(f64x2.add(scaled, f64x2.splat(0.5)))), steps);
}

/** Each level's even share of the top value, in the low half of its lane. */
// @inline
function valuesAt(at: usize, steps: v128, top: v128, stretched: bool): v128 {
  const levels = levelsAt(at, steps);
  const values = stretched
    ? f64x2.floor(f64x2.add(f64x2.div(f64x2.mul(levels, top), steps), f64x2.splat(0.5)))
    : levels;
  return f64x2.add(values, f64x2.splat(ROUNDER));
}

/** Writes whole numbers up to `top`, of one or two bytes. */
export function quantizeToIntegers(count: i32, steps: f64, top: f64, bytes: i32): void {
  const allSteps = f64x2.splat(steps);
  const allTop = f64x2.splat(top);
  const stretched = top !== steps;
  for (let i = 0; i < count; i += 8) {
    const from = QUANTIZE_AT + 4 * i;
    let values = v128.or(v128.load(from), v128.load(from, 16));
    // Much of a mask is empty.
    if (v128.any_true(values)) {
      const a = valuesAt(from, allSteps, allTop, stretched);
      const b = valuesAt(from + 8, allSteps, allTop, stretched);
      const c = valuesAt(from + 16, allSteps, allTop, stretched);
      const d = valuesAt(from + 24, allSteps, allTop, stretched);
      values = i16x8.narrow_i32x4_u(i32x4.shuffle(a, b, 0, 2, 4, 6), i32x4.shuffle(c, d, 0, 2, 4, 6));
    }
    if (bytes === 2) v128.store(QUANTIZE_AT + 2 * i, values);
    else v128.store64_lane(QUANTIZE_AT + i, i8x16.narrow_i16x8_u(values, values), 0);
  }
}

/** Writes the coverage that each level stands for. */
export function quantizeToFloats(count: i32, steps: f64): void {
  const allSteps = f64x2.splat(steps);
  for (let at = QUANTIZE_AT; at < QUANTIZE_AT + 4 * count; at += 8) {
    v128.store64_lane(at, f32x4.demote_f64x2_zero(f64x2.div(levelsAt(at, allSteps), allSteps)), 0);
  }
}
