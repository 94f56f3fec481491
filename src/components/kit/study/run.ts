// The page's side of a study: the same run as the command line's, in workers.
import type {Results, Row} from "../../../lib/fidelity/study/results.js";
import type {StudySource} from "../../../lib/fidelity/study/schema.js";
import {lengthText} from "../../../lib/fidelity/writer-choice.js";
import type {LayerChoice, OpenLayout} from "../layout.js";
import type {Job} from "../notice.js";
import {type Connection, connect} from "../worker.js";
import type {StudyInput, tasks} from "./study-worker.js";

export type {StudyInput};

/** Workers last no longer than their work, so that their tables are freed. */
async function inWorker<Result>(work: (call: Connection<typeof tasks>["call"]) => Promise<Result>): Promise<Result> {
  const {call, close} = connect<typeof tasks>(import.meta.resolve("./study-worker.js"));
  return work(call).finally(close);
}

/** The results on each source's sample, and what reading the layouts warned of. */
export function measureStudy(input: StudyInput, job: Job): Promise<{results: Results; warnings: string[]}> {
  return inWorker((call) => call("measure", input, job));
}

/** Measures rows on every stamp, for as long as `next` names one. Each is handed over as soon as it is known. */
export function checkRows(
  input: StudyInput,
  next: () => Row | undefined,
  onChecked: (checked: Row, sampled: Row) => void,
  job: Job,
): Promise<void> {
  return inWorker(async (call) => {
    for (let row = next(); row; row = next()) {
      job.onStep?.(`Checking ${row.label} on every stamp of ${row.source}`);
      onChecked(await call("check", {input, row}, job), row);
    }
  });
}

/** How a study names a layout that is open in the page. */
export function sourceOf({source, choices}: OpenLayout): StudySource {
  const input = typeof source === "string" ? {pattern: source} : {file: source.name};
  const {joinWithin, ...others} = choices;
  return {...input, ...others, ...(joinWithin && {joinWithin: lengthText(joinWithin)})};
}

/** One layer at one pixel size, under a name that tells both. */
export function layerSource(layout: OpenLayout, {cell, layer, pixel}: LayerChoice): StudySource {
  const name = `${typeof layout.source === "string" ? layout.source : layout.name} ${layer} at ${lengthText(pixel)}`;
  return {name, ...sourceOf(layout), cell, layer, pixel: lengthText(pixel)};
}

export function filesOf({source}: OpenLayout): Map<string, File> {
  return new Map(typeof source === "string" ? [] : [[source.name, source]]);
}
