// How numbers are written throughout the notebook.

const minus = (text: string): string => text.replace(/^-(?=.*[1-9])/, "−").replace(/^-/, "");

/** With a fixed number of decimals, thousands separators and a true minus sign. */
export function fixed(value: number, decimals = 2): string {
  return minus(value.toLocaleString("en-US", {minimumFractionDigits: decimals, maximumFractionDigits: decimals}));
}

export function count(value: number): string {
  return fixed(value, 0);
}

/** To a number of significant digits, never in exponent form. A whole number, such as 1,024, is a count and keeps all of its own. */
export function significant(value: number, digits = 3): string {
  if (Number.isInteger(value)) return count(value);
  return minus(value.toLocaleString("en-US", {maximumSignificantDigits: digits}));
}

/** As `fixed`, with a plus sign where the number shown is above zero. */
export function signed(value: number, decimals = 2): string {
  return fixed(value, decimals).replace(/^(?=\d)(?=.*[1-9])/, "+");
}

/** A share from 0 to 1. One that is not zero is never rounded to look like it. */
export function percent(share: number, digits = 3): string {
  return `${significant(share * 100, digits)}%`;
}

export function bytes(size: number): string {
  const power = Math.max(0, Math.min(3, Math.floor(Math.log2(size) / 10)));
  return `${significant(size / 1024 ** power)} ${["B", "KiB", "MiB", "GiB"][power]}`;
}

/** A length in µm. */
export function length(micrometres: number): string {
  return Math.abs(micrometres) < 1 ? `${significant(micrometres * 1000, 6)} nm` : `${significant(micrometres, 6)} µm`;
}
