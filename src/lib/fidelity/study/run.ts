import {InputError} from "../../base/errors.js";
import {labelOf} from "../configuration.js";
import {refusalOf, rowsOf, skippedIn} from "../rows.js";
import {type SweepOptions, sweepWorkloads} from "../sweep.js";
import {casesOf} from "./cases.js";
import {checkRow, nextToCheck, withChecked} from "./check.js";
import {type OpenCase, openCases, type StudyFiles} from "./open.js";
import type {ParsedStudy} from "./parse.js";
import {RESULTS_FORMAT, RESULTS_VERSION, type Results, type SourceResult, type Timing} from "./results.js";

export interface StudyOptions extends SweepOptions, Pick<Results, "notes" | "release"> {
  /** Not needed for a study of patterns. */
  readonly files?: StudyFiles;
  /** How many of the worst places each row lists. */
  readonly spots?: number;
  /**
   * Called as the check of a winner on every stamp begins. The signal that it may return ends the checking, and the
   * results then stand as they are.
   */
  readonly onCheck?: (label: string, source: string) => AbortSignal | undefined;
}

/** Runs a study. Every source is opened, and so checked, before the first stamp is measured. */
export async function runStudy(
  parsed: ParsedStudy,
  options: StudyOptions = {},
): Promise<{results: Results; timings: Timing[]}> {
  const opened = await openCases(casesOf(parsed), options.files, options.spots);
  let {results, timings} = await measureSample(parsed, opened, options);
  for (let row = nextToCheck(results); row; row = nextToCheck(results)) {
    const enough = options.onCheck?.(row.label, row.source);
    try {
      results = withChecked(
        results,
        await checkRow(parsed, opened, row, {...options, signal: enough ?? options.signal}),
      );
    } catch (error) {
      if (enough?.aborted && error === enough.reason) break;
      throw error;
    }
  }
  return {results, timings};
}

/** The results on each source's sample, before any winner is checked. */
export async function measureSample(
  {study, own}: ParsedStudy,
  opened: readonly OpenCase[],
  {notes, release, ...options}: StudyOptions,
): Promise<{results: Results; timings: Timing[]}> {
  const swept = await sweepWorkloads(opened, {own, ...options});
  const rows = opened.flatMap((one, i) => {
    const found = rowsOf(swept[i], one.result.name, one, study.writer?.period !== undefined);
    const refusal = refusalOf(found);
    if (refusal) throw new InputError(`${one.place}: ${refusal}`);
    return found;
  });
  const sources = [...new Set(opened.map(({result}) => result.name))].map((name): SourceResult => {
    const indices = [...opened.keys()].filter((i) => opened[i].result.name === name);
    const cuts = new Map(
      indices.map((i) => {
        const {pixel, window, stamp, sampled, stamps, totalStamps} = opened[i].result;
        return [`${pixel} ${stamp}`, {pixel, window, stamp, sampled, stamps, totalStamps}];
      }),
    );
    const skipped = indices.flatMap((i) => skippedIn(swept[i]));
    return {...opened[indices[0]].result, ...(cuts.size > 1 && {cuts: [...cuts.values()]}), skipped};
  });
  const drawnBy = options.backend?.name ? {backend: options.backend.name} : {};
  const timings = opened.flatMap(({result, sample}, i) =>
    swept[i]
      .filter(({tally}) => tally)
      .map(({configuration, milliseconds}) => ({
        source: result.name,
        label: labelOf(configuration),
        milliseconds: milliseconds / sample.stamps.length,
        ...drawnBy,
      })),
  );
  return {
    results: {format: RESULTS_FORMAT, version: RESULTS_VERSION, release, ...drawnBy, study, notes, sources, rows},
    timings,
  };
}
