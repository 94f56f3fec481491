// The tables that a reader sees.

import type {Spot} from "../../base/spots.js";
import type {CostName} from "../../fidelity/budget.js";
import {BUDGET_MEASURES, type Budget, costsBy} from "../../fidelity/budget.js";
import {configurationOf, labelOf} from "../../fidelity/configuration.js";
import {PUBLISHED, type PublishedRow} from "../../fidelity/published.js";
import type {Row} from "../../fidelity/study/results.js";
import type {Point, Verdict} from "../../fidelity/study/verdict.js";
import {formatCount} from "../../layout/limits.js";
import {brief, decimals, limitedBy, MEASURES, signed} from "../measures.js";
import type {Table, Value} from "../table.js";
import {costColumn, csvOf, judged, LABEL, MEETS, measureColumn, SOURCE, stampsColumn} from "./columns.js";

const anySampled = (points: readonly Point[]) => points.some(({sampled}) => sampled);

/** The thesis's four measures, any others that the budget limits, and the costs of each configuration. */
export function errorTable(points: readonly Point[], budget?: Budget, cost?: CostName): Table {
  const keys = new Set([...BUDGET_MEASURES, ...limitedBy(budget)]);
  const measures = [...keys].map((key) => measureColumn(key, anySampled(points)));
  return {
    columns: [
      LABEL,
      ...measures,
      ...stampsColumn(points),
      ...costsBy(cost).map(costColumn),
      ...(budget ? [MEETS] : []),
    ],
    rows: judged(points, budget),
  };
}

/** What each source would need if it stood alone. */
export function choiceTable({bySource, budget, cost}: Verdict): Table {
  const bests = bySource.flatMap(({best}) => best ?? []);
  const measures = limitedBy(budget).map((key) => measureColumn(key, anySampled(bests)));
  return {
    columns: [
      SOURCE,
      {...LABEL, label: "Cheapest within budget"},
      ...measures,
      ...stampsColumn(bests),
      ...costsBy(cost).map(costColumn),
    ],
    rows: bySource.map(({source, best}) => best ?? {source, label: "none"}),
  };
}

export function kindTable({kinds, sampled}: Row): Table {
  return {
    columns: [
      {key: "kind", label: "Kind of pixel"},
      {key: "pixels", label: "Pixels", format: formatCount},
      ...[...BUDGET_MEASURES, "bias" as const].map((key) => measureColumn(key, sampled)),
      {
        key: "errorShare",
        label: "Share of all error (%)",
        format: (share) => (100 * share).toFixed(1),
        csv: [csvOf("majorShare", "errorShare", ({errorShare}: {errorShare: number}) => errorShare)],
      },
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
      {
        ...LABEL,
        mark: ({misprint}: {misprint: boolean}) => (misprint ? " †" : ""),
        csv: ["label", "misprint"].map((key) => ({key, value: (row: Record<string, Value>) => row[key]})),
      },
      ...BUDGET_MEASURES.flatMap((key) => {
        const format = (value: number) => decimals(value * MEASURES[key].scale);
        const published = `${key}Published`;
        const csv = [csvOf(key, published, (row: Record<string, number>) => row[published])];
        return [measureColumn(key, anySampled(rows)), {key: published, label: "published", format, csv}];
      }),
    ],
    rows: pairs.map(({row, published}) => ({
      ...row,
      misprint: published.misprint !== undefined,
      ...Object.fromEntries(BUDGET_MEASURES.map((key) => [`${key}Published`, published[key]])),
    })),
    misprints: pairs.flatMap(({published}) => published.misprint ?? []),
  };
}

/** The worst places of one row, in grey levels or in nm. */
export function spotTable(spots: readonly Spot[], unit: "grey levels" | "nm"): Table {
  return {
    columns: [
      {key: "rank", label: "Rank"},
      ...["x", "y"].map((key) => ({key, label: `${key} (µm)`, format: (at: number) => signed(Number(at.toFixed(5)))})),
      {
        key: "error",
        label: unit === "nm" ? "Edge error (nm)" : "Error (grey levels)",
        format: unit === "nm" ? brief : decimals,
      },
    ],
    rows: spots.map((spot, i) => ({rank: i + 1, ...spot})),
  };
}
