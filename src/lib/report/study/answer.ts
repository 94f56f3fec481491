// The report's first section: which configuration to choose, and how far that can be trusted.
import {type Budget, contenders, isBaseline, measureOf, meets, restsOnSample} from "../../fidelity/budget.js";
import {flagsOf, levelsWarnings} from "../../fidelity/configuration.js";
import {shareBeyondMaximum} from "../../fidelity/statistics.js";
import type {Results, Row} from "../../fidelity/study/results.js";
import {type Point, type Verdict, verdictOf, winningRows} from "../../fidelity/study/verdict.js";
import {intervalOf} from "../../fidelity/tally.js";
import {writerText} from "../../fidelity/writer-choice.js";
import {
  andList,
  brief,
  budgetText,
  costText,
  counted,
  limitedBy,
  MEASURES,
  measureLabel,
  measureText,
} from "../measures.js";
import {
  baselines,
  doubtOf,
  incomparable,
  leftOut,
  pixelsAsCandidates,
  rectanglesOnly,
  refuted,
  uncorrected,
  uncosted,
  unlike,
} from "./caveats.js";
import type {Section} from "./model.js";
import {imagingText, writingFlags} from "./printed.js";

const CHEAPEST = {
  fragments: "the fewest fragments, then the smallest table",
  tableBytes: "the smallest table, then the fewest fragments",
  operations: "the fewest counted operations, then the smallest table",
  dataRate: "the fewest bits for an area of the mask, then the fewest counted operations",
};

export function answerSection(results: Results): Section {
  const verdict = verdictOf(results);
  const {sources, rows, study} = results;
  const section = {id: "answer", title: "Answer"};
  const warnings = levelsWarnings(rows);
  if (!verdict) {
    const lead = "This study sets no error budget, so it chooses no configuration.";
    return {
      ...section,
      lead,
      paragraphs: [unlike(results), ...warnings, scopeOf(results, rows)].filter((text) => text !== undefined),
    };
  }
  const {budget, cost, candidates, best, nearest} = verdict;
  const winners = winningRows(results);
  const passing = candidates.filter((point) => meets(point, budget)).length;
  // The writer's passes and correction take the place of those of the optics.
  const optics = sources[0].imaging && {
    ...sources[0].imaging.optics,
    ...(study.writer?.passes && {passes: best?.writer?.passes ?? 1}),
    ...(study.writer?.correct && {correct: best?.writer?.correct}),
  };
  const paragraphs = [
    `The budget is ${budgetText(budget)}${sources.length > 1 ? `, on each of the ${sources.length} sources` : ""}. ${
      candidates.length > 0
        ? `It is met by ${passing} of ${counted(candidates.length, "configuration")}.`
        : "The sources have no configuration in common, so each is judged alone."
    } Cheapest means ${CHEAPEST[cost]}.`,
    best && `${best.label} has ${figuresOf(best, results, budget)}. It has ${costText(best, cost)}.`,
    nearest && `The nearest is ${nearest.label}, with ${figuresOf(nearest, results, budget)}.`,
    refuted(rows, budget),
    pixelsAsCandidates(results, verdict),
    unlike(results),
    ...warnings,
    baselines(verdict),
    incomparable(verdict),
    uncosted(verdict),
    uncorrected(rows),
    leftOut(results, verdict),
    best && rectanglesOnly(best),
    best && doubtOf(best, results, budget),
    scopeOf(results, winners.length > 0 ? winners : rows),
    optics && imagingText({field: sources[0].imaging?.field ?? "all", optics}),
    optics && winners.some(({checked, partlyImaged}) => checked && !partlyImaged)
      ? "For the answer, all of each stamp was imaged."
      : undefined,
  ].filter((text) => text !== undefined);
  const listings = best && [
    ["Its flags for micropixel render", flagsOf(best) + (optics ? writingFlags(optics) : "")] as const,
  ];
  return {...section, lead: leadOf(verdict, winners), paragraphs, listings};
}

function leadOf({budget, best, met, candidates, bySource}: Verdict, winners: readonly Point[]): string {
  const where = winners.some((row) => restsOnSample(row, budget)) ? " on a sample" : "";
  if (best && isBaseline(best) && !best.writer) return `${best.label} meets the budget${where}.`;
  if (best && isBaseline(best)) {
    return `The cheapest writer that meets the budget${where} has ${writerText(best.writer)}, judged with ${best.method}.`;
  }
  if (best) return `The cheapest configuration that meets the budget${where} is ${best.label}.`;
  if (met) return `Each source has a configuration that meets the budget${where}.`;
  const failing = bySource.filter((one) => !one.best).map(({source}) => source);
  if (candidates.some((point) => isBaseline(point) && !contenders(candidates).includes(point))) {
    return "No configuration that could be chosen meets the budget.";
  }
  return `No configuration meets the budget${candidates.length > 0 ? "" : ` on ${andList(failing)}`}.`;
}

function figuresOf(point: Point, {rows, sources}: Results, budget: Budget): string {
  const parts = limitedBy(budget).map((key) => {
    const worst = rows.find((row) => row.label === point.label && row[key] === point[key]);
    const name = measureLabel(key, restsOnSample(point, {[key]: 0})).toLowerCase();
    const [low, high] = intervalOf(point, key).map((end) => brief(end * MEASURES[key].scale));
    const where = sources.length > 1 && measureOf(point, key) > 0 && `on ${worst?.source}`;
    const asides = [low !== high && `95% interval ${low} to ${high}`, where].filter(Boolean).join(", ");
    return `${name.endsWith("s") ? `${name} in` : `a ${name} of`} ${measureText(key, measureOf(point, key))}${asides && ` (${asides})`}`;
  });
  return andList(parts);
}

/** How far the figures of these rows can be trusted. */
function scopeOf({sources}: Results, rows: readonly Row[]): string {
  const sampled = rows.filter((row) => row.sampled);
  const figure = `no figure ${sources[0].imaging ? "in grey levels" : "here"} is an estimate`;
  const drawn = sources.flatMap((source) => source.cuts ?? source).some((cut) => cut.sampled);
  if (!drawn) return `Every stamp was measured, so ${figure}.`;
  if (sampled.length === 0)
    return "The answer was checked on every stamp. The other configurations' errors, and all costs, are those of a random sample.";
  const names = [...new Set(sampled.map(({source}) => source))];
  const which = names.length === sources.length ? "" : ` for ${andList(names)}`;
  const least = Math.max(1, Math.min(...sampled.map(({stamps}) => stamps)));
  const beyond = `With ${counted(least, "stamp")} drawn, up to ${Math.ceil(100 * shareBeyondMaximum(least))}% of a source's stamps may hold a larger error (95% confidence)`;
  return `The figures${which} come from a random sample of stamps, so a maximum is only the sample's. ${beyond}. Set "sample" to "all" to measure every stamp.`;
}
