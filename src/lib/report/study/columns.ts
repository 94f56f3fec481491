import {type Budget, breaches, type CostName} from "../../fidelity/budget.js";
import type {Point} from "../../fidelity/study/verdict.js";
import {intervalOf} from "../../fidelity/tally.js";
import {COST_NAMES, decimals, MEASURES, measureLabel, NOT_GIVEN} from "../measures.js";
import type {Column} from "../table.js";

export const LABEL: Column = {key: "label", label: "Configuration"};
export const SOURCE: Column = {key: "source", label: "Source"};

/** A measure in its unit, with half the width of its confidence interval where the row has one. */
export function measureColumn(key: keyof typeof MEASURES, sampled = false): Column {
  const {unit, scale} = MEASURES[key];
  return {
    key,
    label: `${measureLabel(key, sampled)}${unit === MEASURES.maxError.unit ? "" : ` (${unit})`}`,
    format(value, row: Point) {
      const [low, high] = intervalOf(row, key);
      // An interval is cut off at the ends of its measure's range, so its longer side is the true half.
      const half = Math.max(high - value, value - low) * scale;
      return `${decimals(value * scale)}${half > 0 ? ` ± ${decimals(half)}` : ""}`;
    },
  };
}

export const costColumn = (key: CostName): Column => ({
  key,
  ...COST_NAMES[key],
  missing: ({own}: Point) => (own ? NOT_GIVEN : ""),
});

export const MEETS: Column = {key: "meetsBudget", label: "Meets budget"};

export function judged<P extends Point>(points: readonly P[], budget?: Budget): (P & {meetsBudget?: boolean})[] {
  return points.map((point) => ({...point, meetsBudget: budget && breaches(point, budget).length === 0}));
}
