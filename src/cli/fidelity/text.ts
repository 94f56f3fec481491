import {topLevel} from "../../lib/base/grey-map.js";
import {BUDGET_MEASURES} from "../../lib/fidelity/budget.js";
import {HISTOGRAM_BINS} from "../../lib/fidelity/compare.js";
import {PIXEL_KINDS} from "../../lib/fidelity/kinds.js";
import type {Row} from "../../lib/fidelity/study/results.js";
import {formatCount} from "../../lib/layout/limits.js";
import {borderText, brief, decimals, measureLabel} from "../../lib/report/measures.js";
import {costColumn, LABEL, measureColumn} from "../../lib/report/study/columns.js";
import {PRINT_COLUMNS, PRINT_FIGURES, printTable} from "../../lib/report/study/printed.js";
import {kindTable, spotTable} from "../../lib/report/study/tables.js";
import {columns} from "../columns.js";
import {tableText} from "../study/text.js";

/** The measures of each row. Then for one row its details, and for several where each one's errors lie. */
export function fidelityText(rows: readonly Row[], listPlaces = false): string {
  const measures = [...BUDGET_MEASURES, "bias" as const].map((key) => measureColumn(key, rows[0].sampled));
  const summary = tableText({
    columns: [LABEL, ...measures, ...(["fragments", "operations", "tableBytes"] as const).map(costColumn)],
    rows,
  });
  const rest = rows.length > 1 ? comparison(rows) : details(rows[0]);
  const printed = rows[0].sites ? [PRINT_COLUMNS, PRINT_FIGURES].map((some) => tableText(printTable(rows, some))) : [];
  return [
    `${summary}\nErrors are in grey levels, of ${topLevel(rows[0].writer ?? {})}. Minor: above 0.5. Major: above 1.`,
    ...printed,
    ...rest,
    ...(listPlaces ? rows.flatMap(places) : []),
  ].join("\n\n");
}

function places({label, hotSpots}: Row): string[] {
  const lists = [
    ["grey levels", hotSpots?.grey],
    ["nm", hotSpots?.print],
  ] as const;
  return lists.flatMap(([unit, spots]) =>
    spots?.length ? `The worst places of ${label}, in ${unit}:\n${tableText(spotTable(spots, unit))}` : [],
  );
}

function comparison(rows: readonly Row[]): string[] {
  const kinds = PIXEL_KINDS.filter((kind) => rows.some((row) => row.kinds.some((one) => one.kind === kind)));
  const table = tableText({
    columns: [LABEL, ...kinds.map((kind) => ({key: kind, label: kind, format: decimals}))],
    rows: rows.map(({label, kinds}) => ({label, ...Object.fromEntries(kinds.map((one) => [one.kind, one.maxError]))})),
  });
  return [
    `${measureLabel("maxError", rows[0].sampled)} by kind of pixel:\n${table}`,
    "Name one with --method for its histogram and its worst pixel.",
  ];
}

const BAR = 40;

function details(row: Row): string[] {
  const {histogram, worst, worstEdge} = row;
  const edge = worstEdge
    ? [
        `The worst edge is at ${worstEdge.x},${worstEdge.y} µm, and prints ${brief(Math.abs(worstEdge.edgeError))} nm too far ${worstEdge.edgeError < 0 ? "in" : "out"}.`,
      ]
    : [];
  if (!worst) return ["Every pixel is exact.", ...edge];
  const [first, last] = [histogram.findIndex(Boolean), histogram.findLastIndex(Boolean)];
  const bar = (pixels: number) =>
    "#".repeat(Math.ceil((BAR * Math.log1p(pixels)) / Math.log1p(Math.max(...histogram))));
  const lines = HISTOGRAM_BINS.map(({from, to}, i) => [
    borderText(from),
    "to",
    borderText(to),
    formatCount(histogram[i]),
    bar(histogram[i]),
  ]);
  return [
    tableText(kindTable(row)),
    `Pixels by error, with bars on a log scale:\n${columns(lines.slice(first, last + 1), [0, 2, 3])}`,
    `The worst pixel is at ${worst.x},${worst.y} µm (${worst.kind}). Its exact level is ${decimals(worst.exact)}, and its error ${decimals(worst.error)}.`,
    ...edge,
  ];
}
