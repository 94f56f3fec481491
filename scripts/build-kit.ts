// Builds what a user's own notebook needs: the kit and the library for the browser, their style, and Framework's libraries.
// dist/modules is laid out as Framework's cache, into which src/node/notebook/config.ts copies it.
import {cpSync, readdirSync, readFileSync, rmSync} from "node:fs";
import {basename, join} from "node:path";
import {build} from "esbuild";
import {seedModuleCache} from "./site/module-cache.js";

const KIT = "src/components/kit";
const {version, exports} = JSON.parse(readFileSync("package.json", "utf8"));

rmSync("dist/modules", {recursive: true, force: true});
seedModuleCache("dist/modules");
// Those are for our own sources, which name their libraries without "npm:".
rmSync("dist/modules/_node", {recursive: true});

// A worker is named from beside the code that starts it, and here all files lie side by side.
const workers = readdirSync(KIT, {recursive: true, encoding: "utf8"}).filter((file) => file.endsWith("-worker.ts"));
const inBrowser = [".", "./kit", "./output", "./report", "./webgl"].map((path) => ({
  in: exports[path].default.replace("./dist/", "src/").replace(/\.js$/, ".ts"),
  out: path === "." ? "index" : basename(path),
}));
await build({
  entryPoints: [...inBrowser, ...workers.map((file) => ({in: join(KIT, file), out: basename(file, ".ts")}))],
  outdir: `dist/modules/_node/micropixel@${version}`,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  logLevel: "warning",
});
cpSync("src/style", "dist/style", {recursive: true});
