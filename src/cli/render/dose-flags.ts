import {type Command, InvalidArgumentError, Option} from "commander";
import {InputError} from "../../lib/base/errors.js";
import type {DoseOptions} from "../../lib/geometry/doses.js";
import {positiveNumber} from "../flags.js";

export interface DoseFlags {
  readonly dose?: DoseOptions["weights"];
  readonly doseOverlap?: DoseOptions["overlap"];
  readonly fullDose?: number;
}

/** Adds to what earlier uses of the flag gave. */
function parseDose(text: string, earlier: DoseFlags["dose"]): DoseFlags["dose"] {
  const isRaith = text.toLowerCase() === "raith";
  if (earlier && (isRaith || earlier === "raith")) throw new InvalidArgumentError("Give raith or weights, not both.");
  if (isRaith) return "raith";
  const weights = text.split(",").map((part) => {
    const [, layer, weight] = /^\s*(.*\S)\s*=\s*(\d+\.?\d*|\.\d+)\s*$/.exec(part) ?? [];
    if (!layer)
      throw new InvalidArgumentError("Give a weight of 0 or more for each layer, such as 1/0=1,2/0=0.5, or raith.");
    return [layer, Number(weight)] as const;
  });
  return [...((earlier as Exclude<typeof earlier, string>) ?? []), ...weights];
}

export function addDoseFlags(command: Command): Command {
  const overlap = new Option("--dose-overlap <rule>", "where doses overlap: their sum or the largest (default: add)");
  return command
    .option("--dose <weights>", "grey by layer, such as 1/0=1,2/0=0.5. raith takes each datatype / 1000", parseDose)
    .addOption(overlap.choices(["add", "max"]))
    .option(
      "--full-dose <dose>",
      "what a full pixel stands for (default: 1, or the largest weight if levels need it)",
      positiveNumber,
    );
}

/** Each takes a pixel's value for the share of it that is covered, or draws shapes of one grey. */
const UNFIT = ["invert", "bias", "distortion", "calibrate", "correct", "recording"];

export function dosesOf(flags: DoseFlags & {float?: boolean; layer?: string}): DoseOptions | undefined {
  const {dose: weights, doseOverlap: overlap, fullDose: full, float, layer} = flags;
  if (!weights) {
    if (overlap || full) throw new InputError(`${full ? "--full-dose" : "--dose-overlap"} needs --dose.`);
    return undefined;
  }
  const unfit = UNFIT.find((flag) => flag in flags && flags[flag as keyof typeof flags] !== undefined);
  if (unfit) throw new InputError(`--${unfit} works on shapes of one grey, so it cannot go with --dose.`);
  if (layer !== undefined && weights !== "raith") throw new InputError("--dose names the layers. Leave out --layer.");
  return {weights, overlap, full, hasLevels: !float};
}
