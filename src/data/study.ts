// What a data loader needs: name a study, and print its rows. All loaders share one cache of measurements.
import {fileURLToPath} from "node:url";
import {type ColumnTable, from} from "arquero";
import {checkDraft, draftStudy} from "../lib/fidelity/study/parse.js";
import type {Results} from "../lib/fidelity/study/results.js";
import {STUDY_VERSION} from "../lib/fidelity/study/schema.js";
import {usualThreads} from "../node/limits.js";
import {executeStudy} from "../node/study/execute.js";
import {readStudy, type StudyInput} from "../node/study/files.js";

/** The name of a file in examples/, such as "thesis.json", or its URL, or what such a file holds. */
export type NamedStudy = string | URL | object;

// Naming the folder makes a loader run again when a layout or the notes beside its study change.
const EXAMPLES = new URL("../../examples/", import.meta.url);

/** A build runs loaders side by side, and then threads of their own would only add their start-up. A preview keeps a core for itself. */
const JOBS: number = process.env.MICROPIXEL_LOADERS_SIDE_BY_SIDE ? 1 : Math.max(1, usualThreads() - 1);

export async function studyResults(study: NamedStudy, jobs = JOBS): Promise<Results> {
  const input: StudyInput =
    typeof study === "string" || study instanceof URL
      ? await readStudy(fileURLToPath(new URL(study, EXAMPLES)))
      : {...checkDraft(draftStudy({version: STUDY_VERSION, ...study})), folder: "."};
  const cache = `${process.env.MICROPIXEL_LOADER_CACHE ?? "node_modules/.cache/micropixel"}/measurements`;
  return (await executeStudy(input, {cache, jobs})).results;
}

/** Prints a study's `Results` as JSON. `shape` can select, derive or filter its rows. */
export async function printStudy(study: NamedStudy, shape = (rows: ColumnTable) => rows): Promise<void> {
  const results = await studyResults(study);
  // A row has only the parameters of its own method.
  const keys = [...new Set(results.rows.flatMap(Object.keys))];
  process.stdout.write(JSON.stringify({...results, rows: shape(from([...results.rows], keys)).objects()}));
}

/** The same study with one sample a pixel, which takes a fraction of the time. */
export function withoutSupersampling(study: object): object {
  return JSON.parse(JSON.stringify(study, (key, value) => (key === "supersample" ? 1 : value)));
}
