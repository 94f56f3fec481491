import {PRINT_ERRORS} from "../optics/tally.js";
import {methodNamed, RECORDED} from "../raster/methods/index.js";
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

export const limitsPrint = (budget: Budget = {}): boolean => PRINT_ERRORS.some((key) => budget[key] !== undefined);

/** Whether a row's verdict could be overturned by what was not measured. */
export function restsOnSample(row: {sampled: boolean; partlyImaged?: true}, budget?: Budget): boolean {
  return row.sampled || (row.partlyImaged === true && limitsPrint(budget));
}

export const COSTS = ["fragments", "tableBytes", "operations", "dataRate"] as const;
export type CostName = (typeof COSTS)[number];

/** What breaks a tie in each cost, in order. Tables show a cost beside these. */
const TIE_BREAKERS: Readonly<Record<CostName, readonly CostName[]>> = {
  fragments: ["tableBytes"],
  tableBytes: ["fragments"],
  operations: ["tableBytes"],
  dataRate: ["operations", "tableBytes"],
};

export const costsBy = (cost: CostName = "fragments"): CostName[] => [cost, ...TIE_BREAKERS[cost]];

/** What a verdict reads of a configuration. */
export type Judged = Cost & Measures & {readonly method: string; readonly own?: object; readonly undrawable?: true};

export function meets(row: Judged, budget: Budget): boolean {
  return !row.undrawable && breaches(row, budget).length === 0;
}

/** A recording, or a method that is there to measure others by. Neither is something to build a writer with. */
export function isBaseline({method, own}: Pick<Judged, "method" | "own">): boolean {
  return !own && (method === RECORDED || methodNamed(method).baseline === true);
}

/** Those that may be chosen. Baselines may only where there is nothing else, and are then judged rather than preferred. */
export function contenders<Row extends Judged>(rows: readonly Row[]): readonly Row[] {
  return rows.every(isBaseline) ? rows : rows.filter((row) => !isBaseline(row));
}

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

/** Cheapest first: by the named cost, then its tie-breakers, then the largest and the mean error. */
export function byCost(cost: CostName = "fragments"): (a: Cost & Measures, b: Cost & Measures) => number {
  return (a, b) => {
    const costs = costsBy(cost).map((name) => costOf(a, name) - costOf(b, name));
    return [...costs, a.maxError - b.maxError, a.meanError - b.meanError].find((difference) => difference !== 0) ?? 0;
  };
}

export function cheapest<Row extends Judged>(rows: readonly Row[], budget: Budget, cost?: CostName): Row | undefined {
  return contenders(rows)
    .filter((row) => meets(row, budget))
    .sort(byCost(cost))[0];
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
