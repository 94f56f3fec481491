// The scalar operators of which every circuit is made, on words. verilog/operators.ts holds the same in hardware.
import {PERMUTATION} from "../language/noise.js";
import {bitsOf, type Format} from "./format.js";

export type Operator = (a: number, b: number, c: number) => number;

/** Below this, float64 holds a product and its rounding exactly. */
const EXACT = 2 ** 52;

/** Every result saturates. Products, quotients and roots are rounded to the nearest word. */
export function operatorsFor(format: Format) {
  const {fraction} = format;
  const [one, last, most] = [2 ** fraction, 2 ** -fraction, 2 ** (bitsOf(format) - 1) - 1];
  const saturate = (x: number): number => Math.max(-most - 1, Math.min(most, x)) | 0;
  // A product, or a word moved up by the fraction, can need more than float64's 53 bits, so both are split.
  const lowBits = Math.min(fraction, 16);
  const [low, rest] = [2 ** lowBits, 2 ** (fraction - lowBits)];
  return {
    add: (a, b) => saturate(a + b),
    sub: (a, b) => saturate(a - b),
    mul(a, b) {
      const product = a * b;
      if (Math.abs(product) < EXACT) return saturate(Math.floor(product * last + 0.5));
      return saturate(Math.floor(((a >> lowBits) * b + Math.floor(((a & (low - 1)) * b + one / 2) / low)) / rest));
    },
    div(a, b) {
      if (b === 0) return saturate(Math.sign(a) * 2 ** 32);
      const [top, bottom] = [Math.abs(a) * low, Math.abs(b)];
      const first = Math.floor(top / bottom);
      const twice = first * 2 * rest + Math.floor(((top - first * bottom) * 2 * rest) / bottom);
      return saturate(Math.sign(a) * Math.sign(b) * Math.floor((twice + 1) / 2));
    },
    sqrt(a) {
      const square = Math.max(a, 0) * one * 4;
      const root = Math.sqrt(square);
      const roundedUp = Number.isInteger(root) && BigInt(root) ** 2n > BigInt(square);
      return saturate(Math.floor((Math.floor(root) + (roundedUp ? 0 : 1)) / 2));
    },
    min: (a, b) => Math.min(a, b),
    max: (a, b) => Math.max(a, b),
    lt: (a, b) => (a < b ? one : 0),
    eq: (a, b) => (a === b ? one : 0),
    select: (test, yes, no) => (test === 0 ? no : yes),
    floor: (a) => a & -one,
    /** The whole part of the logarithm to base 2. Below the smallest positive number, that number's. */
    exponent: (a) => (31 - Math.clz32(Math.max(a, 1)) - fraction) * one,
    /** Two to the power of the whole part. */
    power: (a) => saturate(Math.floor(2 ** ((a >> fraction) + fraction))),
    // A hash is not a number in the format, but a byte in the lowest bits of a word.
    hash: (hash, place) => PERMUTATION[(hash + (place >> fraction)) & 255],
    /** A hash as a number between 0 and 1. */
    uniform: (hash) => Math.floor((2 * hash + 1) * (one / 512)),
    /** An offset times ±1 or ±½, as two bits of a hash choose. */
    slope(hash, offset, axis) {
      const bits = hash >> (2 * (axis >> fraction));
      const height = bits & 2 ? offset >> 1 : offset;
      return bits & 1 ? saturate(-height) : height;
    },
  } satisfies Record<string, Operator>;
}

export type OperatorName = keyof ReturnType<typeof operatorsFor>;

/**
 * For the large operators, which several stages can share: the clock cycles from operands to result. Each takes new
 * operands in every cycle. The divider and the root find one bit a cycle. All others are small and take one stage.
 */
export function cyclesOf(op: string, format: Format): number | undefined {
  if (op === "mul") return 1;
  if (op === "div") return bitsOf(format) + 2;
  if (op === "sqrt") return Math.ceil((bitsOf(format) + format.fraction + 1) / 2) + 1;
  return undefined;
}
