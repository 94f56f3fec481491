import {InputError} from "../../../base/errors.js";
import {quote} from "../../../layout/names.js";

/** Signed fixed point. A word holds a number times 2^fraction, and the sign is one of the integer bits. */
export interface Format {
  readonly integer: number;
  readonly fraction: number;
}

/** Six integer bits hold every exponent, and 32 bits are one word on the bus. */
const [LEAST_INTEGER, LEAST_FRACTION, MOST_BITS] = [6, 4, 32];

export const bitsOf = ({integer, fraction}: Format): number => integer + fraction;

export const formatName = ({integer, fraction}: Format): string => `${integer}.${fraction}`;

/** What to do about a value that lies outside a format's range. */
export function cureForRange(value: number): string {
  const [needed, most] = [Math.floor(Math.log2(Math.abs(value))) + 2, MOST_BITS - LEAST_FRACTION];
  if (needed <= most) return `Give it more integer bits, at least ${needed}`;
  return `No format goes beyond ±${2 ** (most - 1)}, so keep the shader's values smaller`;
}

/** Whether there is a format with more fraction bits that still holds values of this size. */
export function canBeFiner({fraction}: Format, largest: number): boolean {
  return fraction + 1 + LEAST_INTEGER <= MOST_BITS && largest < 2 ** (MOST_BITS - fraction - 2);
}

/** From "12.20". */
export function parseFormat(text: string): Format {
  const [integer, fraction] = /^q?(\d+)\.(\d+)$/i.exec(text)?.slice(1).map(Number) ?? [0, 0];
  if (integer >= LEAST_INTEGER && fraction >= LEAST_FRACTION && integer + fraction <= MOST_BITS)
    return {integer, fraction};
  throw new InputError(
    `${quote(text)} is not a number format. Give integer and fraction bits, such as 12.20: at least ${LEAST_INTEGER} and ${LEAST_FRACTION}, and at most ${MOST_BITS} together.`,
  );
}

/** The nearest word to a number, or the nearest end of the range. */
export function encoder(format: Format): (value: number) => number {
  const [one, most] = [2 ** format.fraction, 2 ** (bitsOf(format) - 1) - 1];
  return (value) => Math.max(-most - 1, Math.min(most, Math.round(value * one))) | 0;
}
