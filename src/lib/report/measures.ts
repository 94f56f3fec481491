// How each measure and cost is named and written. Tables, charts and sentences all take their words from here.
import {BUDGET_MEASURES, type Budget, type BudgetMeasure, type CostName} from "../fidelity/budget.js";
import {formatCount} from "../layout/limits.js";

const DECIMALS = 4;

/** Four decimals, as in the thesis. A value too small for them is never shown as zero. */
export function decimals(value: number): string {
  const text = Math.abs(value).toFixed(DECIMALS);
  if (value === 0) return "0";
  if (Number(text) === 0) return value > 0 ? `<0.0001` : `>−0.0001`;
  return value < 0 ? `−${text}` : text;
}

/** Three significant digits at most, for axes and sentences. */
export function brief(value: number): string {
  const size = Math.abs(value);
  const text = size > 0 && size < 1e-4 ? Number(size.toPrecision(2)).toExponential() : formatCount3(size);
  return `${value < 0 ? "−" : ""}${text.replace("-", "−")}`;
}

const formatCount3 = new Intl.NumberFormat("en-US", {maximumSignificantDigits: 3}).format;

export function bytes(count: number): string {
  if (count === 0) return "none";
  const power = Math.min(3, Math.floor(Math.log2(count) / 10));
  return `${brief(count / 1024 ** power)} ${["B", "KiB", "MiB", "GiB"][power]}`;
}

export interface Quantity {
  readonly label: string;
  readonly unit: string;
  /** What turns the stored value into that unit. */
  readonly scale: number;
}

const LEVELS = {unit: "grey levels", scale: 1};
const PERCENT = {unit: "%", scale: 100};

export const MEASURES: Readonly<Record<BudgetMeasure | "bias", Quantity>> = {
  maxError: {label: "Max error", ...LEVELS},
  meanError: {label: "Mean error", ...LEVELS},
  majorShare: {label: "Major errors", ...PERCENT},
  minorShare: {label: "Minor errors", ...PERCENT},
  bias: {label: "Bias", ...LEVELS},
};

/** A sample's maximum is only a lower bound on the whole layer's, so it has a name of its own. */
export function measureLabel(measure: keyof typeof MEASURES, sampled = false): string {
  return measure === "maxError" && sampled ? "Sample max error" : MEASURES[measure].label;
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

export const limitedBy = (budget: Budget = {}) => BUDGET_MEASURES.filter((key) => budget[key] !== undefined);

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
/** A number in full, with a true minus sign. */
export const signed = (value: number) => String(value).replace("-", "−");

/** The border of a histogram's bin, which is a power of two. */
export function borderText(border: number): string {
  const size = Math.abs(border);
  return `${border < 0 ? "−" : "+"}${size < 1 ? `1/${1 / size}` : size}`;
}
