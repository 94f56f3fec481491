import {Command} from "commander";
import {addSourceFlags, SOURCE_HELP} from "./flags.js";

export function exportCommand(): Command {
  const command = new Command("export")
    .description("write a layout, a pattern or fractured geometry as GDSII")
    .argument("<source>", SOURCE_HELP)
    .requiredOption("--out <file>", "a .gds file, or - for standard output")
    .option("--fractured", "one layer, flat, as the rectangles and trapezoids that the methods draw")
    .option("--no-merge", "with --fractured: cut each shape on its own, overlap and all");
  return addSourceFlags(command).action(async (source, flags) => {
    const {exportFile} = await import("./export/action.js");
    await exportFile(source, flags);
  });
}
