// Joins the built command line into a few files, as loading its modules one by one takes a quarter of its start-up.
import {readdirSync, readFileSync, rmSync} from "node:fs";
import {relative, sep} from "node:path";
import {build} from "esbuild";

/** Code that moves into dist/cli still finds workers and other files from where it was. */
const keepPlace = {
  name: "keep-place",
  setup({onLoad}) {
    onLoad({filter: /\.js$/}, ({path}) => {
      const place = JSON.stringify(relative("dist/cli", path).replaceAll(sep, "/"));
      const url = `new URL(${place}, import.meta.url).href`;
      const contents = readFileSync(path, "utf8")
        .replaceAll("import.meta.url", url)
        .replaceAll("import.meta.resolve(", `((name) => new URL(name, ${url}).href)(`);
      return {contents};
    });
  },
};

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
  packages: "external",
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
