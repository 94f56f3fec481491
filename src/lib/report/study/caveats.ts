// What a reader must know before trusting the answer. Each gives nothing where it does not apply.

import type {Budget} from "../../fidelity/budget.js";
import {BUDGET_MEASURES, breaches, contenders, measureOf, meets} from "../../fidelity/budget.js";
import {methodOf} from "../../fidelity/configuration.js";
import type {Results, Row} from "../../fidelity/study/results.js";
import type {Point, Verdict} from "../../fidelity/study/verdict.js";
import {intervalOf} from "../../fidelity/tally.js";
import {listOf, quote} from "../../layout/names.js";
import {correctionWarning} from "../../optics/correction/report.js";
import {andList, limitedBy, MEASURES, measureLabel, measureText} from "../measures.js";

/** The configurations that passed on the sample, and failed on every stamp. */
export function refuted(rows: readonly Row[], budget: Budget): string | undefined {
  const failures = rows
    .filter((row) => row.checked && !meets(row, budget))
    .map((row) => {
      if (row.undrawable) return `${row.label} cannot draw the sloped edges of ${row.source}`;
      const [key] = breaches(row, budget);
      return `${row.label} reaches ${measureText(key, measureOf(row, key))} (${MEASURES[key].label.toLowerCase()}) on ${row.source}`;
    });
  return failures.length > 0 ? `The check of every stamp overturned the sample: ${listOf(failures, 4)}.` : undefined;
}

/** A list under "pixel" makes sources, all of which must pass. That is seldom what someone who chooses a pixel means. */
export function pixelsAsCandidates({study}: Results, {best}: Verdict): string | undefined {
  const list = [study, ...study.sources]
    .map(({pixel}) => pixel)
    .find((pixel) => Array.isArray(pixel) && pixel.length > 1);
  if (!list) return undefined;
  return `A list under "pixel" asks for ${best ? "one" : "a"} configuration that meets the budget at every size. To choose among the sizes, write "writer": {"pixel": ${JSON.stringify(list)}} instead.`;
}

export function unlike({rows, study: {budget, optics}}: Results): string | undefined {
  const differing = (["pixel", "levels"] as const).filter(
    (key) => new Set(rows.map(({writer}) => writer?.[key])).size > 1,
  );
  if (differing.length === 0) return undefined;
  const fact = `The candidates differ in ${andList(differing.map((key) => (key === "pixel" ? "pixel size" : key)))}, so their grey levels do not compare: a level is a different length on the mask for each.`;
  if (budget && !BUDGET_MEASURES.some((key) => budget[key] !== undefined)) return `${fact} The budget in nm does.`;
  return `${fact} Set the budget in nm instead, such as ${optics ? "" : '"optics": {}, '}"budget": {"maxEpe": 2}.`;
}

export function baselines({candidates}: Verdict): string | undefined {
  const names = new Set(
    candidates.filter((point) => !contenders(candidates).includes(point)).map(({method}) => method),
  );
  return names.size > 0
    ? `Baselines and recordings are shown for comparison, and never chosen: ${andList([...names])}.`
    : undefined;
}

export function incomparable({candidates, cost}: Verdict): string | undefined {
  if (cost === "fragments" && new Set(candidates.map(({writer}) => writer?.correct)).size > 1) {
    return 'Fragments leave out the work of a correction. "cost": "operations" counts it.';
  }
  if (cost !== "fragments" || new Set(contenders(candidates).map(({method}) => method)).size < 2) return undefined;
  return 'A fragment of one method is not as much work as one of another. "cost": "operations" compares across methods.';
}

/** Where a correction left the pixels as they were. */
export function uncorrected(rows: readonly Row[]): string | undefined {
  const notes = rows.flatMap(({label, source, correction}) => {
    const warning = correction && correctionWarning(correction);
    return warning ? `For ${label} on ${source}, ${warning}` : [];
  });
  const more = notes.length > 2 ? [`The like holds for ${notes.length - 2} more.`] : [];
  return notes.length > 0 ? [...notes.slice(0, 2), ...more].join(" ") : undefined;
}

export function leftOut({rows, sources}: Results, {candidates}: Verdict): string | undefined {
  const shared = new Set(candidates.map(({label}) => label));
  const others = [...new Set(rows.map(({label}) => label))].filter((label) => !shared.has(label));
  if (shared.size === 0 || others.length === 0) return undefined;
  const sloped = sources.filter(({skipped}) => skipped.some((label) => others.includes(label))).map(({name}) => name);
  const cause = sloped.length > 0 ? ` A method for rectangles cannot draw the sloped edges of ${andList(sloped)}.` : "";
  return `Only what was measured on every source is counted, which leaves out ${listOf(others.map(quote), 6)}.${cause}`;
}

/** A sample without sloped edges does not show that the layer has none. */
export function rectanglesOnly(point: Point): string | undefined {
  const {method, sampled} = point;
  if (!sampled || methodOf(point).accepts !== "rectangles") return undefined;
  return `${method} draws only rectangles. The sample has no sloped edge, but a stamp outside it that has one would be refused.`;
}

export function uncosted({candidates, budget, cost}: Verdict): string | undefined {
  const passing = candidates.filter((point) => point.own && point[cost] === undefined && meets(point, budget));
  if (passing.length === 0) return undefined;
  return `What does not count this cost is taken to be the dearest: ${listOf(
    passing.map(({label}) => quote(label)),
    6,
  )}. A cost function would rank it.`;
}

/** A mean that is under its limit may have an interval that is not. */
export function doubtOf(best: Point, {rows}: Results, budget: Budget): string | undefined {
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
