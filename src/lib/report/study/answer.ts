// The report's first section: which configuration to choose, and how far that can be trusted.
import {type Budget, breaches, measureOf} from "../../fidelity/budget.js";
import {flagsOf, methodOf} from "../../fidelity/configuration.js";
import {shareBeyondMaximum} from "../../fidelity/statistics.js";
import type {Results} from "../../fidelity/study/results.js";
import {type Point, type Verdict, verdictOf} from "../../fidelity/study/verdict.js";
import {intervalOf} from "../../fidelity/tally.js";
import {listOf, quote} from "../../layout/names.js";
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
import type {Section} from "./model.js";
import {imagingText, writingFlags} from "./printed.js";
import {choiceTable} from "./tables.js";

const CHEAPEST = {
  fragments: "the fewest fragments, then the smallest table",
  tableBytes: "the smallest table, then the fewest fragments",
};

export function answerSection(results: Results): Section {
  const verdict = verdictOf(results);
  const {sources} = results;
  const sampled = sources.some((source) => source.sampled);
  const {imaging} = sources[0];
  const section = {id: "answer", title: "Answer"};
  if (!verdict) {
    const lead = "This study sets no error budget, so it chooses no configuration.";
    return {...section, lead, paragraphs: [scopeOf(results)]};
  }
  const {budget, cost, candidates, best, nearest} = verdict;
  const passing = candidates.filter((point) => breaches(point, budget).length === 0).length;
  const paragraphs = [
    `The budget is ${budgetText(budget)}${sources.length > 1 ? `, on each of the ${sources.length} sources` : ""}. ${
      candidates.length > 0
        ? `It is met by ${passing} of ${counted(candidates.length, "configuration")}.`
        : "The sources have no configuration in common, so each is judged alone."
    } Cheapest means ${CHEAPEST[cost]}.`,
    best && `${best.label} has ${figuresOf(best, results, budget)}. It has ${costText(best)}.`,
    uncosted(verdict),
    nearest && `The nearest is ${nearest.label}, with ${figuresOf(nearest, results, budget)}.`,
    leftOut(results, verdict),
    best && rectanglesOnly(best),
    best && doubtOf(best, results, budget),
    scopeOf(results),
    imaging && imagingText(imaging),
  ].filter((text) => text !== undefined);
  const listings = best && [
    ["Its flags for micropixel render", flagsOf(best) + (imaging ? writingFlags(imaging.optics) : "")] as const,
  ];
  const caption = "The cheapest configuration for each source on its own. Errors with no unit are in grey levels.";
  const blocks = sources.length > 1 ? [{id: "cheapest", caption, table: choiceTable(verdict, sampled)}] : [];
  return {...section, lead: leadOf(verdict), paragraphs, listings, blocks};
}

function leadOf({best, met, candidates, bySource}: Verdict): string {
  if (best) return `The cheapest configuration that meets the budget is ${best.label}.`;
  if (met) return "Each source has a configuration that meets the budget.";
  const failing = bySource.filter((one) => !one.best).map(({source}) => source);
  return `No configuration meets the budget${candidates.length > 0 ? "" : ` on ${andList(failing)}`}.`;
}

function figuresOf(point: Point, {rows, sources}: Results, budget: Budget): string {
  const parts = limitedBy(budget).map((key) => {
    const worst = rows.find((row) => row.label === point.label && row[key] === point[key]);
    const name = measureLabel(key, point.sampled).toLowerCase();
    const [low, high] = intervalOf(point, key).map((end) => brief(end * MEASURES[key].scale));
    const where = sources.length > 1 && measureOf(point, key) > 0 && `on ${worst?.source}`;
    const asides = [low !== high && `95% interval ${low} to ${high}`, where].filter(Boolean).join(", ");
    return `${name.endsWith("s") ? `${name} in` : `a ${name} of`} ${measureText(key, measureOf(point, key))}${asides && ` (${asides})`}`;
  });
  return andList(parts);
}

function leftOut({rows, sources}: Results, {candidates}: Verdict): string | undefined {
  const shared = new Set(candidates.map(({label}) => label));
  const others = [...new Set(rows.map(({label}) => label))].filter((label) => !shared.has(label));
  if (shared.size === 0 || others.length === 0) return undefined;
  const sloped = sources.filter(({skipped}) => skipped.some((label) => others.includes(label))).map(({name}) => name);
  const cause = sloped.length > 0 ? ` A method for rectangles cannot draw the sloped edges of ${andList(sloped)}.` : "";
  return `Only what was measured on every source is counted, which leaves out ${listOf(others.map(quote), 6)}.${cause}`;
}

/** A sample without sloped edges does not show that the layer has none. */
function rectanglesOnly(point: Point): string | undefined {
  const {method, sampled} = point;
  if (!sampled || methodOf(point).accepts !== "rectangles") return undefined;
  return `${method} draws only rectangles. The sample has no sloped edge, but a stamp outside it that has one would be refused.`;
}

function uncosted({candidates, budget, cost}: Verdict): string | undefined {
  const passing = candidates.filter((point) => point[cost] === undefined && breaches(point, budget).length === 0);
  if (passing.length === 0) return undefined;
  return `What does not count this cost is taken to be the dearest: ${listOf(
    passing.map(({label}) => quote(label)),
    6,
  )}. A cost function would rank it.`;
}

/** A mean that is under its limit may have an interval that is not. */
function doubtOf(best: Point, {rows}: Results, budget: Budget): string | undefined {
  const doubts = rows
    .filter(({label}) => label === best.label)
    .flatMap((row) =>
      limitedBy(budget)
        .filter((key) => key !== "maxError" && intervalOf(row, key)[1] > (budget[key] as number))
        .map((key) => `${measureLabel(key).toLowerCase()} on ${row.source}`),
    );
  if (doubts.length === 0) return undefined;
  return `The margin is thin: the 95% confidence interval reaches past the limit for ${andList(doubts)}. A larger sample would settle it.`;
}

function scopeOf({sources}: Results): string {
  const sampled = sources.filter((source) => source.sampled);
  if (sampled.length === 0)
    return `Every stamp was measured, so no figure ${sources[0].imaging ? "in grey levels" : "here"} is an estimate.`;
  const which = sampled.length === sources.length ? "" : ` for ${andList(sampled.map(({name}) => name))}`;
  const least = Math.min(...sampled.map(({stamps}) => stamps.length));
  const beyond = `With ${counted(least, "stamp")} drawn, up to ${Math.ceil(100 * shareBeyondMaximum(least))}% of a source's stamps may hold a larger error (95% confidence)`;
  return `The figures${which} come from a random sample of stamps, so a maximum is only the sample's. ${beyond}. Set "sample" to "all" to measure every stamp.`;
}
