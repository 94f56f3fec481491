import {cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync} from "node:fs";
import {join, resolve} from "node:path";
import {InputError} from "../lib/base/errors.js";
import {buildOf, PACKAGE} from "../node/notebook/project.js";

/** Lists what a build wrote, so that the next one replaces that and nothing else. */
const RECORD = ".micropixel-site.json";

/** Writes a user's notebook, or ours, as a static site. */
export async function buildNotebook(folder: string | undefined, out: string): Promise<void> {
  const target = resolve(out);
  const kind = statSync(target, {throwIfNoEntry: false});
  if (kind && !kind.isDirectory()) throw new InputError(`${out} is a file. Name a new or empty folder.`);
  const site = folder === undefined ? join(PACKAGE, "dist/site") : await buildOf(folder);
  if (!existsSync(site)) throw new InputError("The notebook has not been built. Run `npm run build`.");
  const record = join(target, RECORD);
  const earlier: string[] = existsSync(record) ? JSON.parse(readFileSync(record, "utf8")) : [];
  const files = readdirSync(site, {recursive: true, encoding: "utf8"}).filter((path) =>
    statSync(join(site, path)).isFile(),
  );
  const taken = files.find((path) => !earlier.includes(path) && existsSync(join(target, path)));
  if (taken)
    throw new InputError(
      `${join(out, taken)} is not from an earlier build, and would be overwritten. Name another folder.`,
    );
  const present = kind ? readdirSync(target, {recursive: true, encoding: "utf8"}) : [];
  for (const path of present.filter((one) => earlier.includes(one))) rmSync(join(target, path));
  cpSync(site, target, {recursive: true});
  writeFileSync(record, JSON.stringify(files));
  console.log(`Wrote ${out}. Any web server can serve it; a browser cannot run it from the files alone.`);
}
