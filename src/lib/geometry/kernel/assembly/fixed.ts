// Fixed point. Rectangles and cells hold their coordinates in 32 bits, counted from the centre of the block:
//
//   bit 31 ………… 20   19 ………………… 0
//   pixel, signed    fraction of a pixel
//
// The window query rounds every vertex to this grid, so turning the input into fixed point loses nothing.

export const FRACTION_BITS = 20;
/** One pixel. */
export const PIXEL = 1 << FRACTION_BITS;
export const FRACTION = PIXEL - 1;
export const ONE: f64 = f64(PIXEL);

/**
 * 1.5 × 2⁵². A float64 of this size has a last place of 1, so adding it to a smaller number rounds that number to a whole
 * one and leaves it, in two's complement, in the low 32 bits. Scaled by 2⁻ᵏ, it rounds to multiples of 2⁻ᵏ instead.
 */
export const ROUNDER: f64 = f64(u64(3) << 51);

// @inline
export function toFixed(pixels: f64): i32 {
  return i32(reinterpret<i64>(pixels + ROUNDER / ONE));
}

// @inline
export function toPixels(fixed: i32): f64 {
  return f64(fixed) * (1 / ONE);
}
