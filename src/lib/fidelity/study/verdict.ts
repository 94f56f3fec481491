import {PRINT_ERRORS, type PrintMeasures} from "../../optics/tally.js";
import {
  BUDGET_MEASURES,
  type Budget,
  breaches,
  type Cost,
  type CostName,
  cheapest,
  contenders,
  measureOf,
} from "../budget.js";
import type {Measures} from "../compare.js";
import type {Configuration} from "../configuration.js";
import {AVERAGED, intervalOf} from "../tally.js";
import type {Results, Row} from "./results.js";

/** A configuration and its figures, on one source or over several. Charts and budgets need no more. */
export type Point = Configuration &
  Measures &
  Partial<PrintMeasures> &
  Cost &
  Pick<Row, "label" | "sampled" | "partlyImaged" | "intervals" | "undrawable">;

/** The configurations that were measured on every source, each with the worst of each measure and its mean cost. */
export function overall(rows: readonly Row[], sources = new Set(rows.map(({source}) => source)).size): Point[] {
  const groups = new Map<string, Row[]>();
  for (const row of rows) groups.set(row.label, [...(groups.get(row.label) ?? []), row]);
  return [...groups.values()]
    .filter((group) => group.length === sources)
    .map((group) => {
      const {source, histogram, kinds, worst, worstEdge, hotSpots, correction, intervals, ...first} = group[0];
      const worstIn = (key: keyof Measures) => group.reduce((a, b) => (Math.abs(b[key]) > Math.abs(a[key]) ? b : a));
      const each = <Key extends keyof Measures, Value>(keys: readonly Key[], value: (row: Row, key: Key) => Value) =>
        Object.fromEntries(keys.map((key) => [key, value(worstIn(key), key)])) as Record<Key, Value>;
      const given = (name: CostName): number[] | undefined => {
        const costs = group.flatMap((row) => row[name] ?? []);
        return costs.length === group.length ? costs : undefined;
      };
      const mean = (name: CostName) => given(name)?.reduce((sum, cost) => sum + cost / sources, 0);
      return {
        ...first,
        ...each([...BUDGET_MEASURES, "bias"], (row, key) => row[key]),
        ...Object.fromEntries(
          PRINT_ERRORS.filter((key) => key in first).map((key) => [
            key,
            Math.max(...group.map((row) => measureOf(row, key))),
          ]),
        ),
        intervals: each(AVERAGED, intervalOf),
        tableBytes: given("tableBytes")?.reduce((most, bytes) => Math.max(most, bytes)),
        fragments: mean("fragments"),
        operations: mean("operations"),
        dataRate: mean("dataRate"),
        partlyImaged: group.find(({partlyImaged}) => partlyImaged)?.partlyImaged,
        undrawable: group.find(({undrawable}) => undrawable)?.undrawable,
        sampled: group.some(({sampled}) => sampled),
      };
    });
}

export interface Verdict {
  readonly budget: Budget;
  readonly cost: CostName;
  /** The configurations that were measured on every source. */
  readonly candidates: readonly Point[];
  /** The cheapest of them that meets the budget on every source. */
  readonly best?: Point;
  /** If none does, the one whose worst measure is over its limit by the least factor. */
  readonly nearest?: Point;
  readonly bySource: readonly {readonly source: string; readonly best?: Row}[];
  /** Whether there is a best or, where the sources share no configuration, each has one of its own. */
  readonly met: boolean;
}

/** Judges results by their study's budget and cost. Without a budget there is no verdict. */
export function verdictOf({study, sources, rows}: Results): Verdict | undefined {
  const {budget, cost = "fragments"} = study;
  if (!budget) return undefined;
  const candidates = overall(rows, sources.length);
  // A baseline that the sources share must not win because the real candidates cannot draw one of them.
  const contending = new Set(contenders(rows).map(({label}) => label));
  const best = cheapest(
    candidates.filter(({label}) => contending.has(label)),
    budget,
    cost,
  );
  const bySource = sources.map(({name}) => {
    const own = rows.filter(({source}) => source === name);
    return {source: name, best: cheapest(own, budget, cost)};
  });
  // Against a limit of zero, the excess itself has to rank them.
  const excess = (point: Point) =>
    Math.max(...breaches(point, budget).map((key) => measureOf(point, key) / (budget[key] || 1e-12)));
  const nearest = best
    ? undefined
    : candidates
        .filter(({label, undrawable}) => contending.has(label) && !undrawable)
        .sort((a, b) => excess(a) - excess(b))[0];
  const met = candidates.length > 0 ? best !== undefined : bySource.every((one) => one.best);
  return {budget, cost, candidates, best, nearest, bySource, met};
}

/** The rows that the answer rests on: the best's, or each source's own best where they share no configuration. */
export function winningRows(results: Results): Row[] {
  const verdict = verdictOf(results);
  if (!verdict?.met) return [];
  const {best, bySource} = verdict;
  return best ? results.rows.filter(({label}) => label === best.label) : bySource.flatMap((one) => one.best ?? []);
}
