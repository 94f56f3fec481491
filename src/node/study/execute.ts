import {readFileSync} from "node:fs";
import type {StudyOptions} from "../../lib/fidelity/study/run.js";
import {runStudy} from "../../lib/fidelity/study/run.js";
import {folderCache} from "./cache.js";
import {filesIn, type StudyInput} from "./files.js";
import {withWorkers} from "./pool.js";

export interface ExecuteOptions extends Pick<StudyOptions, "jobs" | "backend" | "onProgress" | "onCheck" | "spots"> {
  /** A folder for measurements. */
  readonly cache?: string;
}

/** Runs a study from the file system, in worker threads. */
export function executeStudy(input: StudyInput, {cache, jobs, backend, ...options}: ExecuteOptions = {}) {
  const {version} = JSON.parse(readFileSync(new URL("../../../package.json", import.meta.url), "utf8"));
  return withWorkers({jobs, backend, modules: input.modules}, (workers) =>
    runStudy(input, {
      ...workers,
      ...options,
      files: filesIn(input.folder),
      cache: cache === undefined ? undefined : folderCache(cache, backend?.name),
      notes: input.notes,
      release: version,
    }),
  );
}
