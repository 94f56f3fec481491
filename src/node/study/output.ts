// A study's output folder.
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import {dirname, join, resolve} from "node:path";
import {InputError} from "../../lib/base/errors.js";

/** Lists what the last run wrote, so that the next can remove a table or figure that the study no longer has. */
const LIST = ".written";
const IN_FOLDERS = /^(tables|figures)\/[a-z\d-]+\.[a-z]+$/;
const AT_TOP = /^(report\.(html|md)|results\.json|(results|kinds|histogram|timings)\.csv|tables\.tex)$/;

/** Refuses, before any work, a folder that cannot be written or whose files would replace one of the study's own. */
export function checkFolder(folder: string, inputs: readonly string[] = []): void {
  let existing = resolve(folder);
  while (!existsSync(existing)) existing = dirname(existing);
  if (!statSync(existing).isDirectory()) throw new InputError(`${existing} is a file. Name a folder to write into.`);
  try {
    accessSync(existing, constants.W_OK);
  } catch {
    throw new InputError(`Cannot write into ${existing}: permission is denied. Name another folder.`);
  }
  for (const input of inputs) {
    if (dirname(resolve(input)) === resolve(folder) && AT_TOP.test(input.split(/[/\\]/).at(-1) as string)) {
      throw new InputError(`The results would replace ${input}. Rename it, or name another folder with --out.`);
    }
  }
}

/** No file is ever left half written. Files of the user's own in the folder stay. */
export function writeFolder(folder: string, files: ReadonlyMap<string, string>): void {
  const list = join(folder, LIST);
  const earlier = existsSync(list) ? readFileSync(list, "utf8").split("\n") : [];
  for (const [name, text] of [...files, [LIST, [...files.keys()].join("\n")]]) {
    const path = join(folder, name);
    mkdirSync(dirname(path), {recursive: true});
    writeFileSync(`${path}.partial`, text);
    renameSync(`${path}.partial`, path);
  }
  for (const name of earlier) if (IN_FOLDERS.test(name) && !files.has(name)) rmSync(join(folder, name), {force: true});
}
