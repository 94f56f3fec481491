// Compiles each AssemblyScript kernel (an assembly/index.ts under src/lib) into a binary.ts beside its folder.
// Embedding the module lets src/lib start it synchronously, with neither a file system nor a network.
import {createHash} from "node:crypto";
import {existsSync, readdirSync, readFileSync, writeFileSync} from "node:fs";
import {basename, dirname, join} from "node:path";

// Warning 112 is about passing vectors to the host. Ours only pass between the modules of one kernel.
const flags = "-O3 --enable simd --runtime stub --noAssert --use abort= --disableWarning 112".split(" ");
// Function names, for a profiler.
if (process.argv.includes("--names")) flags.push("--debug");

const sources = readdirSync("src/lib", {recursive: true})
  .filter((file) => basename(dirname(file)) === "assembly")
  .map((file) => join("src/lib", file))
  .sort();
// Kernels may import from one another, so a change in any rebuilds all.
const hash = createHash("sha256").update(flags.join());
for (const file of [...sources, "node_modules/assemblyscript/package.json"]) hash.update(readFileSync(file));
const heading = `// Generated from ./assembly by scripts/build-kernel.js: ${hash.digest("hex")}\n`;

for (const entry of sources.filter((file) => basename(file) === "index.ts")) {
  const out = join(entry, "../../binary.ts");
  if (existsSync(out) && readFileSync(out, "utf8").startsWith(heading)) continue;
  const {default: asc} = await import("assemblyscript/asc");
  const {error} = await asc.main([entry, "--outFile", "kernel.wasm", ...flags], {
    stderr: process.stderr,
    writeFile(_, contents) {
      writeFileSync(out, `${heading}export const BINARY: string = "${Buffer.from(contents).toString("base64")}";\n`);
    },
  });
  if (error) process.exit(1);
}
