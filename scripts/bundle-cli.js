// Joins the built command line into a few files, as loading its modules one by one takes a quarter of its start-up.
import {readdirSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {relative, resolve, sep} from "node:path";
import {build} from "esbuild";

/** Code that moves into dist/cli still finds workers and other files from where it was. `headOf` gives what to put before a file. */
const keepPlace = (headOf) => ({
  name: "keep-place",
  setup({onLoad}) {
    onLoad({filter: /\.js$/}, ({path}) => {
      if (relative("dist", path).startsWith("..")) return undefined;
      const place = JSON.stringify(relative("dist/cli", path).replaceAll(sep, "/"));
      const url = `new URL(${place}, import.meta.url).href`;
      const contents = readFileSync(path, "utf8")
        .replaceAll("import.meta.url", url)
        .replaceAll("import.meta.resolve(", `((name) => new URL(name, ${url}).href)(`);
      return {
        contents: contents.replace(/^(#!.*\n)?/, (line) => line + headOf(relative(".", path).replaceAll(sep, "/"))),
      };
    });
  },
});

/** The packages that every command loads. The others stay where npm puts them. */
const JOINED = ["commander", "crc-32", "flatbush", "jsonc-parser", "pako"];
const {dependencies, peerDependencies, devDependencies} = JSON.parse(readFileSync("package.json", "utf8"));
const packages = Object.keys({...dependencies, ...peerDependencies, ...devDependencies});

function licenceOf(name) {
  const file = readdirSync(`node_modules/${name}`).find((file) => file.startsWith("LICENSE"));
  return `${name}\n\n${readFileSync(`node_modules/${name}/${file}`, "utf8")}`;
}
writeFileSync("dist/cli/bundled-licences.txt", JOINED.map(licenceOf).join("\n\n"));

const OPTIONS = {
  outdir: "dist/cli",
  chunkNames: "bundle-[hash]",
  allowOverwrite: true,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  minifyWhitespace: true,
  lineLimit: 200,
  external: packages.filter((name) => !JOINED.includes(name)),
  mainFields: ["module", "main"],
  // commander is CommonJS, and asks for Node's own modules by `require`.
  banner: {
    js: 'import {createRequire as requireFrom} from "node:module"; const require = requireFrom(import.meta.url);',
  },
};

/**
 * esbuild makes a file for each set of commands that shares some code, and `render` would load fifty. What it needs goes into one
 * file if every other module seems to need all of that too.
 */
async function bundle(entryPoint, core) {
  const {inputs} = (await build({...OPTIONS, entryPoints: [core], write: false, metafile: true})).metafile;
  const inCore = new Set([core]);
  for (const file of inCore) {
    for (const {path, kind, external} of inputs[file].imports)
      if (kind !== "dynamic-import" && !external) inCore.add(path);
  }
  const headOf = (file) => (inCore.has(file) ? "" : `import ${JSON.stringify(resolve(core))};`);
  await build({...OPTIONS, entryPoints: [entryPoint], plugins: [keepPlace(headOf)]});
}

for (const name of readdirSync("dist/cli")) if (name.startsWith("bundle-")) rmSync(`dist/cli/${name}`);
await bundle("dist/cli/main.js", "dist/cli/render/action.js");
// esbuild writes nothing outside its folder, so the thread's own file only points there.
await bundle({in: "./dist/node/render/worker.js", out: "render-worker"}, "dist/node/render/job.js");
writeFileSync("dist/node/render/worker.js", 'import "../../cli/render-worker.js";\n');

// What `micropixel bench` gives to a browser, which cannot find packages by itself.
await build({
  entryPoints: ["src/cli/bench/in-browser.ts"],
  outfile: "dist/cli/bench/in-browser.bundle.js",
  bundle: true,
  format: "esm",
  logLevel: "warning",
});
