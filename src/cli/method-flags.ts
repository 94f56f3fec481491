// The flags that choose a method: one of ours, a module of the user's, or a recording.
import {type Command, InvalidArgumentError, Option} from "commander";
import {InputError} from "../lib/base/errors.js";
import type {MethodOptions} from "../lib/fidelity/configuration.js";
import {methodOf, PARAMETER_NAMES} from "../lib/fidelity/configuration.js";
import type {Ranges} from "../lib/fidelity/ranges.js";
import {quote} from "../lib/layout/names.js";
import {pixelSource} from "../lib/raster/engine/sources.js";
import {factsOfMethod} from "../lib/raster/methods/define.js";
import {methodNames, RECORDED} from "../lib/raster/methods/index.js";
import type {Method, MethodFacts} from "../lib/raster/methods/method.js";
import {isModulePath, TIME_LIMIT} from "../lib/raster/methods/own.js";
import {
  allowedValues,
  PARAMETERS,
  type Parameter,
  type ParameterValue,
  parseValue,
  type Settings,
  valuesOf,
} from "../lib/raster/methods/parameters.js";
import type {MethodModule} from "../node/methods/module.js";
import {positiveNumber} from "./flags.js";
import {warn} from "./input.js";

export interface MethodFlags extends Partial<Settings> {
  /** A name, or the path of a module. */
  readonly method?: string;
  readonly param?: readonly (readonly [name: string, text: string])[];
  readonly timeLimit?: number;
  readonly merge?: boolean;
  /** The path of what `recorded` plays back. */
  readonly recording?: string;
  readonly full?: number;
}

function parseMethod(text: string): string {
  if (isModulePath(text) || methodNames.includes(text)) return text;
  throw new InputError(
    `There is no method ${quote(text)}. Choose one of: ${methodNames.join(", ")}. A method of your own is a file such as ./mine.mjs.`,
  );
}

function addParam(text: string, earlier: MethodFlags["param"] = []): MethodFlags["param"] {
  const [, name, value] = /^\s*([^=\s]+)\s*=\s*(.*?)\s*$/s.exec(text) ?? [];
  if (!value) throw new InvalidArgumentError("Give a name and a value, such as steps=8.");
  if (earlier.some(([other]) => other === name)) throw new InvalidArgumentError(`${name} is given twice.`);
  return [...earlier, [name, value]];
}

/** A timer holds no more than this many seconds, which is 24 days. */
const LONGEST_WAIT = 2 ** 21;

export const timeLimitOption = (): Option =>
  new Option(
    "--time-limit <seconds>",
    `the longest that your method may take on one stamp (default: ${TIME_LIMIT})`,
  ).argParser((text) => Math.min(positiveNumber(text), LONGEST_WAIT));

export function addMethodFlags(command: Command, usual = "exact"): Command {
  const help = `${methodNames.join(", ")}, or a module of your own such as ./mine.mjs (default: ${usual})`;
  command
    .option("--method <name>", help, parseMethod)
    .option("--param <name=value>", "a parameter of the method, yours or ours; repeat it for more", addParam);
  for (const parameter of Object.values(PARAMETERS)) {
    const {name, description, follows} = parameter;
    const placeholder = typeof parameter.default === "number" ? "n" : "name";
    const help = `${description}: ${allowedValues(parameter)} (default: ${follows ? `--${follows}` : parameter.default})`;
    command.option(`--${name} <${placeholder}>`, help, (text) => parseValue(parameter, text));
  }
  return command
    .option("--merge", "remove overlap first (default: for methods that would count it twice)")
    .option("--no-merge", "draw the shapes as they are, overlap and all")
    .addOption(timeLimitOption());
}

export function addRecordingFlags(command: Command): Command {
  return command
    .option(
      "--recording <file>",
      `the .npy, PNG, TIFF, BMP, Zarr store or tile folder that --method ${RECORDED} plays back`,
    )
    .option("--full <value>", "a full pixel's value in the recording, where the file leaves it open", positiveNumber);
}

export interface ChosenMethod {
  /** Plain data. `--param` may have given a list of values. */
  readonly ranges: Ranges & {readonly method: string};
  /** The user's method, if it is one, and where other threads find it. */
  readonly own: readonly Method[];
  readonly module?: MethodModule;
}

/** Loads the method that the flags name, and says which of them mean nothing to it. */
export async function chooseMethod(flags: MethodFlags): Promise<ChosenMethod> {
  const {method: name = "exact", merge, timeLimit} = flags;
  if (flags.recording !== undefined && name !== RECORDED)
    throw new InputError(`--recording needs --method ${RECORDED}.`);
  const opened = isModulePath(name)
    ? await (await import("../node/methods/open.js")).openMethod(name, {timeLimit})
    : undefined;
  const own = opened && factsOfMethod(opened.method);
  const method = methodOf({method: name, own});
  for (const given of PARAMETER_NAMES.filter((key) => flags[key] !== undefined)) {
    if (method.parameters.some((parameter) => parameter.name === given)) continue;
    warn(`${method.name} has no parameter --${given}, so that flag has no effect.`);
  }
  if (merge === false && !own && pixelSource({method: name}).isExact) {
    warn(`${name} always renders the union, so --no-merge has no effect.`);
  }
  const ranges = {...parametersIn(flags, method), method: method.name, own, merge};
  return {ranges, own: opened ? [opened.method] : [], module: opened?.module};
}

/** As `chooseMethod`, for a command that renders one configuration. */
export async function chooseOne(flags: MethodFlags): Promise<Omit<ChosenMethod, "ranges"> & {options: MethodOptions}> {
  const {ranges, ...chosen} = await chooseMethod(flags);
  const [several] = Object.entries(ranges).find(([, value]) => Array.isArray(value)) ?? [];
  if (several) throw new InputError(`Give --param ${several} one value here. \`micropixel fidelity\` takes a list.`);
  valuesOf(methodOf(ranges).parameters, ranges);
  return {...chosen, options: ranges};
}

/** The values that the flags give a method's parameters, through a flag of their own or through --param. */
export function parametersIn(flags: MethodFlags, {name: method, parameters}: Pick<MethodFacts, "name" | "parameters">) {
  const names = parameters.map(({name}) => name);
  const flagged = PARAMETER_NAMES.filter((name) => names.includes(name) && flags[name] !== undefined);
  const values: Record<string, unknown> = Object.fromEntries(flagged.map((name) => [name, flags[name]]));
  for (const [name, text] of flags.param ?? []) {
    const parameter = parameters.find((one) => one.name === name);
    if (!parameter) {
      throw new InputError(`${method} has no parameter ${quote(name)}. It has ${names.join(", ") || "none"}.`);
    }
    if (name in values) throw new InputError(`--${name} and --param ${name} set the same parameter. Give one.`);
    values[name] = parseValues(parameter, text);
  }
  return values;
}

/** One value, several with commas between them, or "all". */
function parseValues(parameter: Parameter, text: string): ParameterValue | readonly ParameterValue[] {
  if (text === "all") return parameter.values;
  if (!text.includes(",") || parameter.values.includes(text)) return parseValue(parameter, text);
  return text.split(",").map((part) => parseValue(parameter, part.trim()));
}
