// What "Your study" holds: one study's text, the files that the user has opened, and what was last measured.
import {InputError} from "../../../lib/base/errors.js";
import {checkText, judge, measureAlike, modulesIn, nameIn, pathsToOpen} from "../../../lib/chapters/study/judging.js";
import {type Change, changed} from "../../../lib/chapters/study/text.js";
import type {Results, Row} from "../../../lib/fidelity/study/results.js";
import type {Study} from "../../../lib/fidelity/study/schema.js";
import {andList} from "../../../lib/report/measures.js";
import {methodTextOf} from "../../kit/own-methods/method-editor.js";
import type {StudyInput} from "../../kit/study/run.js";

export interface Measured {
  readonly results: Results;
  /** The study's text, and the files that were open, when it was measured. */
  readonly text: string;
  readonly files: ReadonlyMap<string, File>;
  /** Rows that have since been measured on every stamp. */
  readonly checked: readonly Row[];
  readonly warnings?: readonly string[];
}

export interface Papers {
  /** The study file's name. */
  readonly name: string;
  readonly text: string;
  /** Where it came from, in words. */
  readonly origin: string;
  /** By name. */
  readonly files: ReadonlyMap<string, File>;
  readonly measured?: Measured;
}

/** The papers, and what follows from them. */
export interface State extends Papers {
  /** Absent while the text has a mistake, which is then `problem`. */
  readonly study?: Study;
  readonly problem?: InputError;
  /** The paths that it names and that are not open. */
  readonly missing: readonly string[];
  /** Present only if they are those of this very study and these very files. */
  readonly results?: Results;
}

export interface Desk {
  readonly now: State;
  set(change: Partial<Papers>): void;
  edit(...changes: Change[]): void;
  /** Calls back now, and after every change. */
  watch(listener: (state: State) => void): void;
}

function stateOf({name, text, origin, files, measured}: Papers): State {
  const papers = {name, text, origin, files, measured};
  try {
    const study = checkText(text, name);
    const paths = pathsToOpen(study);
    const current =
      measured &&
      measureAlike(study, measured.results.study) &&
      paths.map(nameIn).every((file) => files.get(file) === measured.files.get(file));
    const results = current ? judge(measured.results, study, measured.checked) : undefined;
    return {...papers, study, results, missing: paths.filter((path) => !files.has(nameIn(path)))};
  } catch (problem) {
    if (problem instanceof InputError) return {...papers, problem, missing: []};
    throw problem;
  }
}

export function deskOf(first: Papers): Desk {
  let now = stateOf(first);
  const listeners: ((state: State) => void)[] = [];
  function set(change: Partial<Papers>): void {
    now = stateOf({...now, ...change});
    for (const listener of listeners) listener(now);
  }
  return {
    get now() {
      return now;
    },
    set,
    edit: (...changes) => set({text: changed(now.text, changes)}),
    watch(listener) {
      listeners.push(listener);
      listener(now);
    },
  };
}

export const missingText = (paths: readonly string[]): string =>
  `The study needs ${andList(paths.map(nameIn))}. Open ${paths.length > 1 ? "them" : "it"} here, or drop ${paths.length > 1 ? "them" : "it"} on the page.`;

/** What the workers need. Throws what keeps the study from running. */
export async function inputOf({name, text, files, study, problem, missing}: State): Promise<StudyInput> {
  if (!study) throw problem;
  if (missing.length > 0) throw new InputError(missingText(missing));
  const fileAt = (path: string) => files.get(nameIn(path)) as File;
  const code = modulesIn(study).map(async (file, revision) => ({
    file,
    revision,
    text: await methodTextOf(fileAt(file)),
  }));
  return {
    study: {name, text},
    files: new Map(pathsToOpen(study).map((path) => [path, fileAt(path)])),
    code: await Promise.all(code),
  };
}
