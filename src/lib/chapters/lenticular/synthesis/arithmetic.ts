import {InputError} from "../../../base/errors.js";

/** Float64, or fixed point with so many fraction bits. */
export type Arithmetic = "float" | number;

/** With more, the shaders' products would not fit 32 bits. */
export const MOST_BITS = 20;

/** Far above float64's rounding, and far below any real distance from a whole number: it keeps ties on their side. */
export const TIE = 1e-9;

export function checkArithmetic(bits: Arithmetic): void {
  if (bits === "float" || (Number.isInteger(bits) && bits >= 0 && bits <= MOST_BITS)) return;
  throw new InputError(`Fixed point takes a whole number of fraction bits from 0 to ${MOST_BITS}, not ${bits}.`);
}

/**
 * Rounds a constant up. Sums of such constants are then rounded down, so one that should be whole stays so. Rounding to
 * the nearest would lose those ties at any number of bits, and a lens of simple ratios is full of them.
 */
export function toFixed(value: number, bits: number): number {
  return Math.ceil((value - TIE) * 2 ** bits);
}

/** The remainder that is never negative. */
export function modulo(value: number, divisor: number): number {
  return value - divisor * Math.floor(value / divisor);
}
