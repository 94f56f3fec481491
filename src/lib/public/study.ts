// A study, run in this thread on files that the caller supplies.
import {InputError, option} from "../base/errors.js";
import {readStudyFiles} from "../fidelity/study/bytes.js";
import {openDraft} from "../fidelity/study/own-methods.js";
import {draftStudy, readDraft} from "../fidelity/study/parse.js";
import type {Results} from "../fidelity/study/results.js";
import * as running from "../fidelity/study/run.js";
import {methodOfModule} from "../raster/methods/own.js";
import {RUN_OPTIONS, type RunOptions, runOptionsOf} from "./measuring.js";
import {warn, warnOfUnknown} from "./options.js";

export interface StudyOptions extends RunOptions {
  /** Gives the bytes of a layout, a recording or the notes, by the path in the study. Patterns need none. */
  readonly readFile?: (path: string) => Uint8Array | Promise<Uint8Array>;
  /** Imports a module that the study names as a method. Without this, no study can run any code. */
  readonly importModule?: (path: string) => Promise<{default?: unknown}>;
}

/** `study` is a study file's text, or what that holds. There, a method value may stand wherever a name can. */
export async function runStudy(study: string | object, options: StudyOptions = {}): Promise<Results> {
  warnOfUnknown("runStudy", options, ["readFile", "importModule", ...RUN_OPTIONS]);
  const {readFile, importModule} = options;
  const draft = typeof study === "string" ? readDraft(study.replace(/^\ufeff/, "")) : draftStudy(study);
  const parsed = await openDraft(draft, async (path) => {
    if (importModule) return methodOfModule(await importModule(path), path);
    throw new InputError(`is a module. Give the method itself in its place, or ${option("importModule")}.`);
  });

  function read(path: string): Uint8Array | Promise<Uint8Array> {
    if (readFile) return readFile(path);
    throw new InputError(`The study names the file ${path}, so runStudy needs ${option("readFile")}.`);
  }
  const inputs = await readStudyFiles(parsed.study, read, warn);
  return (await running.runStudy(parsed, {...runOptionsOf(options), ...inputs})).results;
}
