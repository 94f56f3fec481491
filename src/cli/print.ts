import {Command} from "commander";
import {addSourceFlags, levelsOption, SOURCE_HELP} from "./flags.js";
import {addMethodFlags, addRecordingFlags} from "./method-flags.js";
import {addOpticsFlags, biasOption} from "./optics-flags.js";
import {addPlaceFlags} from "./places.js";
import type {PrintFlags} from "./print/action.js";

export function printCommand(): Command {
  const command = new Command("print")
    .description("simulate the exposure of a window, and find and measure the edge that prints")
    .argument("<source>", `${SOURCE_HELP}; or the mask as a .npy, PNG, TIFF or BMP picture`)
    .option("--out <file>", "the contours as .svg, .json or .gds, or the dose at each pixel's centre as .npy")
    .option("--format <format>", "which of those to write with --out -, to standard output (default: npy)");
  addRecordingFlags(addMethodFlags(addSourceFlags(command)))
    .option("--float", "expose the values before rounding (default: whole grey levels, as render writes)")
    .addOption(levelsOption("expose this many grey levels").conflicts("float"))
    .addOption(biasOption())
    .option("--json", "print the measures as JSON")
    .option("--quiet", "show no progress");
  return addOpticsFlags(addPlaceFlags(command), "Optics:").action(async (source: string, flags: PrintFlags) =>
    (await import("./print/action.js")).printFile(source, flags),
  );
}
