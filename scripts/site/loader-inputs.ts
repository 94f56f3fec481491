import {createHash} from "node:crypto";
import {existsSync, readdirSync, readFileSync, statSync} from "node:fs";
import {dirname, join, relative, resolve} from "node:path";
import {build} from "esbuild";

/** How code names a file that it does not import: a worker's entry, a study, a folder of data. */
const REFERENCE = /new URL\(\s*"(\.[^"]*)",\s*import\.meta\.url|import\.meta\.resolve\(\s*"(\.[^"]*)"/g;
const CODE = /\.[jt]s$/;

/** Every file that a loader can depend on: what it imports or names beside itself, and so on from those. */
export async function loaderInputs(loader: string): Promise<string[]> {
  const inputs = new Set<string>();
  for (let entries = [resolve(loader)]; entries.length > 0; ) {
    const {metafile} = await build({
      entryPoints: entries,
      bundle: true,
      packages: "external",
      platform: "node",
      format: "esm",
      outdir: "unused",
      absWorkingDir: process.cwd(),
      write: false,
      metafile: true,
      logLevel: "silent",
    });
    const found = Object.keys(metafile.inputs)
      .map((file) => resolve(file))
      .filter((file) => !inputs.has(file));
    const named = found.flatMap(filesNamedBy);
    for (const file of [...found, ...named.filter((file) => !CODE.test(file))]) inputs.add(file);
    entries = [...new Set(named)].filter((file) => !inputs.has(file));
  }
  return [...inputs].map((file) => relative(".", file)).sort();
}

function filesNamedBy(file: string): string[] {
  return [...readFileSync(file, "utf8").matchAll(REFERENCE)].flatMap((match) => {
    const named = resolve(dirname(file), match[1] ?? match[2]);
    const path = [named, named.replace(/\.js$/, ".ts")].find(existsSync);
    if (!path) return [];
    if (!statSync(path).isDirectory()) return [path];
    // A folder that holds the naming file is a base for other paths, not data.
    if (file.startsWith(path)) return [];
    return readdirSync(path, {recursive: true, encoding: "utf8"})
      .map((name) => join(path, name))
      .filter((entry) => statSync(entry).isFile());
  });
}

/** Changes whenever a loader's output could: with its inputs, or with any installed package. */
export function hashOf(inputs: readonly string[]): string {
  const hash = createHash("sha256");
  for (const file of [...inputs, "package-lock.json"].filter(existsSync)) {
    const content = readFileSync(file);
    hash.update(`${file}\0${content.length}\0`).update(content);
  }
  return hash.digest("hex").slice(0, 20);
}
