import {type Budget, type CostName, meets} from "../../fidelity/budget.js";
import type {Point} from "../../fidelity/study/verdict.js";
import type {Averaged} from "../../fidelity/tally.js";
import {AVERAGED, intervalOf} from "../../fidelity/tally.js";
import {tidy} from "../../layout/window.js";
import {RECORDED} from "../../raster/methods/index.js";
import {brief, COST_NAMES, decimals, MEASURES, measureLabel, NOT_GIVEN} from "../measures.js";
import type {Column} from "../table.js";

export const LABEL: Column = {key: "label", label: "Configuration"};
export const SOURCE: Column = {key: "source", label: "Source"};

/** In CSV a measure has the unit that a reader sees, and a share says so in its key. */
export function csvOf(measure: keyof typeof MEASURES, key: string, value: (row: never) => number | undefined) {
  const {scale} = MEASURES[measure];
  const scaled = (row: never) =>
    scale === 1 || value(row) === undefined ? value(row) : tidy(scale * Number(value(row)));
  return {key: scale === 1 ? key : `${key}Percent`, value: scaled};
}

/** A measure in its unit, with its confidence interval where the row has one. */
export function measureColumn(key: keyof typeof MEASURES, sampled = false): Column {
  const {unit, scale} = MEASURES[key];
  const ends = AVERAGED.includes(key as Averaged) ? ["Low", "High"] : [];
  return {
    key,
    label: `${measureLabel(key, sampled)}${unit === MEASURES.maxError.unit ? "" : ` (${unit})`}`,
    format(value, row: Point) {
      const [low, high] = intervalOf(row, key).map((end) => end * scale);
      const [shown, below, above] = [decimals(value * scale), value * scale - low, high - value * scale];
      if (high === low) return shown;
      // An interval that was cut off at an end of its measure's range has no half that would be true on both sides.
      return decimals(below) === decimals(above)
        ? `${shown} ± ${decimals(above)}`
        : `${shown} (${brief(low)} to ${brief(high)})`;
    },
    csv: [
      csvOf(key, key, (row: Point) => row[key]),
      ...ends.map((end, i) => csvOf(key, `${key}${end}`, (row: Point) => row.intervals?.[key as Averaged][i])),
    ],
  };
}

export const costColumn = (key: CostName): Column => ({
  key,
  label: COST_NAMES[key].label,
  // A recording was rendered elsewhere, at a cost that is not known here.
  format: (cost, {method}: Point) =>
    method === RECORDED && key !== "dataRate" ? NOT_GIVEN : COST_NAMES[key].format(cost),
  missing: ({method}: Point) => (method ? NOT_GIVEN : ""),
});

export const MEETS: Column = {key: "meetsBudget", label: "Meets budget"};

export function judged<P extends Point>(points: readonly P[], budget?: Budget): (P & {meetsBudget?: boolean})[] {
  return points.map((point) => ({...point, meetsBudget: budget && meets(point, budget)}));
}

/** Tells rows that were checked on every stamp from the others, where a table has both. */
export function stampsColumn(points: readonly Point[]): Column[] {
  if (new Set(points.map(({sampled}) => sampled)).size < 2) return [];
  const words = ({sampled}: Point): string => (sampled ? "sample" : "all");
  return [{key: "measuredOn", label: "Stamps", missing: words, csv: [{key: "measuredOn", value: words}]}];
}
