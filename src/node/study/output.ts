// A study's output folder.

import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import {dirname, join, resolve} from "node:path";
import {InputError} from "../../lib/base/errors.js";
import {listOf} from "../../lib/layout/names.js";
import {explained, keptElsewhere, renamePatiently} from "../render/disk.js";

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

const writtenIn = (folder: string): string[] =>
  existsSync(join(folder, LIST)) ? readFileSync(join(folder, LIST), "utf8").split(/\r?\n/) : [];

/** Refuses a folder in which a file of one of these names is the user's own. Default: the names that every report has. */
export function checkOwnFiles(folder: string, names?: Iterable<string>): void {
  if (!existsSync(folder)) return;
  const ours = new Set(writtenIn(folder));
  const wanted = names ? [...names] : readdirSync(folder).filter((name) => AT_TOP.test(name));
  const own = wanted.filter((name) => !ours.has(name) && existsSync(join(folder, name)));
  if (own.length === 0) return;
  throw new InputError(
    `The results would replace ${listOf(own)} in ${folder}, which no study wrote there. Move ${own.length > 1 ? "them" : "it"}, or name another folder with --out.`,
  );
}

/** All the files are written before any gets its name, so a full disk leaves the last report whole. Others' files stay. */
export function writeFolder(folder: string, files: ReadonlyMap<string, string>): void {
  checkOwnFiles(folder, files.keys());
  const earlier = writtenIn(folder);
  const stale = earlier.filter((name) => IN_FOLDERS.test(name) && !files.has(name));
  // The list gets its name first, so that a run that is cut short still knows its own files.
  const all = [[LIST, [...files.keys(), ...stale].join("\n")], ...files];
  const partial = (name: string): string => join(folder, `${name}.${process.pid}.partial`);
  try {
    for (const [name, text] of all) {
      mkdirSync(dirname(partial(name)), {recursive: true});
      writeFileSync(partial(name), text);
    }
  } catch (error) {
    for (const [name] of all) if (existsSync(partial(name))) rmSync(partial(name));
    throw explained(error, folder);
  }
  const failures = all.flatMap(([name]) => {
    const failure = renamePatiently(partial(name), join(folder, name));
    return failure ? keptElsewhere(join(folder, name), partial(name), failure) : [];
  });
  if (failures.length > 0) throw failures[0];
  for (const name of stale) rmSync(join(folder, name), {force: true});
  if (stale.length > 0) writeFileSync(join(folder, LIST), [...files.keys()].join("\n"));
}
