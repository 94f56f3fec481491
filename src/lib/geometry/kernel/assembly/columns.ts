// Where lines cross a row, for the kernels that draw trapezoids row by row.
import {ROUNDER} from "./fixed";

/** For two places, the first column past each, held to the columns from `least` to `most`. It is in the low half of its lane. */
// @inline
export function columnsPast(places: v128, least: v128, most: v128): v128 {
  const past = f64x2.add(f64x2.floor(places), f64x2.splat(1));
  return f64x2.add(f64x2.pmax(f64x2.pmin(past, most), least), f64x2.splat(ROUNDER));
}

/** 1 / nx for two sides. The addend keeps it finite for a side that is horizontal, or is not there. */
// @inline
export function columnsPerDistance(normals: v128): v128 {
  return f64x2.div(f64x2.splat(1), f64x2.add(normals, f64x2.splat(1e-30)));
}
