import {Command, InvalidArgumentError, Option} from "commander";
import {DEFAULTS, FORWARDING, HOST} from "../lib/chapters/fpga-shading/assembler/circuit.js";
import {formatName, parseFormat} from "../lib/chapters/fpga-shading/assembler/format.js";
import {SHADER_NAMES} from "../lib/chapters/fpga-shading/shaders.js";
import {wholeNumber} from "./flags.js";
import type {ShaderFlags} from "./shader/action.js";

function setting(text: string, earlier: ReadonlyMap<string, string> = new Map()): Map<string, string> {
  const [, name, value] = /^([^=]+)=(.*)$/.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("Give a name and a value, such as Kd=0.5.");
  return new Map(earlier).set(name, value);
}

function grid(text: string): number[] {
  const sides = text.split(/[x×]/);
  if (sides.length !== 2) throw new InvalidArgumentError("Give columns and rows, such as 92x120.");
  return sides.map(wholeNumber(2, 256));
}

export function shaderCommand(): Command {
  return new Command("shader")
    .description("compile a RenderMan shader to an FPGA pipeline, and simulate it")
    .argument("<file>", `a shader's source, or example:NAME with one of ${SHADER_NAMES.join(", ")}`)
    .option("--out <dir>", "write the assembly, the Verilog, a test bench and the picture there")
    .addOption(
      new Option("--print <what>", "print this, and run nothing")
        .choices(["source", "assembly", "verilog"])
        .conflicts(["out", "json"]),
    )
    .option("--json", "print the report as JSON")
    .option("--set <name=value>", "a parameter's value in place of its default; may be repeated", setting)
    .addOption(new Option("--scene <name>", "default: torus, or stamp if it is needed").choices(["torus", "stamp"]))
    .option("--grid <size>", "columns and rows of micropolygons (default: 92x120)", grid)
    .option(
      "--format <bits>",
      `integer and fraction bits of a word (default: ${formatName(DEFAULTS.format)})`,
      parseFormat,
    )
    .option("--cycles <n>", "the fewest clock cycles in a stage", wholeNumber(2, 64), DEFAULTS.cycles)
    .option("--share <n>", "stages that take turns at one large operator", wholeNumber(1, 64), DEFAULTS.share)
    .addOption(
      new Option("--forwarding <which>", "values that go through a FIFO, not a RAM")
        .choices(FORWARDING)
        .default(DEFAULTS.forwarding),
    )
    .option("--no-split", "keep everything in one region")
    .option("--fifo <n>", "stages in which a point waits for a texture", wholeNumber(0, 256), DEFAULTS.fifo)
    .option("--latency <n>", "the most stages that a texture takes to answer", wholeNumber(1, 1024), HOST.latency)
    .option("--bus <n>", "cycles that a word takes on the bus; 0 leaves it out", wholeNumber(0, 256), HOST.bus)
    .action(async (file: string, flags: ShaderFlags) => (await import("./shader/action.js")).runShader(file, flags));
}
