// How an ellipse is worked out, and how it is handed to the rasterizer.
import {type Arctangent, inverseTable} from "./arctangent.js";
import {type Arithmetic, FLOAT32, FLOAT64} from "./arithmetic.js";
import {axesOf, conicOf, type Ellipse, extentOf, fromAxes, isClosed, type Spread} from "./ellipse.js";

export interface Format {
  readonly units: Arithmetic;
  /** The ellipse that arrives. Its box is its own, so that rounding never clips it. */
  store(spread: Spread): Ellipse;
}

export const EXPONENT_BITS = 8;
export const MANTISSA_BITS = 7;
export const ANGLE_BITS = 8;

function unrounded(units: Arithmetic): Format {
  return {units, store: (spread) => ({...conicOf(spread, units), extent: extentOf(spread, units)})};
}

export const REFERENCE = unrounded(FLOAT64);
export const SINGLE = unrounded(FLOAT32);

const float = new Float32Array(1);
const word = new Uint32Array(float.buffer);

// #region mantissa
/** Keeps float32's 8 exponent bits and the first of its 23 mantissa bits. A carry moves into the exponent. */
export function shortFloat(length: number, mantissaBits: number): number {
  const step = 1 << (23 - mantissaBits);
  float[0] = length;
  word[0] = (word[0] + (step >> 1)) & -step;
  return float[0];
}
// #endregion

export function axesFormat(mantissaBits: number, arctangent: Arctangent): Format {
  return {
    units: FLOAT32,
    store(spread) {
      const {major, minor, slope} = axesOf(spread, FLOAT32);
      return fromAxes(shortFloat(major, mantissaBits), shortFloat(minor, mantissaBits), arctangent(slope));
    },
  };
}

/** One of an angle's bits is its sign, and the others index an inverse table. */
export const angleOfBits = (bits: number): Arctangent => inverseTable(2 ** (bits - 1));

export const CHIP = axesFormat(MANTISSA_BITS, angleOfBits(ANGLE_BITS));

export function axesBits(mantissaBits = MANTISSA_BITS, angleBits = ANGLE_BITS): number {
  return 2 * (EXPONENT_BITS + mantissaBits) + angleBits;
}

/** The bits for each of three coefficients that add up to no fewer than these. */
export const matchingBits = (total: number): number => Math.ceil(total / 3);

/**
 * Fixed-point coefficients. The default prefilter leaves no radius below one pixel, so a and c lie between 0 and 1, and
 * b between −½ and ½. A conic that is no longer closed is drawn within the true box.
 */
export function conicFormat(bits: number): Format {
  const steps = 2 ** bits;
  const fix = (value: number, least: number): number =>
    Math.max(least, Math.min(least + 1 - 1 / steps, Math.round(value * steps) / steps));
  return {
    units: FLOAT32,
    store(spread) {
      const exact = SINGLE.store(spread);
      const [a, b, c] = [fix(exact.a, 0), fix(exact.b, -0.5), fix(exact.c, 0)];
      const extent = isClosed({a, b, c}) ? [c, a].map((other) => Math.sqrt(other / (a * c - b * b))) : exact.extent;
      return {a, b, c, extent};
    },
  };
}
