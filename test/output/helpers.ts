import {spawn} from "node:child_process";
import {createHash} from "node:crypto";
import {once} from "node:events";
import {mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {fileURLToPath} from "node:url";
import {afterAll} from "vitest";
import {renderCommand} from "../../src/cli/render.js";
import {flagOf, respell} from "../../src/lib/base/errors.js";

/** Makes new folders, all of which go when the test file ends. */
export function scratch() {
  const root = mkdtempSync(join(tmpdir(), "micropixel-"));
  afterAll(() => rmSync(root, {recursive: true, force: true}));
  return () => mkdtempSync(join(root, "t"));
}

export function writeShapes(folder, shapes) {
  writeFileSync(join(folder, "in.json"), JSON.stringify(shapes));
  return join(folder, "in.json");
}

/** Runs `render` in this process. `flags` is split at spaces. */
export function render(input, out, flags) {
  const command = renderCommand()
    .exitOverride()
    .configureOutput({writeErr() {}});
  return command
    .parseAsync([input, "--out", out, "--jobs=1", "--quiet", ...flags.split(" ").filter(Boolean)], {
      from: "user",
    })
    .catch((error) => {
      error.message = respell(error.message, flagOf);
      throw error;
    });
}

export const BUILT = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** Starts the built `render` as a process, after the shell commands in `before`. */
export function start(input, out, flags, {before = "", node = []} = {}) {
  const words = [process.execPath, ...node, BUILT, "render", input, "--out", out, ...flags.split(" ").filter(Boolean)];
  const child = spawn("sh", ["-c", `${before}\nexec "$@"`, "sh", ...words]);
  const said = {stdout: "", stderr: ""};
  for (const name in said) child[name].on("data", (text) => (said[name] += text));
  return {child, ended: once(child, "close").then(([code, signal]) => ({code, signal, ...said}))};
}

/** A digest of a file, or of each file in a folder by its name. */
export function digests(path) {
  const digest = (file) => createHash("sha1").update(readFileSync(file)).digest("hex");
  if (statSync(path).isFile()) return digest(path);
  const files = readdirSync(path, {recursive: true}).filter((name) => statSync(join(path, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, digest(join(path, name))]));
}

/** On a busy machine, even a short job says how far it has got. */
export const withoutProgress = (stderr) => stderr.replace(/^Rendering: .*\n/gm, "");
