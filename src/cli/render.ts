import {Command} from "commander";
import {usualThreads} from "../node/limits.js";
import {addBackendFlags} from "./backend-flags.js";
import {addSourceFlags, SOURCE_HELP, wholeNumber} from "./flags.js";
import {addMethodFlags, addRecordingFlags} from "./method-flags.js";
import {addOpticsFlags, biasOption, distortionOption} from "./optics-flags.js";
import type {RenderFlags} from "./render/action.js";
import {addDoseFlags} from "./render/dose-flags.js";
import {addOutputFlags} from "./render/output-flags.js";

const MOST_JOBS = 256;

export function renderCommand(): Command {
  const command = new Command("render")
    .description("render a layer, or a window of it, into grey pixels")
    .argument("<file>", SOURCE_HELP);
  addRecordingFlags(addMethodFlags(addOutputFlags(addDoseFlags(addSourceFlags(command)))))
    .option("--windows <file>", "a CSV list of x0,y0,x1,y1 in µm, rendered into one .npy array of clips")
    .addOption(biasOption())
    .addOption(distortionOption())
    .option("--jobs <n>", "threads that render", wholeNumber(1, MOST_JOBS), Math.min(usualThreads(), MOST_JOBS))
    .option("--json", "print the output's size, window and levels as JSON")
    .option("--quiet", "print no progress and no summary");
  return addOpticsFlags(addBackendFlags(command), "Passes, and the optics to --correct or --calibrate for:").action(
    async (file: string, flags: RenderFlags) => (await import("./render/action.js")).renderFile(file, flags),
  );
}
