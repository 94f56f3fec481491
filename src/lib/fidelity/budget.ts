import {PRINT_ERRORS} from "../optics/tally.js";
import {exceeds, type Measures} from "./compare.js";

export const BUDGET_MEASURES = ["maxError", "meanError", "majorShare", "minorShare"] as const;
export type BudgetMeasure = (typeof BUDGET_MEASURES)[number];

/** All that a budget can limit. Those of the print are there only where optics were given. */
export const LIMITED = [...BUDGET_MEASURES, ...PRINT_ERRORS] as const;
export type Limited = (typeof LIMITED)[number];

/** The most that each named measure may be. */
export type Budget = Partial<Readonly<Record<Limited, number>>>;

/** What was not measured meets no limit. */
export const measureOf = (row: Budget & {bias?: number}, key: Limited | "bias"): number => row[key] ?? Infinity;

export const COSTS = ["fragments", "tableBytes"] as const;
export type CostName = (typeof COSTS)[number];
/** A user's method need not count its costs. */
export type Cost = Readonly<Partial<Record<CostName, number>>>;

/** A cost that was not given is dearer than any that was. */
const costOf = (row: Cost, name: CostName): number => row[name] ?? Number.MAX_VALUE;

/** The measures that are over their limits. */
export function breaches(measures: Pick<Measures, BudgetMeasure>, budget: Budget): Limited[] {
  return LIMITED.filter((key) => {
    const limit = budget[key];
    return (
      limit !== undefined && (key === "maxError" ? exceeds(measures[key], limit) : measureOf(measures, key) > limit)
    );
  });
}

/** Cheapest first: by the named cost, then the other cost, then the largest and the mean error. */
export function byCost(cost: CostName = "fragments"): (a: Cost & Measures, b: Cost & Measures) => number {
  return (a, b) => {
    const costs = [cost, ...COSTS].map((name) => costOf(a, name) - costOf(b, name));
    return [...costs, a.maxError - b.maxError, a.meanError - b.meanError].find((difference) => difference !== 0) ?? 0;
  };
}

export function cheapest<Row extends Cost & Measures>(
  rows: readonly Row[],
  budget: Budget,
  cost?: CostName,
): Row | undefined {
  return rows.filter((row) => breaches(row, budget).length === 0).sort(byCost(cost))[0];
}

// #region pareto
/** The rows that no other row matches in both cost and error while beating it in one, cheapest first. */
export function paretoFront<Row extends Cost & Measures>(
  rows: readonly Row[],
  cost: CostName = "fragments",
  measure: Limited = "maxError",
): Row[] {
  const front: Row[] = [];
  const error = (row: Row): number => measureOf(row, measure);
  const costed = rows.filter((row) => row[cost] !== undefined);
  for (const row of costed.sort((a, b) => costOf(a, cost) - costOf(b, cost) || error(a) - error(b))) {
    const last = front.at(-1);
    if (!last || error(row) < error(last) || (error(row) === error(last) && row[cost] === last[cost])) {
      front.push(row);
    }
  }
  return front;
}
// #endregion
