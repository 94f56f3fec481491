// The graph of layers: which folders may import which. docs/architecture.md gives the reasons.
import {posix} from "node:path";

/** From the top down. A folder may import those below it, and never those above it or beside it in one row. */
const LAYERS: readonly (readonly string[])[] = [
  ["src/pages/*", "src/index.md", "src/data", "src/cli"],
  ["src/components/workbench", "src/components/chapters/*", "src/node"],
  ["src/components/kit"],
  ["src/lib/index.ts"],
  ["src/lib/public", "src/lib/workbench", "src/lib/chapters/*"],
  ["src/lib/report"],
  ["src/lib/fidelity"],
  ["src/lib/optics"],
  ["src/lib/output"],
  ["src/lib/raster/backends"],
  ["src/lib/raster/engine"],
  ["src/lib/raster/methods", "src/lib/raster/recording", "src/lib/raster/stages"],
  ["src/lib/raster/gl"],
  ["src/lib/geometry"],
  ["src/lib/layout"],
  ["src/lib/base"],
];

const IN_BROWSER = /^src\/(pages\/|index\.md|components\/)/;
const IN_NODE = /^src\/(data|cli|node)\b/;

/** The folder of `LAYERS` that a file lies in, with a star filled in, and its row. */
function placeOf(file: string): {folder: string; row: number} | undefined {
  for (const [row, folders] of LAYERS.entries()) {
    for (const pattern of folders) {
      const folder = new RegExp(`^${pattern.replace("*", "[^/]+")}(?=/|$)`).exec(file)?.[0];
      if (folder) return {folder, row};
    }
  }
  return undefined;
}

/** A page's figures lie in the folder of its own name. */
function isOwnedBy(page: string, folder: string): boolean {
  const name = page === "src/index.md" ? "home" : posix.basename(page, ".md");
  return !/^src\/components\/(?!kit)/.test(folder) || posix.basename(folder) === name;
}

function faultOf(file: string, imported: string): string | undefined {
  const [from, to] = [placeOf(file), placeOf(imported)];
  if (!from) return "lies in no layer";
  if (!to) return `imports ${imported}, which lies in no layer`;
  if (from.folder === to.folder) return undefined;
  if (to.row <= from.row) return `imports ${to.folder}, which is not below ${from.folder}`;
  const crosses =
    (IN_BROWSER.test(file) && IN_NODE.test(imported)) || (IN_NODE.test(file) && IN_BROWSER.test(imported));
  if (crosses) return `imports ${to.folder}, but one runs in a browser and the other in Node`;
  if (file.endsWith(".md") && !isOwnedBy(file, to.folder)) return `imports ${to.folder}, which is another page's`;
  return undefined;
}

/** Imports of every kind, types too, and the workers that `import.meta.resolve` names. */
const IMPORT = /\b(?:from|import|import\(|import\.meta\.resolve\()\s*"(\.{1,2}\/[^"]+)"/g;

/** What is wrong with the imports of one file, whose path starts at the repository's root. */
export function layerFaults(file: string, text: string): string[] {
  return [...text.matchAll(IMPORT)].flatMap(({1: path, index}) => {
    const fault = faultOf(file, posix.join(posix.dirname(file), path).replace(/\.js$/, ".ts"));
    return fault ? `${file}:${text.slice(0, index).split("\n").length} ${fault}.` : [];
  });
}
