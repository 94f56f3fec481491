// Framework asks a CDN for its libraries unless it finds them in its cache. This fills the cache from node_modules.
// The layout is that of Framework 1.13.4, which is why package.json pins it.
import {cpSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync} from "node:fs";
import {posix} from "node:path";
import {buildSync} from "esbuild";

/** What Markdown gets without an import: Plot, d3, aq, html, Inputs, tex and FileAttachment.csv. */
const IMPLICIT = ["@observablehq/plot", "arquero", "d3", "d3-dsv", "htl", "isoformat", "katex"];

/** Bare imports that Framework would split into dozens of files or, for arquero, resolve to the build for Node. */
const BARE = ["@observablehq/plot", "@zip.js/zip.js", "clipper2-ts", "arquero", "d3", "htl", "zod"];

/** Framework's client names these, and wants a version for each even on an empty page. */
const UNUSED = [
  "@duckdb/duckdb-wasm",
  "@observablehq/sample-datasets",
  "apache-arrow",
  "echarts",
  "leaflet",
  "lodash",
  "mapbox-gl",
  "parquet-wasm",
  "react",
  "react-dom",
  "topojson-client",
];

export function seedModuleCache(cache: string): void {
  for (const name of UNUSED) {
    mkdirSync(`${cache}/_npm/${name}@0.0.0`, {recursive: true});
    // A package cannot hold an empty folder.
    writeFileSync(`${cache}/_npm/${name}@0.0.0/unused`, "");
  }
  const fonts = `${cache}/_npm/${versioned("katex")}/dist`;
  if (!existsSync(fonts))
    for (const file of ["katex.min.css", "fonts"])
      cpSync(`node_modules/katex/dist/${file}`, `${fonts}/${file}`, {recursive: true});
  for (const name of IMPLICIT) bundle(name, (library) => `${cache}/_npm/${versioned(library)}/_esm.js`);
  for (const name of BARE) bundle(name, (library) => `${cache}/_node/${versioned(library)}/index.js`);
}

function versioned(name: string): string {
  return `${name}@${JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8")).version}`;
}

function bundle(name: string, pathOf: (library: string) => string): void {
  const path = pathOf(name);
  if (existsSync(path)) return;
  const folder = posix.dirname(path);
  const {outputFiles} = buildSync({
    stdin: {
      contents: `export * from "${name}";${name === "katex" ? 'export {default} from "katex";' : ""}`,
      resolveDir: ".",
    },
    external: name === "d3" ? [] : ["d3"],
    bundle: true,
    format: "esm",
    minify: true,
    write: false,
  });
  mkdirSync(folder, {recursive: true});
  const code = outputFiles[0].text.replaceAll('from"d3"', `from"${posix.relative(folder, pathOf("d3"))}"`);
  writeFileSync(`${path}.${process.pid}`, code);
  renameSync(`${path}.${process.pid}`, path);
}
