import {writeFileSync} from "node:fs";
import {Command} from "commander";
import {render} from "../lib/raster/render.js";
import {
  addMethodFlags,
  addSourceFlags,
  type MethodFlags,
  SOURCE_HELP,
  type SourceFlags,
  warnOfUnusedFlags,
} from "./flags.js";
import {openInput, renderOptionsOf} from "./input.js";

export function renderCommand(): Command {
  const command = new Command("render")
    .description("render a window of a layer into grey pixels")
    .argument("<file>", SOURCE_HELP)
    .requiredOption("--out <file>", "a .npy file")
    .option("--float", "float32 coverage 0..1 (default: uint8 0..64)");
  return addMethodFlags(addSourceFlags(command)).action(
    async (file: string, flags: SourceFlags & MethodFlags & {out: string; float?: boolean}) => {
      warnOfUnusedFlags(flags);
      const {source, grid} = openInput(file, flags);
      const {width, height, values} = render(source.query(grid), await renderOptionsOf(flags, grid));
      const header = `{'descr': '${flags.float ? "<f4" : "|u1"}', 'fortran_order': False, 'shape': (${height}, ${width}), }`;
      const start = Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header.padEnd(117)}\n`, "latin1");
      writeFileSync(flags.out, Buffer.concat([start, new Uint8Array(values.buffer)]));
    },
  );
}
