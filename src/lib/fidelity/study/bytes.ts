// A study's files, where the caller hands over their bytes: in the library and in a page.
import {InputError} from "../../base/errors.js";
import {type StudyFiles, studyFiles} from "./open.js";
import type {Study} from "./schema.js";
import {studyText} from "./text.js";

/** Each path that a study names, other than those of its methods. */
export function pathsIn({notes, sources}: Study): string[] {
  return [...new Set([...sources.flatMap(({file, recording}) => [file, recording]), notes])].filter(
    (path) => path !== undefined,
  );
}

export async function readStudyFiles(
  study: Study,
  readFile: (path: string) => Uint8Array | Promise<Uint8Array>,
  warn: (message: string) => void,
): Promise<{files: StudyFiles; notes?: string}> {
  const held = new Map<string, {bytes: Uint8Array; sha256?: string}>();
  for (const path of pathsIn(study)) {
    const bytes = await readFile(path);
    if (!(bytes instanceof Uint8Array)) throw new InputError(`What was read of ${path} is no Uint8Array.`);
    // A page that came by plain HTTP from another machine is offered no hash function.
    const digest = await crypto.subtle?.digest("SHA-256", bytes as Uint8Array<ArrayBuffer>);
    const sha256 = digest && Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
    held.set(path, {bytes, sha256});
  }
  const read = (path: string) => held.get(path) as {bytes: Uint8Array};
  const notes = study.notes && studyText(read(study.notes).bytes, study.notes, "a study's notes");
  return {files: studyFiles(read, warn), notes};
}
