// From pairs of float64 coverage to pixels, for the exact kernel and the area kernel.
import {LEVELS} from "../../../base/levels";
import {ROUNDER} from "./fixed";

/** Coverage is rounded to a multiple of this, as `storeCoverage` does. */
export const STEP: f64 = 1.0 / f64(1 << 24);

/** Four pairs of coverage as eight grey levels of 16 bits. */
// @inline
export function toLevels(a: v128, b: v128, c: v128, d: v128): v128 {
  const rounder = f64x2.splat(ROUNDER / LEVELS);
  const low = i32x4.shuffle(f64x2.add(a, rounder), f64x2.add(b, rounder), 0, 2, 4, 6);
  const high = i32x4.shuffle(f64x2.add(c, rounder), f64x2.add(d, rounder), 0, 2, 4, 6);
  return i16x8.narrow_i32x4_s(low, high);
}

/** Two pairs of coverage as four float32. */
// @inline
export function toFloats(low: v128, high: v128): v128 {
  const rounder = f64x2.splat(ROUNDER * STEP);
  const a = f32x4.demote_f64x2_zero(f64x2.sub(f64x2.add(low, rounder), rounder));
  const b = f32x4.demote_f64x2_zero(f64x2.sub(f64x2.add(high, rounder), rounder));
  return i64x2.shuffle(a, b, 0, 2);
}
