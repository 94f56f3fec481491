import {Command} from "commander";
import {addBackendFlags} from "./backend-flags.js";
import {wholeNumber} from "./flags.js";
import {timeLimitOption} from "./method-flags.js";
import {addPlaceFlags} from "./places.js";
import type {StudyFlags} from "./study/action.js";

export function studyCommand(): Command {
  return addBackendFlags(addPlaceFlags(new Command("study")))
    .description("run a study file, and write its report, tables and figures")
    .argument("<file>", "a study, in JSON: see docs/studies.md and examples/. One that names a module runs it")
    .requiredOption("--out <folder>", "where the report goes; a later run computes only what is missing there")
    .option("--check", "exit with 2 if no configuration meets the study's budget")
    .option("--no-verify", "take the sample's word, and do not check the winner on every stamp")
    .option("--against <folder>", "report what changed since the run that wrote this folder")
    .option("--cache <folder>", "where measurements are kept (default: .cache in the --out folder)")
    .option("--jobs <n>", "threads (default: one for each core)", wholeNumber(1, 256))
    .addOption(timeLimitOption())
    .option("--quiet", "show no progress")
    .action(async (file: string, flags: StudyFlags) =>
      (await import("./study/action.js")).runStudyCommand(file, flags),
    );
}
