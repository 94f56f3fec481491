import {Command, Option} from "commander";
import type {BenchFlags} from "./bench/action.js";
import {addSourceFlags, SOURCE_HELP} from "./flags.js";
import {addMethodFlags} from "./method-flags.js";

export function benchCommand(): Command {
  const parts = ["cpu", "thesis", "kernels", "switches", "backend"];
  const command = new Command("bench")
    .description("time the methods on this machine: on the CPU, on the GPU back end, and through Chrome or Chromium")
    .argument(
      "[source]",
      `${SOURCE_HELP}, to time on the CPU, or with --only backend on the GPU too (default: the whole study)`,
    )
    .addOption(new Option("--only <parts...>", "the parts to time (default: all)").choices(parts))
    .option("--no-gpu", "time the CPU alone, and start no browser")
    .option("--software", "also time WebGL and WebGPU where they run in software")
    .option("--quick", "time a strip of one stamp, and scale up (default for software)")
    .option("--json", "print the rows as JSON")
    .option("--quiet", "show no progress");
  return addMethodFlags(addSourceFlags(command), "all; one that is named is timed on the CPU, beside exact")
    .addHelpText("after", "\nCHROME_PATH chooses the browser, and MICROPIXEL_CHROME_FLAGS adds to its flags.")
    .action(async (source: string | undefined, flags: BenchFlags) =>
      (await import("./bench/action.js")).runBench(source, flags),
    );
}
