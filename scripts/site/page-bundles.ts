// In preview, Framework would compile, parse and hash a page's hundreds of modules one by one, which takes seconds. So pages
// import them from an address where it finds nothing, and which is answered here with esbuild's bundles.
import {createHash} from "node:crypto";
import {readFile} from "node:fs/promises";
import type {ServerResponse} from "node:http";
import {dirname, join, posix, relative, sep} from "node:path";
import {build, type Plugin} from "esbuild";
import type MarkdownIt from "markdown-it";

const PAGE_IMPORT = /(?<=^(?:import .*|\}) from ")\.\.?\/((?:components|lib)\/[^"]+\.js)(?=")/gm;
const WORKER = /import\.meta\.resolve\("(\.[^"]*\.js)"\)/g;
/** Framework puts /_import before the addresses that a page gives. */
const ADDRESS = /^\/_import\/_bundle\/(\w+)\/([^?]+)/;

interface Bundle {
  /** By their paths from the site's root, as in lib/index.js. */
  readonly entries: readonly string[];
  files?: Promise<Map<string, Uint8Array>>;
}

export interface PageBundles {
  /** Answers a request if it is for a bundle, and otherwise returns false. */
  serve(url: string, response: ServerResponse): boolean;
  /** After an edit. Pages get new addresses from then on. */
  forget(): void;
}

/** `resolvePackage` gives the address at which Framework serves a package. */
export function pageBundles(
  root: string,
  md: MarkdownIt,
  resolvePackage: (name: string) => Promise<string>,
): PageBundles {
  const bundles = new Map<string, Bundle>();
  let revision = Date.now();

  /** A page's modules are bundled together, so that they share their state. */
  function folderFor(entries: readonly string[]): string {
    const name = createHash("sha256")
      .update([revision, ...entries].join())
      .digest("hex")
      .slice(0, 16);
    if (!bundles.has(name)) bundles.set(name, {entries});
    return `/_bundle/${name}`;
  }
  md.core.ruler.before("block", "bundles", (state) => {
    const entries = Array.from(state.src.matchAll(PAGE_IMPORT), ([, entry]) => entry);
    state.src = state.src.replaceAll(PAGE_IMPORT, (_, entry) => `${folderFor(entries)}/${entry}`);
  });

  const fromRoot = (file: string): string => relative(root, file).replaceAll(sep, posix.sep);
  const addresses: Plugin = {
    name: "addresses",
    setup({onResolve, onLoad}) {
      onResolve({filter: /^[@a-z]/}, async ({path}) => ({path: await resolvePackage(path), external: true}));
      onLoad({filter: /[\\/]components[\\/].*\.ts$/}, async ({path}) => {
        const contents = (await readFile(path, "utf8")).replaceAll(WORKER, (_, name) => {
          const worker = fromRoot(join(dirname(path), name));
          return `import.meta.resolve("/_import${folderFor([worker])}/${worker}")`;
        });
        return {contents, loader: "ts"};
      });
    },
  };

  async function filesOf({entries}: Bundle): Promise<Map<string, Uint8Array>> {
    const {outputFiles} = await build({
      entryPoints: [...new Set(entries)].map((entry) => `./${root}/${entry}`),
      outbase: root,
      outdir: root,
      write: false,
      bundle: true,
      splitting: true,
      format: "esm",
      plugins: [addresses],
    });
    return new Map(outputFiles.map(({path, contents}) => [fromRoot(path), contents]));
  }

  return {
    serve(url, response) {
      const [, name, file] = ADDRESS.exec(url) ?? [];
      const bundle = bundles.get(name);
      if (!bundle) return false;
      bundle.files ??= filesOf(bundle);
      void bundle.files
        .then((files) => files.get(file))
        // The page shows it in the cell that imports the module.
        .catch(({message}: Error) => `throw new Error(${JSON.stringify(message)});`)
        .then((code) => response.writeHead(code ? 200 : 404, {"Content-Type": "text/javascript"}).end(code));
      return true;
    },
    forget() {
      revision++;
      bundles.clear();
    },
  };
}
