// Framework judges a loader's output by the loader's own date, so a change in src/lib would be served stale.
// Its copies are therefore dropped at every start, and it runs loaders through `loaderOutput`, which goes by content.
import {spawn} from "node:child_process";
import {once} from "node:events";
import {cpSync, existsSync, mkdirSync, readdirSync, rmSync, utimesSync} from "node:fs";
import {mkdtemp, open, rename, rm} from "node:fs/promises";
import {basename, join, relative} from "node:path";
import {bundleInto} from "./loader-bundle.js";
import {hashOf, loaderInputs} from "./loader-inputs.js";
import {watchEdits} from "./watch.js";

const FOLDERS = ["data", "pages"];
const STORE = "node_modules/.cache/micropixel";
const FRAMEWORK_CACHE = ".observablehq/cache";

/** The loaders under a site's root: files named like NAME.json.ts. */
export function findLoaders(root: string): string[] {
  return FOLDERS.map((folder) => join(root, folder))
    .filter(existsSync)
    .flatMap((folder) => readdirSync(folder, {recursive: true, encoding: "utf8"}).map((file) => join(folder, file)))
    .filter((file) => /\.\w+\.ts$/.test(file) && !file.endsWith(".d.ts"));
}

export function forgetLoaderOutput(root: string): void {
  for (const folder of FOLDERS) rmSync(join(root, FRAMEWORK_CACHE, folder), {recursive: true, force: true});
}

/** Puts a loader's output where Framework looks for it, so that a build need not start a process to ask for it. */
export function handOverOutput(root: string, loader: string, output: string): void {
  cpSync(output, join(root, FRAMEWORK_CACHE, relative(root, loader).replace(/\.ts$/, "")));
}

/** The file that holds a loader's output for its present inputs. The loader runs only if there is none yet. */
export async function loaderOutput(loader: string): Promise<string> {
  const store = process.env.MICROPIXEL_LOADER_CACHE ?? STORE;
  const inputs = await loaderInputs(loader);
  const hash = hashOf(inputs);
  const output = join(store, `${hash}-${basename(loader, ".ts")}`);
  if (existsSync(output)) return output;
  mkdirSync(store, {recursive: true});
  const partial = `${output}.${process.pid}`;
  try {
    await run(loader, partial);
    // An input that was edited during the run may have been read in either state.
    if (hashOf(inputs) === hash) await rename(partial, output);
  } finally {
    await rm(partial, {force: true});
  }
  return existsSync(output) ? output : loaderOutput(loader);
}

async function run(loader: string, output: string): Promise<void> {
  mkdirSync(STORE, {recursive: true});
  const folder = await mkdtemp(join(STORE, "bundle-"));
  const file = await open(output, "w");
  try {
    const child = spawn(process.execPath, [await bundleInto(folder, loader)], {stdio: ["ignore", file.fd, "inherit"]});
    const [code, signal] = await once(child, "close");
    if (code !== 0) throw new Error(`${loader} ended with ${signal ?? `code ${code}`}.`);
  } finally {
    await file.close();
    await rm(folder, {recursive: true});
  }
}

/**
 * In preview: touches each loader whose inputs have changed, so that Framework reloads its data in open pages. Gives a
 * function that ends the watch.
 */
export function watchLoaders(root: string): () => void {
  return watchEdits(root, async (edited) => {
    const loaders = findLoaders(root);
    // Framework watches the loaders themselves, and touching one must not count as an edit.
    const files = edited.filter((file) => !loaders.includes(file));
    if (files.length === 0) return;
    for (const loader of loaders) {
      // A loader that does not compile is rerun too, and the page then shows its error.
      const inputs = await loaderInputs(loader).catch(() => files);
      if (files.some((file) => inputs.includes(file)) && existsSync(loader)) utimesSync(loader, new Date(), new Date());
    }
  });
}
