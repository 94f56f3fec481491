import {availableParallelism} from "node:os";
import {Command} from "commander";
import {addSourceFlags, SOURCE_HELP, wholeNumber} from "./flags.js";
import {addMethodFlags, addRecordingFlags} from "./method-flags.js";
import {addOpticsFlags, biasOption, distortionOption} from "./optics-flags.js";
import type {RenderFlags} from "./render/action.js";
import {addOutputFlags} from "./render/output-flags.js";

/** Every thread holds its own copy of the layout, so a large machine's cores are used only on request. */
const USUAL_JOBS = Math.min(4, availableParallelism());

export function renderCommand(): Command {
  const command = new Command("render")
    .description("render a layer, or a window of it, into grey pixels")
    .argument("<file>", SOURCE_HELP);
  addRecordingFlags(addMethodFlags(addOutputFlags(addSourceFlags(command))))
    .addOption(biasOption())
    .addOption(distortionOption())
    .option("--jobs <n>", "threads that render", wholeNumber(1, 256), USUAL_JOBS)
    .option("--quiet", "print no progress and no summary");
  return addOpticsFlags(command, "Passes, and the optics to --calibrate for:").action(
    async (file: string, flags: RenderFlags) => (await import("./render/action.js")).renderFile(file, flags),
  );
}
