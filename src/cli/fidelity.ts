import {Command, Option} from "commander";
import {addBackendFlags} from "./backend-flags.js";
import type {FidelityFlags} from "./fidelity/action.js";
import {addSourceFlags, levelsOption, SOURCE_HELP, wholeNumber} from "./flags.js";
import {addMethodFlags, addRecordingFlags} from "./method-flags.js";
import {addOpticsFlags, biasOption} from "./optics-flags.js";
import {addPlaceFlags, endingIn} from "./places.js";
import {parseStamp} from "./render/output-flags.js";

export function fidelityCommand(): Command {
  const command = new Command("fidelity")
    .description("measure a method's errors against exact coverage, or compare all the methods that apply")
    .argument("<source>", SOURCE_HELP);
  const sample = (text: string) => (text === "all" ? text : wholeNumber(1, 2 ** 31)(text));
  addRecordingFlags(addMethodFlags(addSourceFlags(command), "all that apply"))
    .option(
      "--sample <n|all>",
      "stamps to draw at random (default: 16, or 4 with no --method, or all of a --window)",
      sample,
    )
    .option("--seed <n>", "decides which stamps are drawn (default: 1)", wholeNumber(0, 2 ** 32 - 1))
    .option("--stamp <WxH>", "pixels in a stamp (default: 512x2048)", parseStamp)
    .option("--float", "judge the values before rounding, as the thesis does (default)")
    .addOption(new Option("--rounded", "judge whole grey levels, which adds up to 0.5").conflicts("float"))
    .addOption(levelsOption("round to this many grey levels, and tell errors in them").conflicts("float"))
    .addOption(biasOption())
    .option(
      "--error-map <file>",
      "write one configuration's signed errors over the window, as .npy or .tif",
      endingIn(".npy", ".tif", ".tiff"),
    )
    .option("--jobs <n>", "threads (default: one for each core)", wholeNumber(1, 256))
    .option("--json", "print the rows as JSON")
    .option("--quiet", "show no progress");
  return addOpticsFlags(
    addPlaceFlags(addBackendFlags(command)),
    "Optics (any of these adds the measures in nanometres):",
  )
    .option("--field <n|all>", "with optics: pixels a side that are imaged in each stamp (default: all)", sample)
    .action(async (source: string, flags: FidelityFlags) =>
      (await import("./fidelity/action.js")).runFidelity(source, flags),
    );
}
