// A loader runs as one file of JavaScript. Through tsx, each of its threads would take a second to load the library.
import {readFileSync} from "node:fs";
import {basename, dirname, join, resolve} from "node:path";
import {pathToFileURL} from "node:url";
import {build, type Plugin} from "esbuild";

const WORKER = /import\.meta\.resolve\("(\.[^"]*worker)\.js"\)/g;

/** Bundles a module, and each worker that it names, into a folder from which packages can be found. Gives its path. */
export async function bundleInto(folder: string, entry: string): Promise<string> {
  const bundleOf = (source: string): string =>
    resolve(folder, `${basename(dirname(source))}-${basename(source, ".ts")}.mjs`);
  const entries = new Set([resolve(entry)]);
  /** Each module still finds other files from where its source lies. */
  const keepPlace: Plugin = {
    name: "keep-place",
    setup({onLoad}) {
      onLoad({filter: /\.ts$/}, ({path}) => {
        const url = JSON.stringify(pathToFileURL(path));
        const contents = readFileSync(path, "utf8")
          .replaceAll(WORKER, (_, name) => {
            const worker = join(dirname(path), `${name}.ts`);
            entries.add(worker);
            return JSON.stringify(pathToFileURL(bundleOf(worker)));
          })
          .replaceAll("import.meta.url", () => url)
          .replaceAll("import.meta.resolve(", () => `((name) => new URL(name, ${url}).href)(`);
        return {contents, loader: "ts"};
      });
    },
  };
  for (const source of entries) {
    await build({
      entryPoints: [source],
      outfile: bundleOf(source),
      bundle: true,
      packages: "external",
      platform: "node",
      format: "esm",
      plugins: [keepPlace],
    });
  }
  return bundleOf(resolve(entry));
}
