// The tables that a program reads: one observation a row, one variable a column, and numbers in full.
import {BUDGET_MEASURES} from "../../fidelity/budget.js";
import {HISTOGRAM_BINS} from "../../fidelity/compare.js";
import {ownMethodsIn, PARAMETER_NAMES} from "../../fidelity/configuration.js";
import {RESULTS_VERSION, type Results, type Timing} from "../../fidelity/study/results.js";
import {AVERAGED} from "../../fidelity/tally.js";
import {PRINT_KEYS} from "../../optics/tally.js";
import type {Table} from "../table.js";
import {judged} from "./columns.js";

function tidyTable(keys: readonly string[], rows: readonly object[]): Table {
  return {
    columns: [...keys, "formatVersion"].map((key) => ({key, label: key})),
    rows: rows.map((row) => ({...row, formatVersion: RESULTS_VERSION})),
  };
}

export function resultTable({study, sources, rows}: Results): Table {
  const byName = new Map(sources.map((source) => [source.name, source]));
  const keys = [
    ["source", "input", "cell", "layer", "pixelMicrometres", "label", "method", ...PARAMETER_NAMES, "merge", "rounded"],
    ["sampled", "stamps", "pixels", "maxError", ...AVERAGED.flatMap((key) => [key, `${key}Low`, `${key}High`])],
    ["fragments", "tableBytes", "meetsBudget", "worstX", "worstY", "worstError", "worstKind"],
    study.optics ? PRINT_KEYS : [],
    ["operations", "dataRate"],
    study.writer ? ["writerLevels", "writerPasses", "writerStamp"] : [],
    study.writer?.correct ? ["writerCorrect"] : [],
    ownMethodsIn(rows).flatMap(({parameters}) => parameters.map(({name}) => name)),
  ];
  return tidyTable(
    [...new Set(keys.flat())],
    judged(rows, study.budget).map(({intervals, worst, ...row}) => ({
      input: byName.get(row.source)?.input,
      cell: byName.get(row.source)?.cell,
      layer: byName.get(row.source)?.layer,
      pixelMicrometres: row.writer?.pixel ?? byName.get(row.source)?.pixel,
      ...{
        writerLevels: row.writer?.levels,
        writerPasses: row.writer?.passes,
        writerCorrect: row.writer?.correct,
        writerStamp: row.writer?.stamp?.join("x"),
      },
      ...row,
      ...Object.fromEntries(
        AVERAGED.flatMap((key) => ["Low", "High"].map((end, i) => [`${key}${end}`, intervals?.[key][i]])),
      ),
      ...(worst && {worstX: worst.x, worstY: worst.y, worstError: worst.error, worstKind: worst.kind}),
    })),
  );
}

export function kindsTable({rows}: Results): Table {
  return tidyTable(
    ["source", "label", "kind", "pixels", ...BUDGET_MEASURES, "bias", "errorShare"],
    rows.flatMap(({source, label, kinds}) => kinds.map((kind) => ({source, label, ...kind}))),
  );
}

export function histogramTable({rows}: Pick<Results, "rows">): Table {
  return tidyTable(
    ["source", "label", "from", "to", "pixels"],
    rows.flatMap(({source, label, histogram}) =>
      HISTOGRAM_BINS.map((bin, i) => ({source, label, ...bin, pixels: histogram[i]})).filter(({pixels}) => pixels > 0),
    ),
  );
}

export function timingTable(timings: readonly Timing[]): Table {
  return tidyTable(["source", "label", "milliseconds", ...(timings[0]?.backend ? ["backend"] : [])], timings);
}
