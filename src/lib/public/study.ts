// A study, run in this thread on files that the caller supplies.
import {InputError, option} from "../base/errors.js";
import {studyFiles} from "../fidelity/study/open.js";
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

  const {sources, notes} = parsed.study;
  const files = new Map<string, {bytes: Uint8Array; sha256: string}>();
  for (const path of [notes, ...sources.flatMap(({file, recording}) => [file, recording])]) {
    if (path === undefined || files.has(path)) continue;
    if (!readFile) throw new InputError(`The study names the file ${path}, so runStudy needs ${option("readFile")}.`);
    const bytes = await readFile(path);
    if (!(bytes instanceof Uint8Array))
      throw new InputError(`${option("readFile")} must give a Uint8Array for ${path}.`);
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes as Uint8Array<ArrayBuffer>));
    files.set(path, {bytes, sha256: Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("")});
  }
  const read = (path: string) => files.get(path) as {bytes: Uint8Array; sha256: string};
  const {results} = await running.runStudy(parsed, {
    ...runOptionsOf(options),
    files: studyFiles(read, warn),
    notes: notes && new TextDecoder().decode(read(notes).bytes).replace(/\r\n?/g, "\n"),
  });
  return results;
}
