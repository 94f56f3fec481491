// Joins the built command line into a few files, as loading its modules one by one takes a quarter of its start-up.
import {readdirSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {relative, sep} from "node:path";
import {build} from "esbuild";

/** Code that moves into dist/cli still finds workers and other files from where it was. */
const keepPlace = {
  name: "keep-place",
  setup({onLoad}) {
    onLoad({filter: /\.js$/}, ({path}) => {
      if (relative("dist", path).startsWith("..")) return undefined;
      const place = JSON.stringify(relative("dist/cli", path).replaceAll(sep, "/"));
      const url = `new URL(${place}, import.meta.url).href`;
      const contents = readFileSync(path, "utf8")
        .replaceAll("import.meta.url", url)
        .replaceAll("import.meta.resolve(", `((name) => new URL(name, ${url}).href)(`);
      return {contents};
    });
  },
};

/** The packages that every command loads. The others stay where npm puts them. */
const JOINED = ["commander", "crc-32", "flatbush", "jsonc-parser", "pako"];
const {dependencies, peerDependencies, devDependencies} = JSON.parse(readFileSync("package.json", "utf8"));
const packages = Object.keys({...dependencies, ...peerDependencies, ...devDependencies});

function licenceOf(name) {
  const file = readdirSync(`node_modules/${name}`).find((file) => file.startsWith("LICENSE"));
  return `${name}\n\n${readFileSync(`node_modules/${name}/${file}`, "utf8")}`;
}
writeFileSync("dist/cli/bundled-licences.txt", JOINED.map(licenceOf).join("\n\n"));

for (const name of readdirSync("dist/cli")) if (name.startsWith("bundle-")) rmSync(`dist/cli/${name}`);
await build({
  entryPoints: ["dist/cli/main.js", {in: "./dist/node/render/worker.js", out: "../node/render/worker"}],
  outdir: "dist/cli",
  chunkNames: "bundle-[hash]",
  allowOverwrite: true,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  external: packages.filter((name) => !JOINED.includes(name)),
  mainFields: ["module", "main"],
  // commander is CommonJS, and asks for Node's own modules by `require`.
  banner: {
    js: 'import {createRequire as requireFrom} from "node:module"; const require = requireFrom(import.meta.url);',
  },
  plugins: [keepPlace],
});

// What `micropixel bench` gives to a browser, which cannot find packages by itself.
await build({
  entryPoints: ["src/cli/bench/in-browser.ts"],
  outfile: "dist/cli/bench/in-browser.bundle.js",
  bundle: true,
  format: "esm",
  logLevel: "warning",
});
