// The flags of the optics and of the image-processing stages.
import {type Command, InvalidArgumentError, Option} from "commander";
import {InputError} from "../lib/base/errors.js";
import {parseLength, parseSignedLength, tidy} from "../lib/layout/window.js";
import {
  ASSUMED,
  ILLUMINATIONS,
  MODELS,
  type OpticalSettings,
  type Optics,
  PASSES,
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

const inNm = (parse: (text: string) => number) => (text: string) => tidy(1000 * parse(text));

function decimal(text: string): number {
  if (/^(\d+\.?\d*|\.\d+)$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a number such as 0.5.");
}

function parsePasses(text: string): number {
  if (PASSES.some((passes) => String(passes) === text)) return Number(text);
  throw new InvalidArgumentError(`Give one of ${PASSES.join(", ")}.`);
}

export function addOpticsFlags(command: Command, heading: string): Command {
  const {wavelength, na, sigma, spot, illumination} = ASSUMED;
  return command
    .optionsGroup(heading)
    .addOption(new Option("--optics <model>", "abbe is a lens, and gaussian a spot, which is faster").choices(MODELS))
    .option("--wavelength <length>", `(assumed: ${wavelength}nm)`, inNm(parseLength))
    .option("--na <number>", `the numerical aperture (assumed: ${na})`, decimal)
    .option("--immersion <index>", "the refractive index above the resist (assumed: 1, or 1.44 from NA 1)", decimal)
    .addOption(new Option("--illumination <shape>", `(assumed: ${illumination})`).choices(ILLUMINATIONS))
    .option("--sigma <share>", `the source's radius, from 0 for coherent light to 1 (assumed: ${sigma})`, decimal)
    .option("--inner-sigma <share>", "the inner radius of any source but a disc (assumed: 0.6 of sigma)", decimal)
    .option("--defocus <length>", "(default: 0nm)", inNm(parseSignedLength))
    .option("--spot <length>", `the Gaussian's full width at half height (assumed: ${spot}nm)`, inNm(parseLength))
    .option("--threshold <dose>", "what prints, where a clear field has 1 (default: a straight edge's dose)", decimal)
    .option("--calibrate", "correct the grey levels, so that an edge moves evenly with them")
    .option("--passes <n>", "1, 2 or 4 exposures on offset pixel grids (default: 1)", parsePasses)
    .optionsGroup("Options:");
}

/** The optics that the flags give, or nothing if none of them is there. */
export function opticsOf(flags: OpticsFlags): Optics | undefined {
  const {optics: model, wavelength, na, immersion, illumination, sigma, innerSigma, defocus, spot} = flags;
  const {threshold, calibrate, passes} = flags;
  const lens = {wavelength, na, immersion, illumination, sigma, innerSigma, defocus};
  const optics = {model, ...lens, spot, threshold, calibrate, passes};
  if (Object.values(optics).every((value) => value === undefined)) return undefined;
  const [unused] = unusedOptics(optics);
  if (!unused) return optics;
  const flag = unused.replace("Sigma", "-sigma");
  throw new InputError(`The ${resolveOptics(optics).model} model has no --${flag}. Leave it out, or change --optics.`);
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
