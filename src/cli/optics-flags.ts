// The flags of the optics and of the image-processing stages.
import {type Command, InvalidArgumentError, Option} from "commander";
import {flagOf, InputError} from "../lib/base/errors.js";
import {parseLength, parseSignedLength, tidy} from "../lib/layout/window.js";
import {
  OPTICAL_FIELDS,
  OPTICAL_NAMES,
  type OpticalSettings,
  type Optics,
  resolveOptics,
  unusedOptics,
} from "../lib/optics/settings.js";
import {DISTORTION_TERMS, type Distortion} from "../lib/raster/stages/distortion.js";

export interface OpticsFlags extends Omit<Optics, "model"> {
  readonly optics?: OpticalSettings["model"];
}

/** Lengths are in µm. */
export interface StageFlags {
  readonly bias?: number;
  readonly distortion?: Distortion;
}

/** The flag for the setting `model` is --optics. */
const keyOf = (name: keyof Optics) => (name === "model" ? "optics" : name);

function opticsOption(name: keyof Optics): Option {
  const {kind, values = [], description, assumed, allowed, holds, bare} = OPTICAL_FIELDS[name];
  const flag = flagOf(keyOf(name));
  const help = `${description}${kind === "choice" ? `: ${allowed}` : ""} (assumed: ${assumed})`;
  if (kind === "switch") return new Option(flag, description);
  const parsers = {
    length: (text: string) => tidy(1000 * (holds(-1) ? parseSignedLength : parseLength)(text)),
    number: (text: string) => (/^(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : undefined),
    choice: (text: string) => values.find((value) => String(value) === text),
  };
  const option = bare ? new Option(`${flag} [${kind}]`, help).preset(bare) : new Option(`${flag} <${kind}>`, help);
  return option.argParser((text) => {
    const value = parsers[kind](text);
    if (holds(value)) return value;
    throw new InvalidArgumentError(`${name} must be ${allowed}.`);
  });
}

export function addOpticsFlags(command: Command, heading: string): Command {
  command.optionsGroup(heading);
  for (const name of OPTICAL_NAMES) command.addOption(opticsOption(name));
  return command.optionsGroup("Options:");
}

/** The optics that the flags give, or nothing if none of them is there. */
export function opticsOf(flags: OpticsFlags): Optics | undefined {
  const optics: Optics = Object.fromEntries(OPTICAL_NAMES.map((name) => [name, flags[keyOf(name)]]));
  if (Object.values(optics).every((value) => value === undefined)) return undefined;
  const [unused] = unusedOptics(optics);
  if (!unused) return optics;
  throw new InputError(
    `The ${resolveOptics(optics).model} model has no ${flagOf(unused)}. Leave it out, or change --optics.`,
  );
}

function parseDistortion(text: string): Distortion {
  const terms = text.split(",").map((part) => part.split("=").map((word) => word.trim()));
  const names = new Set(terms.map(([name]) => name).filter((name) => DISTORTION_TERMS.some((term) => term === name)));
  if (names.size < terms.length || terms.some(({length}) => length !== 2)) {
    throw new InvalidArgumentError(
      `Give terms such as scale=20nm,rotation=-5nm, each once, from: ${DISTORTION_TERMS.join(", ")}.`,
    );
  }
  return Object.fromEntries(terms.map(([name, length]) => [name, parseSignedLength(length)]));
}

export const biasOption = (): Option =>
  new Option("--bias <length>", "move every edge outwards, such as 10nm or -10nm").argParser(parseSignedLength);

export const distortionOption = (): Option =>
  new Option("--distortion <terms>", "undo this distortion of each stamp, such as scale=20nm,barrel=5nm").argParser(
    parseDistortion,
  );
