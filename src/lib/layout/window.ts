import {InputError} from "../base/errors.js";
import type {Box, Grid} from "./grid.js";
import {formatCount, LIMITS} from "./limits.js";
import {quote} from "./names.js";

const LENGTH = /^([+-]?(?:\d+\.?\d*|\.\d+))(?:e([+-]?\d{1,3}))?\s*(nm|[uµμ]m|mm)?$/i;
const UNIT_EXPONENTS: Record<string, number> = {nm: -3, mm: 3};

/** The unit moves the decimal point, so "37.8nm" is the very number 0.0378. */
function micrometres(text: string): {value: number; hasUnit: boolean} | undefined {
  const match = LENGTH.exec(text.trim().replaceAll("−", "-"));
  if (!match) return undefined;
  const [, digits, exponent = "0", unit = ""] = match;
  const value = Number(`${digits}e${Number(exponent) + (UNIT_EXPONENTS[unit.toLowerCase()] ?? 0)}`);
  return Number.isFinite(value) ? {value, hasUnit: unit !== ""} : undefined;
}

/** A length such as "-20nm" or "0.1um", in µm. Any but zero needs its unit: a bare 100 could be either. */
export function parseSignedLength(text: string): number {
  const length = micrometres(text);
  if (!length || !(length.hasUnit || length.value === 0)) {
    throw new InputError(
      `${quote(text)} is not a length. Write a number and a unit (nm, um, µm or mm), such as 100nm or 0.1um.`,
    );
  }
  return length.value;
}

/** A positive length, in µm. */
export function parseLength(text: string): number {
  const length = parseSignedLength(text);
  if (!(length > 0)) throw new InputError(`The length ${quote(text)} must be greater than zero.`);
  return length;
}

/** "X0,Y0,X1,Y1": the lower-left and upper-right corners, in µm where they have no unit. */
export function parseWindow(text: string): Box {
  const values = text.split(",").map((part) => micrometres(part)?.value);
  if (values.length !== 4 || values.includes(undefined)) {
    throw new InputError(
      `${quote(text)} is not a window. Write four numbers in µm as X0,Y0,X1,Y1, such as 0,0,51.2,204.8.`,
    );
  }
  const [x0, y0, x1, y1] = values as number[];
  if (!(x0 < x1 && y0 < y1)) {
    throw new InputError(
      `The window ${quote(text)} is empty. Give its lower-left corner, then its upper-right: X0 < X1 and Y0 < Y1.`,
    );
  }
  return [x0, y0, x1, y1];
}

/** The nearest whole number, if only rounding keeps `value` from it. `size` is that of the operands behind it. */
export function nearWhole(value: number, size = Math.abs(value)): number {
  const whole = Math.round(value);
  return Math.abs(value - whole) <= 8 * Number.EPSILON * size ? whole + 0 : value;
}

function checkedGrid(x: number, y: number, pixel: number, width: number, height: number): Grid {
  if (!(pixel > 0 && Number.isFinite(pixel)))
    throw new InputError(`The pixel size must be greater than zero, not ${pixel}.`);
  if (!(Math.max(width, height) <= LIMITS.windowSide)) {
    throw new InputError(
      `The window is ${formatCount(width)} × ${formatCount(height)} pixels, and the limit is ${formatCount(LIMITS.windowSide)} a side. Choose a larger pixel or a smaller window.`,
    );
  }
  return {x, y, pixel, left: 0, bottom: 0, width: Math.max(1, width), height: Math.max(1, height)};
}

/** The grid that starts at the box's lower-left corner. It grows at the top and right to whole pixels. */
export function gridOver([x0, y0, x1, y1]: Box, pixel: number): Grid {
  if (!(x0 < x1 && y0 < y1)) throw new InputError("The window is empty. It needs X0 < X1 and Y0 < Y1.");
  const pixels = (a: number, b: number) => Math.ceil(nearWhole((b - a) / pixel, (Math.abs(a) + Math.abs(b)) / pixel));
  return checkedGrid(x0, y0, pixel, pixels(x0, x1), pixels(y0, y1));
}

/** The smallest grid that covers the bounds and whose pixel edges lie on multiples of the pixel. */
export function gridAround([x0, y0, x1, y1]: Box, pixel: number): Grid {
  const [left, bottom] = [x0, y0].map((edge) => Math.floor(nearWhole(edge / pixel)));
  const [right, top] = [x1, y1].map((edge) => Math.ceil(nearWhole(edge / pixel)));
  return checkedGrid(tidy(left * pixel), tidy(bottom * pixel), pixel, right - left, top - bottom);
}

/** Drops the rounding noise of a product of decimals, so that 3 × 0.1 is 0.3. */
export function tidy(value: number): number {
  return Number(value.toPrecision(15));
}
