import {InputError, option} from "../base/errors.js";
import {MOST_PASSES} from "../raster/engine/passes.js";

export const MODELS = ["abbe", "gaussian"] as const;
export const ILLUMINATIONS = ["disc", "annular", "quadrupole", "dipole-x", "dipole-y"] as const;
export const CORRECTIONS = ["off", "fast", "fit"] as const;
export type CorrectionName = (typeof CORRECTIONS)[number];

/** How grey pixels become a printed edge. Lengths are in nm. */
export interface OpticalSettings {
  /** "abbe" images the pixels' amplitudes through a lens. "gaussian" blurs their doses with a spot. */
  readonly model: (typeof MODELS)[number];
  readonly wavelength: number;
  /** The numerical aperture. */
  readonly na: number;
  /** The refractive index between lens and resist. Only defocus depends on it. */
  readonly immersion: number;
  readonly illumination: (typeof ILLUMINATIONS)[number];
  /** The source's outer and inner radius, as shares of the pupil's. A disc of radius 0 is coherent light. */
  readonly sigma: number;
  readonly innerSigma: number;
  readonly defocus: number;
  /** The Gaussian spot's full width at half its height. */
  readonly spot: number;
  /** The dose above which the resist prints. A clear field has 1. Default: the dose at a straight edge in focus. */
  readonly threshold?: number;
  /** Exposures on offset pixel grids, which share the dose equally. */
  readonly passes: number;
  /** Whether grey levels go through the table that makes edge position linear in them. */
  readonly calibrate: boolean;
  /** How grey levels are moved so that they print as the shapes would: by a fit of every pixel, or by a small filter. */
  readonly correct?: CorrectionName;
}

export type Optics = Partial<OpticalSettings>;

/** The thesis gives no optics. These are assumed: a deep-ultraviolet writer that 100 nm pixels can just sample. */
export const ASSUMED = {
  model: "abbe",
  wavelength: 248,
  na: 0.8,
  illumination: "disc",
  sigma: 0.5,
  defocus: 0,
  spot: 150,
  passes: 1,
  calibrate: false,
} as const satisfies Optics;

const WATER = 1.44;
const INNER_SHARE = 0.6;

/** The settings that are lengths: nm in the library, and text with a unit in flags and studies. */
export type OpticalLength = "wavelength" | "defocus" | "spot";

/** In the words of JSON Schema. */
type Bounds = Partial<Record<"minimum" | "exclusiveMinimum" | "maximum" | "exclusiveMaximum" | "multipleOf", number>>;

/** What flags, the study schema, validation and controls know of a setting. */
export interface OpticalField {
  readonly kind: "length" | "number" | "choice" | "switch";
  readonly label: string;
  readonly description: string;
  /** What holds if it is not given, in words. */
  readonly assumed: string;
  /** Those of a choice. */
  readonly values?: readonly (string | number)[];
  /** The choice that its flag makes when it is given with no value. */
  readonly bare?: string;
  /** The values that it allows whatever the other settings are, in words and as a test. */
  readonly allowed: string;
  holds(value: unknown): boolean;
  /** Those of a number or a length. */
  readonly bounds?: Bounds;
  /** The model that has it, unless both do. */
  readonly model?: OpticalSettings["model"];
}

function choice(values: readonly (string | number)[]) {
  const holds = (value: unknown) => values.includes(value as string);
  return {kind: "choice", values, allowed: `one of ${values.join(", ")}`, holds} as const;
}

function numeric(kind: "length" | "number", allowed: string, bounds: Bounds = {}) {
  const {minimum = -Infinity, exclusiveMinimum = -Infinity, maximum = Infinity, exclusiveMaximum = Infinity} = bounds;
  const within = (n: number) => n >= minimum && n > exclusiveMinimum && n <= maximum && n < exclusiveMaximum;
  return {
    kind,
    allowed,
    bounds,
    holds: (value: unknown) =>
      typeof value === "number" && within(value) && (!bounds.multipleOf || value % bounds.multipleOf === 0),
  };
}

const POSITIVE_LENGTH = numeric("length", "a length greater than zero", {exclusiveMinimum: 0});
const SHARE = numeric("number", "from 0 to 1", {minimum: 0, maximum: 1});

export const OPTICAL_FIELDS: {readonly [Name in keyof OpticalSettings]-?: OpticalField} = {
  model: {
    ...choice(MODELS),
    label: "Model",
    description: "a lens (abbe), or a spot (gaussian), which is faster",
    assumed: `${ASSUMED.model}, or gaussian if a spot is given`,
  },
  wavelength: {
    ...POSITIVE_LENGTH,
    label: "Wavelength",
    description: "the light's wavelength",
    assumed: `${ASSUMED.wavelength}nm`,
    model: "abbe",
  },
  na: {
    ...numeric("number", "a number greater than zero", {exclusiveMinimum: 0}),
    label: "Aperture",
    description: "the numerical aperture",
    assumed: `${ASSUMED.na}`,
    model: "abbe",
  },
  immersion: {
    ...numeric("number", "a refractive index of 1 or more", {minimum: 1}),
    label: "Immersion",
    description: "the refractive index above the resist",
    assumed: `1, or ${WATER} from NA 1`,
    model: "abbe",
  },
  illumination: {
    ...choice(ILLUMINATIONS),
    label: "Source",
    description: "the source's shape",
    assumed: ASSUMED.illumination,
    model: "abbe",
  },
  sigma: {
    ...SHARE,
    label: "Sigma",
    description: "the source's radius, from 0 for coherent light to 1",
    assumed: `${ASSUMED.sigma}`,
    model: "abbe",
  },
  innerSigma: {
    ...SHARE,
    label: "Inner sigma",
    description: "the inner radius of any source but a disc",
    assumed: `${INNER_SHARE} of sigma`,
    model: "abbe",
  },
  defocus: {
    ...numeric("length", "a length"),
    label: "Defocus",
    description: "the resist's distance from best focus",
    assumed: `${ASSUMED.defocus}nm`,
    model: "abbe",
  },
  spot: {
    ...POSITIVE_LENGTH,
    label: "Spot",
    description: "the Gaussian's full width at half height",
    assumed: `${ASSUMED.spot}nm`,
    model: "gaussian",
  },
  threshold: {
    ...numeric("number", "a number between 0 and 1", {exclusiveMinimum: 0, exclusiveMaximum: 1}),
    label: "Threshold",
    description: "the dose that prints, where a clear field has 1",
    assumed: "that of a straight edge in focus",
  },
  passes: {
    ...numeric("number", `a whole number from 1 to ${MOST_PASSES}`, {minimum: 1, maximum: MOST_PASSES, multipleOf: 1}),
    label: "Passes",
    description: `exposures on offset pixel grids, up to ${MOST_PASSES}`,
    assumed: `${ASSUMED.passes}`,
  },
  calibrate: {
    kind: "switch",
    allowed: "true or false",
    holds: (value) => typeof value === "boolean",
    label: "Calibrate",
    description: "correct the grey levels, so that an edge moves evenly with them",
    assumed: "off",
  },
  correct: {
    ...choice(CORRECTIONS),
    label: "Correction",
    description: "move the grey levels so that they print as the shapes would, by a small filter (fast) or a fit",
    assumed: "off",
    bare: "fit",
  },
};

export const OPTICAL_NAMES = Object.keys(OPTICAL_FIELDS) as (keyof OpticalSettings)[];

/** Checks the settings, and fills in what they leave out. A `spot` alone chooses the Gaussian model. */
export function resolveOptics(optics: Optics = {}): OpticalSettings {
  const given: Optics = Object.fromEntries(Object.entries(optics).filter(([, value]) => value !== undefined));
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(OPTICAL_FIELDS, name));
  if (unknown) throw new InputError(`There is no optical setting "${unknown}". Use ${OPTICAL_NAMES.join(", ")}.`);
  const chosen = {...ASSUMED, model: given.spot === undefined ? ASSUMED.model : "gaussian", ...given} as const;
  const {na, sigma, illumination} = chosen;
  const settings = {
    immersion: na < 1 ? 1 : WATER,
    innerSigma: illumination === "disc" ? 0 : INNER_SHARE * sigma,
    ...chosen,
  };

  const need = (name: keyof OpticalSettings, holds: boolean, what: string): void => {
    if (!holds) throw new InputError(`${name} must be ${what}, not ${JSON.stringify(settings[name])}.`);
  };
  for (const name of OPTICAL_NAMES) {
    const {holds, allowed} = OPTICAL_FIELDS[name];
    need(name, settings[name] === undefined || holds(settings[name]), allowed);
  }
  const {immersion, innerSigma} = settings;
  need("na", na < immersion, `above 0 and below the immersion's ${immersion}`);
  if (illumination === "disc") need("innerSigma", innerSigma === 0, "0 for a disc (choose annular illumination)");
  // Any shape of no size is one point.
  else need("innerSigma", innerSigma < sigma || innerSigma === 0, `from 0 to below sigma, ${sigma}`);
  if (settings.calibrate && isCorrected(settings)) {
    throw new InputError(`Correction does all that calibration would. Leave out ${option("calibrate")}.`);
  }
  return settings;
}

export function isCorrected({correct = "off"}: Pick<Optics, "correct">): boolean {
  return correct !== "off";
}

/** The settings that were given, but mean nothing to the model. */
export function unusedOptics(optics: Optics): (keyof Optics)[] {
  const {model} = resolveOptics(optics);
  return OPTICAL_NAMES.filter((name) => optics[name] !== undefined && (OPTICAL_FIELDS[name].model ?? model) !== model);
}

/** Such as "fast correction". Nothing for none. */
export function correctionWords(correct: CorrectionName = "off"): string | undefined {
  return {off: undefined, fast: "fast correction", fit: "fitted correction"}[correct];
}

/** Such as "248 nm, NA 0.8, disc σ 0.5". */
export function describeOptics(optics: Optics): string {
  const {model, wavelength, na, illumination, sigma, innerSigma, defocus, spot, threshold, passes, calibrate, correct} =
    resolveOptics(optics);
  const radii = illumination === "disc" ? sigma : `${Number(innerSigma.toPrecision(6))} to ${sigma}`;
  const parts =
    model === "gaussian"
      ? [`a Gaussian spot of ${spot} nm`]
      : [`${wavelength} nm`, `NA ${na}`, `${illumination} σ ${radii}`, defocus !== 0 && `defocus ${defocus} nm`];
  return [
    ...parts,
    threshold && `threshold ${threshold}`,
    passes > 1 && `${passes} passes`,
    calibrate && "calibrated",
    correctionWords(correct),
  ]
    .filter(Boolean)
    .join(", ");
}
