// What changed since an earlier run.
import {COSTS, LIMITED} from "../../fidelity/budget.js";
import {ownMethodsIn} from "../../fidelity/configuration.js";
import type {Results, Row, SourceResult} from "../../fidelity/study/results.js";
import {verdictOf} from "../../fidelity/study/verdict.js";
import {listOf} from "../../layout/names.js";
import {budgetText, COST_NAMES, counted, MEASURES} from "../measures.js";
import {LABEL, SOURCE} from "./columns.js";
import type {Section} from "./model.js";

const SETTINGS: Partial<Record<keyof SourceResult, string>> = {
  input: "input",
  sha256: "file's SHA-256",
  recordingSha256: "recording's SHA-256",
  cell: "cell",
  layer: "layer",
  invert: "inversion",
  mirror: "mirror",
  magnify: "magnification",
  pixel: "pixel (µm)",
  window: "window (µm)",
  stamp: "stamp size",
  seed: "seed",
};

const FIGURES = [
  ...[...LIMITED, "bias" as const].map((key) => {
    const {label, unit, scale} = MEASURES[key];
    return {key, label: `${label} (${unit})`, scale};
  }),
  ...COSTS.map((key) => ({key, label: COST_NAMES[key].label, scale: 1})),
];

const keyOf = ({source, label}: Row) => JSON.stringify([source, label]);
const format = (value: number) => String(Number(value.toPrecision(7))).replace("-", "−");

/** Rows are matched by their source's name and their configuration. Runs are exact, so any difference is a change. */
export function changesSection(before: Results, after: Results): Section {
  const [earlier, later] = [before, after].map(({rows}) => new Map(rows.map((row) => [keyOf(row), row])));
  const changes = after.rows.map((row) => {
    const old = earlier.get(keyOf(row));
    return FIGURES.flatMap(({key, label, scale}) => {
      const [from, to] = [old?.[key], row[key]].map((value) => (value === undefined ? value : value * scale));
      if (from === undefined || to === undefined || from === to) return [];
      return {source: row.source, label: row.label, figure: label, before: from, after: to, change: to - from};
    });
  });
  const added = after.rows.filter((row) => !earlier.has(keyOf(row)));
  const removed = before.rows.filter((row) => !later.has(keyOf(row)));
  const changed = changes.filter(({length}) => length > 0).length;
  const paragraphs = [
    ...differ("The answer", answerOf(before), answerOf(after)),
    ...differ("The budget", ...pair(before, after, ({study}) => study.budget && budgetText(study.budget))),
    ...differ("The cost", ...pair(before, after, ({study}) => study.cost ?? "fragments")),
    ...differ("The imaging", ...pair(before, after, ({study}) => study.optics && JSON.stringify(study.optics))),
    ...differ("The writer", ...pair(before, after, ({study}) => study.writer && JSON.stringify(study.writer))),
    ...differ("The release", before.release, after.release),
    ...ownMethodsIn(after.rows).flatMap(({name, sha256}) => {
      const old = ownMethodsIn(before.rows).find((method) => method.name === name);
      return old ? differ(`The SHA-256 of the method ${name}`, old.sha256, sha256) : [];
    }),
    ...after.sources.flatMap((source) =>
      sourceChanges(
        before.sources.find(({name}) => name === source.name),
        source,
      ),
    ),
    ...named("Added", added),
    ...named("Removed", removed),
  ];
  const lead =
    changed + paragraphs.length === 0
      ? "Nothing has changed since the earlier run."
      : `Since the earlier run: ${counted(changed, "result")} changed, ${added.length} added, ${removed.length} removed and ${after.rows.length - added.length - changed} the same.`;
  const numbers = ["Before", "After", "Change"].map((label) => ({key: label.toLowerCase(), label, format}));
  const table = {columns: [SOURCE, LABEL, {key: "figure", label: "Figure"}, ...numbers], rows: changes.flat()};
  const blocks = changed > 0 ? [{id: "changed", caption: "Each figure that differs from the earlier run.", table}] : [];
  return {id: "changes", title: "Changes", lead, paragraphs, blocks};
}

function pair<Value>(a: Results, b: Results, value: (results: Results) => Value): [Value, Value] {
  return [value(a), value(b)];
}

function differ(what: string, before: unknown = "none", after: unknown = "none"): string[] {
  return `${before}` === `${after}` ? [] : [`${what} was ${before}, and is now ${after}.`];
}

function answerOf(results: Results): string | undefined {
  const verdict = verdictOf(results);
  return verdict && (verdict.best?.label ?? (verdict.met ? "one for each source" : "that nothing meets the budget"));
}

function sourceChanges(before: SourceResult | undefined, after: SourceResult): string[] {
  if (!before) return [];
  const keys = Object.keys(SETTINGS) as (keyof SourceResult)[];
  return [
    ...keys.flatMap((key) => differ(`For ${after.name}, the ${SETTINGS[key]}`, before[key], after[key])),
    ...differ(`For ${after.name}, the number of stamps measured`, before.stamps.length, after.stamps.length),
  ];
}

function named(what: string, rows: readonly Row[]): string[] {
  return [...new Set(rows.map(({source}) => source))].map((name) => {
    const labels = rows.filter(({source}) => source === name).map(({label}) => `"${label}"`);
    return `${what} for ${name}: ${listOf(labels)}.`;
  });
}
