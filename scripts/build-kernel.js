// Compiles each AssemblyScript kernel (an assembly/index.ts under src/lib) into a binary.ts beside its folder.
// Embedding the module lets src/lib start it synchronously, with neither a file system nor a network.
import {existsSync, readdirSync, readFileSync, writeFileSync} from "node:fs";
import {basename, dirname, join} from "node:path";
import asc from "assemblyscript/asc";

// Warning 112 is about passing vectors to the host. Ours only pass between the modules of one kernel.
const FLAGS = [
  "-O3",
  "--enable",
  "simd",
  "--runtime",
  "stub",
  "--noAssert",
  "--use",
  "abort=",
  "--disableWarning",
  "112",
];
const names = process.argv.includes("--names") ? ["--debug"] : [];

for (const file of readdirSync("src/lib", {recursive: true})) {
  if (basename(file) !== "index.ts" || basename(dirname(file)) !== "assembly") continue;
  const entry = join("src/lib", file);
  let binary;
  const {error} = await asc.main([entry, "--outFile", "kernel.wasm", ...FLAGS, ...names], {
    stderr: process.stderr,
    writeFile: (_, contents) => {
      binary = Buffer.from(contents).toString("base64");
    },
  });
  if (error) process.exit(1);
  const out = join(entry, "../../binary.ts");
  const text = `// Generated from ./assembly by scripts/build-kernel.js.\nexport const BINARY: string = "${binary}";\n`;
  if (!existsSync(out) || readFileSync(out, "utf8") !== text) writeFileSync(out, text);
}
