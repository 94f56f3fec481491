// The flags that several commands share.
import {type Command, InvalidArgumentError, Option} from "commander";
import {InputError} from "../lib/base/errors.js";
import type {SourceOptions} from "../lib/geometry/source.js";
import type {Box} from "../lib/layout/grid.js";
import {parseLength, parseWindow} from "../lib/layout/window.js";
import {methodNamed, methods} from "../lib/raster/methods/index.js";
import {
  allowedValues,
  checkValue,
  PARAMETERS,
  type ParameterName,
  type Settings,
} from "../lib/raster/methods/parameters.js";

export interface LayoutFlags {
  readonly cell?: string;
  readonly allowMissingCells?: boolean;
}

/** Plain data, like all the flags, so that they can go to a worker. */
export interface SourceFlags extends LayoutFlags, Partial<SourceOptions> {
  /** In µm. */
  readonly pixel?: number;
  readonly window?: Box;
}

export interface MethodFlags extends Partial<Pick<Settings, ParameterName>> {
  readonly method?: string;
  readonly merge?: boolean;
  /** The path of what `recorded` plays back. */
  readonly recording?: string;
  readonly full?: number;
}

export const SOURCE_HELP = "a layout file, or pattern:logic, pattern:stress or pattern:mixed";

/** A parser for a flag that takes a whole number. */
export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export function positiveNumber(text: string): number {
  if (/^[\d.]+(e[+-]?\d+)?$/i.test(text) && Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError("Give a number greater than zero.");
}

export function addLayoutFlags(command: Command): Command {
  return command
    .option("--cell <name>", "needed only when several top cells exist")
    .option("--allow-missing-cells", "leave out references to cells that the file lacks");
}

export function addSourceFlags(command: Command): Command {
  command
    .option("--layer <layer>", 'such as 68/20, a layer name, or an expression such as "(1/0 + 2/0) - 3/0"')
    .option("--pixel <length>", "the side of a pixel on the mask, such as 100nm", parseLength)
    .option("--window <x0,y0,x1,y1>", "in µm (default: the layer's bounds, grown to whole pixels)", parseWindow)
    .option("--invert", "reverse the tone")
    .addOption(new Option("--mirror <axis>", "x swaps left and right, y top and bottom").choices(["x", "y"]))
    .option("--magnify <times>", "how many times larger the mask is than the layout", positiveNumber);
  return addLayoutFlags(command);
}

export function addMethodFlags(command: Command, usual = "exact"): Command {
  const help = `${methods.map(({name}) => name).join(", ")} (default: ${usual})`;
  command.option("--method <name>", help, (name) => methodNamed(name).name);
  for (const parameter of Object.values(PARAMETERS)) {
    const {name, description, follows} = parameter;
    const numeric = typeof parameter.default === "number";
    const help = `${description}: ${allowedValues(parameter)} (default: ${follows ? `--${follows}` : parameter.default})`;
    command.option(`--${name} <${numeric ? "n" : "name"}>`, help, (text) => {
      const value = numeric && /^\d+$/.test(text) ? Number(text) : text;
      checkValue(parameter, value);
      return value;
    });
  }
  return command
    .option("--merge", "remove overlap first (default: for methods that would count it twice)")
    .option("--no-merge", "draw the shapes as they are, overlap and all")
    .option("--recording <file>", "the .npy or PNG that --method recorded plays back")
    .option("--full <value>", "a full pixel's value in the recording, where the file leaves it open", positiveNumber);
}

/** Says which of the flags given mean nothing to the method. */
export function warnOfUnusedFlags(flags: MethodFlags): void {
  const method = methodNamed(flags.method ?? "exact");
  if (flags.recording !== undefined && method.accepts !== "recording") {
    throw new InputError("--recording needs --method recorded.");
  }
  for (const {name} of Object.values(PARAMETERS)) {
    if (flags[name] === undefined || method.parameters.some((parameter) => parameter.name === name)) continue;
    console.error(`Warning: ${method.name} has no parameter --${name}, so that flag has no effect.`);
  }
  if (flags.merge === false && method.direct) {
    console.error(`Warning: ${method.name} always renders the union, so --no-merge has no effect.`);
  }
}
