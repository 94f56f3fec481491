import {InputError} from "../../base/errors.js";
import {labelOf} from "../configuration.js";
import {type SweepOptions, type SweepRow, sweepWorkloads} from "../sweep.js";
import {casesOf} from "./cases.js";
import {openCases, type StudyFiles} from "./open.js";
import type {ParsedStudy} from "./parse.js";
import {RESULTS_FORMAT, RESULTS_VERSION, type Results, type Row, type Timing} from "./results.js";

export interface StudyOptions extends SweepOptions, Pick<Results, "notes" | "release"> {
  /** Not needed for a study of patterns. */
  readonly files?: StudyFiles;
}

/** Runs a study. Every source is opened, and so checked, before the first stamp is measured. */
export async function runStudy(
  parsed: ParsedStudy,
  {files, notes, release, ...options}: StudyOptions = {},
): Promise<{results: Results; timings: Timing[]}> {
  const cases = casesOf(parsed);
  const opened = openCases(cases, files);
  const swept = await sweepWorkloads(opened, {own: parsed.own, ...options});
  const rows = opened.flatMap(({result: {name, sampled}}, i) => {
    const own = rowsOf(swept[i], name, sampled);
    const refusal = refusalOf(own);
    if (refusal) throw new InputError(`${cases[i].place}: ${refusal}`);
    return own;
  });
  const sources = opened.map(({result}, i) => ({...result, skipped: skippedIn(swept[i])}));
  const timings = opened.flatMap(({result}, i) =>
    swept[i]
      .filter(({fidelity}) => fidelity)
      .map(({configuration, milliseconds}) => ({source: result.name, label: labelOf(configuration), milliseconds})),
  );
  const {study} = parsed;
  return {results: {format: RESULTS_FORMAT, version: RESULTS_VERSION, release, study, notes, sources, rows}, timings};
}

/** One workload's figures as flat rows. */
export function rowsOf(swept: readonly SweepRow[], source: string, sampled: boolean): Row[] {
  return swept.flatMap(({configuration, fidelity, tableBytes}) =>
    fidelity ? [{source, label: labelOf(configuration), ...configuration, sampled, tableBytes, ...fidelity}] : [],
  );
}

export function skippedIn(swept: readonly SweepRow[]): string[] {
  return swept.filter(({fidelity}) => !fidelity).map(({configuration}) => labelOf(configuration));
}

/** Why a workload's rows say nothing. Zero errors on no pixels must not pass for a met budget. */
export function refusalOf(rows: readonly Row[]): string | undefined {
  if (rows.length === 0) {
    return "The layer has sloped edges, and every method given draws only rectangles. Choose one that draws trapezoids, such as trap-table or trap-mask.";
  }
  if (rows.every(({stamps}) => stamps === 0)) return "The layer covers no pixel of this window. Choose another window.";
  if (rows.every(({sites}) => sites === 0)) {
    return "No edge of the layer prints clearly with these optics, so there is nothing to measure in nanometres. Magnify the layout, or choose optics that resolve it.";
  }
}
