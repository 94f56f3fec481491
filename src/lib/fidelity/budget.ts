import {exceeds, type Measures} from "./compare.js";

export const BUDGET_MEASURES = ["maxError", "meanError", "majorShare", "minorShare"] as const;
export type BudgetMeasure = (typeof BUDGET_MEASURES)[number];

/** The most that each named measure may be. */
export type Budget = Partial<Readonly<Record<BudgetMeasure, number>>>;

export const COSTS = ["fragments", "tableBytes"] as const;
export type CostName = (typeof COSTS)[number];
export type Cost = Readonly<Record<CostName, number>>;

/** The measures that are over their limits. */
export function breaches(measures: Pick<Measures, BudgetMeasure>, budget: Budget): BudgetMeasure[] {
  return BUDGET_MEASURES.filter((key) => {
    const limit = budget[key];
    return limit !== undefined && (key === "maxError" ? exceeds(measures[key], limit) : measures[key] > limit);
  });
}

/** Cheapest first: by the named cost, then the other cost, then the largest and the mean error. */
export function byCost(cost: CostName = "fragments"): (a: Cost & Measures, b: Cost & Measures) => number {
  const keys = [cost, ...COSTS, "maxError", "meanError"] as const;
  return (a, b) => keys.map((key) => a[key] - b[key]).find((difference) => difference !== 0) ?? 0;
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
  measure: BudgetMeasure = "maxError",
): Row[] {
  const front: Row[] = [];
  for (const row of rows.toSorted((a, b) => a[cost] - b[cost] || a[measure] - b[measure])) {
    const last = front.at(-1);
    if (!last || row[measure] < last[measure] || (row[measure] === last[measure] && row[cost] === last[cost])) {
      front.push(row);
    }
  }
  return front;
}
// #endregion
