// The tables that a reader sees.
import {BUDGET_MEASURES, type Budget, COSTS} from "../../fidelity/budget.js";
import {configurationOf, labelOf} from "../../fidelity/configuration.js";
import {PUBLISHED, type PublishedRow} from "../../fidelity/published.js";
import type {Row} from "../../fidelity/study/results.js";
import type {Point, Verdict} from "../../fidelity/study/verdict.js";
import {formatCount} from "../../layout/limits.js";
import {decimals, limitedBy, MEASURES} from "../measures.js";
import type {Table} from "../table.js";
import {costColumn, judged, LABEL, MEETS, measureColumn, SOURCE} from "./columns.js";

const anySampled = (points: readonly Point[]) => points.some(({sampled}) => sampled);

/** The thesis's four measures, any others that the budget limits, and the costs of each configuration. */
export function errorTable(points: readonly Point[], budget?: Budget): Table {
  const keys = new Set([...BUDGET_MEASURES, ...limitedBy(budget)]);
  const measures = [...keys].map((key) => measureColumn(key, anySampled(points)));
  return {
    columns: [LABEL, ...measures, ...COSTS.map(costColumn), ...(budget ? [MEETS] : [])],
    rows: judged(points, budget),
  };
}

/** What each source would need if it stood alone. */
export function choiceTable({bySource, budget}: Verdict, sampled: boolean): Table {
  const measures = limitedBy(budget).map((key) => measureColumn(key, sampled));
  return {
    columns: [SOURCE, {...LABEL, label: "Cheapest within budget"}, ...measures, ...COSTS.map(costColumn)],
    rows: bySource.map(({source, best}) => best ?? {source, label: "none"}),
  };
}

export function kindTable({kinds, sampled}: Row): Table {
  return {
    columns: [
      {key: "kind", label: "Kind of pixel"},
      {key: "pixels", label: "Pixels", format: formatCount},
      ...[...BUDGET_MEASURES, "bias" as const].map((key) => measureColumn(key, sampled)),
      {key: "errorShare", label: "Share of all error (%)", format: (share) => (100 * share).toFixed(1)},
    ],
    rows: kinds,
  };
}

/** The rows of one of the thesis's tables that were recomputed, each with its published figures. */
export function publishedPairs(rows: readonly Row[], pattern: string): {row: Row; published: PublishedRow}[] {
  return PUBLISHED.filter((published) => published.pattern === pattern).flatMap((published) => {
    const {method, table, supersample} = published;
    const label = rows.some((row) => row.method === method) && labelOf(configurationOf({method, table, supersample}));
    return rows.filter((row) => row.label === label).map((row) => ({row, published}));
  });
}

export function publishedTable(rows: readonly Row[], pattern: string): Table & {misprints: string[]} {
  const pairs = publishedPairs(rows, pattern);
  return {
    columns: [
      LABEL,
      ...BUDGET_MEASURES.flatMap((key) => {
        const format = (value: number) => decimals(value * MEASURES[key].scale);
        return [measureColumn(key, anySampled(rows)), {key: `${key}Published`, label: "published", format}];
      }),
    ],
    rows: pairs.map(({row, published}) => ({
      ...row,
      label: `${row.label}${published.misprint ? " †" : ""}`,
      ...Object.fromEntries(BUDGET_MEASURES.map((key) => [`${key}Published`, published[key]])),
    })),
    misprints: pairs.flatMap(({published}) => published.misprint ?? []),
  };
}
