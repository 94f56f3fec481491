// What a study reads: its own file and notes, layouts, recordings, and the results of an earlier run.
import {createHash} from "node:crypto";
import {statSync} from "node:fs";
import {dirname, isAbsolute, join} from "node:path";
import {InputError} from "../../lib/base/errors.js";
import {type StudyFiles, studyFiles} from "../../lib/fidelity/study/open.js";
import {openDraft} from "../../lib/fidelity/study/own-methods.js";
import {type ParsedStudy, readDraft} from "../../lib/fidelity/study/parse.js";
import {parseResults} from "../../lib/fidelity/study/read.js";
import type {Results} from "../../lib/fidelity/study/results.js";
import {studyText} from "../../lib/fidelity/study/text.js";
import type {MethodModule} from "../methods/module.js";
import {openMethod} from "../methods/open.js";
import {readBytes} from "../read.js";

export interface StudyInput extends ParsedStudy {
  /** Where its paths start. */
  readonly folder: string;
  readonly notes?: string;
  /** Where each thread finds the methods in `own`. */
  readonly modules?: readonly MethodModule[];
}

const readText = (file: string, what: string): string => studyText(readBytes(file), file, what);

/** A study written on Windows runs anywhere. */
export function pathFrom(folder: string, path: string): string {
  return isAbsolute(path) ? path : join(folder, path.replaceAll("\\", "/"));
}

/** This runs each module that the study names as a method. `timeLimit` is in seconds, for one call of such a method. */
export async function readStudy(file: string, timeLimit?: number): Promise<StudyInput> {
  const folder = dirname(file);
  const modules: MethodModule[] = [];
  const parsed = await openDraft(readDraft(readText(file, "a study"), file), async (path) => {
    const {method, module} = await openMethod(pathFrom(folder, path), {file: path, timeLimit});
    modules.push(module);
    return method;
  });
  const {notes} = parsed.study;
  try {
    return {...parsed, folder, modules, notes: notes && readText(pathFrom(folder, notes), "a study's notes")};
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${parsed.place(["notes"])}: ${error.message}`) : error;
  }
}

export function filesIn(folder: string): StudyFiles {
  function read(path: string) {
    const bytes = readBytes(pathFrom(folder, path));
    return {bytes, sha256: createHash("sha256").update(bytes).digest("hex")};
  }
  return {
    ...studyFiles(read, (message) => console.error(`Warning: ${message}`)),
    recording: async (path, ...rest) =>
      (await import("../recordings/read.js")).readRecordingAt(pathFrom(folder, path), ...rest),
  };
}

/** From a study's output folder, or from its results.json. */
export function readResults(path: string): Results {
  const file = statSync(path, {throwIfNoEntry: false})?.isDirectory() ? join(path, "results.json") : path;
  return parseResults(new TextDecoder().decode(readBytes(file)), file);
}
