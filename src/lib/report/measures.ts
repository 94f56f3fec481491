// How each measure and cost is named and written. Tables, charts and sentences all take their words from here.

import type {Cost} from "../fidelity/budget.js";
import {type Budget, type CostName, LIMITED, type Limited} from "../fidelity/budget.js";
import {formatCount} from "../layout/limits.js";

/** Four decimals, as in the thesis. A value too small for them keeps one digit, so that only zero is shown as zero. */
export function decimals(value: number): string {
  const size = Math.abs(value);
  if (size >= 0.00005) return signed(value.toFixed(4));
  return signed(size >= 1e-5 || size === 0 ? Number(value.toPrecision(1)) : value.toExponential(0));
}

/** Three significant digits at most, for axes and sentences. */
export function brief(value: number): string {
  const size = Math.abs(value);
  return signed(size > 0 && size < 1e-4 ? Number(value.toPrecision(2)).toExponential() : threeDigits(value));
}

const threeDigits = new Intl.NumberFormat("en-US", {maximumSignificantDigits: 3}).format;

export function bytes(count: number): string {
  if (count === 0) return "none";
  const power = Math.max(0, Math.min(3, Math.floor(Math.log2(count) / 10)));
  return `${brief(count / 1024 ** power)} ${["B", "KiB", "MiB", "GiB"][power]}`;
}

export interface Quantity {
  readonly label: string;
  readonly unit: string;
  /** What turns the stored value into that unit. */
  readonly scale: number;
}

const LEVELS = {unit: "grey levels", scale: 1};
const NM = {unit: "nm", scale: 1};
const PERCENT = {unit: "%", scale: 100};

export const MEASURES: Readonly<Record<Limited | "bias", Quantity>> = {
  maxError: {label: "Max error", ...LEVELS},
  meanError: {label: "Mean error", ...LEVELS},
  majorShare: {label: "Major errors", ...PERCENT},
  minorShare: {label: "Minor errors", ...PERCENT},
  bias: {label: "Bias", ...LEVELS},
  maxEpe: {label: "Max edge error", ...NM},
  meanEpe: {label: "Mean edge error", ...NM},
  maxAddedEpe: {label: "Max added edge error", ...NM},
  maxWidthError: {label: "Max width error", ...NM},
  maxCornerError: {label: "Max corner error", ...NM},
  maxNilsLoss: {label: "Max log-slope drop", unit: "per cent", scale: 100},
};

/** A sample's maximum is only a lower bound on the whole layer's, so it has a name of its own. */
export function measureLabel(measure: keyof typeof MEASURES, sampled = false): string {
  const {label} = MEASURES[measure];
  return sampled ? label.replace(/^Max /, "Sample max ") : label;
}

/** Such as "0.5 grey levels" or "0.1% of pixels". */
export function measureText(measure: keyof typeof MEASURES, value: number): string {
  const {unit, scale} = MEASURES[measure];
  if (unit === "%") return `${brief(value * scale)}% of pixels`;
  return `${brief(value * scale)} ${value === 1 ? unit.replace(/s$/, "") : unit}`;
}

export const COST_NAMES: Readonly<Record<CostName, {label: string; format: (value: number) => string}>> = {
  fragments: {label: "Fragments a stamp", format: (count) => formatCount(Math.round(count))},
  tableBytes: {label: "Table memory", format: bytes},
};

/** What stands for a cost that a user's method does not count. */
export const NOT_GIVEN = "not given";

/** Such as "1,024 fragments a stamp and no table". */
export function costText({fragments, tableBytes}: Cost): string {
  if (fragments === undefined && tableBytes === undefined) return "costs that its method does not give";
  const count = fragments === undefined ? "an uncounted number of" : COST_NAMES.fragments.format(fragments);
  const table =
    tableBytes === undefined ? "an uncounted table" : tableBytes > 0 ? `${bytes(tableBytes)} of table` : "no table";
  return `${count} fragments a stamp and ${table}`;
}

export const limitedBy = (budget: Budget = {}) => LIMITED.filter((key) => budget[key] !== undefined);

/** Such as "max error at most 0.5 grey levels and major errors at most 0% of pixels". */
export function budgetText(budget: Budget): string {
  return andList(
    limitedBy(budget).map(
      (key) => `${MEASURES[key].label.toLowerCase()} at most ${measureText(key, budget[key] as number)}`,
    ),
  );
}

export const andList = (items: readonly string[]) => new Intl.ListFormat("en-GB").format(items);
export const counted = (count: number, noun: string) => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
/** A number with a true minus sign. */
export const signed = (value: number | string) => String(value).replaceAll("-", "−");

/** The border of a histogram's bin, which is a power of two. */
export function borderText(border: number): string {
  const size = Math.abs(border);
  return `${border < 0 ? "−" : "+"}${size < 1 ? `1/${1 / size}` : size}`;
}
