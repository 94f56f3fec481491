import {readFileSync} from "node:fs";
import {runStudy} from "../../lib/fidelity/study/run.js";
import type {SweepOptions} from "../../lib/fidelity/sweep.js";
import {folderCache} from "./cache.js";
import {filesIn, type StudyInput} from "./files.js";
import {withWorkers} from "./pool.js";

export interface ExecuteOptions extends Pick<SweepOptions, "jobs" | "onProgress"> {
  /** A folder for measurements. */
  readonly cache?: string;
}

/** Runs a study from the file system, in worker threads. */
export function executeStudy(input: StudyInput, {cache, jobs, onProgress}: ExecuteOptions = {}) {
  const {version} = JSON.parse(readFileSync(new URL("../../../package.json", import.meta.url), "utf8"));
  return withWorkers({jobs, modules: input.modules}, (workers) =>
    runStudy(input, {
      ...workers,
      onProgress,
      files: filesIn(input.folder),
      cache: cache === undefined ? undefined : folderCache(cache),
      notes: input.notes,
      release: version,
    }),
  );
}
