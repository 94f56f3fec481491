// How each measure and cost is named and written. Tables, charts and sentences all take their words from here.

import {InputError} from "../base/errors.js";
import {type Budget, type Cost, type CostName, costsBy, LIMITED, type Limited} from "../fidelity/budget.js";
import {formatCount} from "../layout/limits.js";
import {tidy} from "../layout/window.js";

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
  const power = Math.max(0, Math.min(4, Math.floor(Math.log2(count) / 10)));
  return `${brief(count / 1024 ** power)} ${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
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

/** A limit that was typed in its measure's unit, as a study stores it. */
export function limitOf(measure: Limited, text: string): number {
  const limit = text.trim() === "" ? Number.NaN : Number(text);
  if (Number.isFinite(limit) && limit >= 0) return tidy(limit / MEASURES[measure].scale);
  throw new InputError(`“${text}” is not a limit. Write a number that is 0 or more, such as 0.25.`);
}

export const COST_NAMES: Readonly<Record<CostName, {label: string; format: (value: number) => string}>> = {
  fragments: {label: "Fragments a stamp", format: (count) => formatCount(Math.round(count))},
  tableBytes: {label: "Table memory", format: bytes},
  operations: {label: "Operations a µm²", format: brief},
  dataRate: {label: "Bits a µm²", format: brief},
};

/** What stands for a cost that a user's method does not count. */
export const NOT_GIVEN = "not given";

const COST_WORDS: Readonly<Record<CostName, (value: string) => string>> = {
  fragments: (count) => `${count} fragments a stamp`,
  tableBytes: (size) => (size === "none" ? "no table" : `${size} of table`),
  operations: (count) => `${count} operations a µm²`,
  dataRate: (count) => `${count} bits a µm²`,
};

/** Such as "1,024 fragments a stamp and no table". */
export function costText(row: Cost, cost?: CostName): string {
  const given = costsBy(cost).filter((name) => row[name] !== undefined);
  if (given.length === 0) return "costs that its method does not give";
  return andList(given.map((name) => COST_WORDS[name](COST_NAMES[name].format(row[name] as number))));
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
