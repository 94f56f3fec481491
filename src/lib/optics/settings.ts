import {InputError} from "../base/errors.js";

export const MODELS = ["abbe", "gaussian"] as const;
export const ILLUMINATIONS = ["disc", "annular", "quadrupole", "dipole-x", "dipole-y"] as const;
export const PASSES = [1, 2, 4] as const;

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
  readonly passes: (typeof PASSES)[number];
  /** Whether grey levels go through the table that makes edge position linear in them. */
  readonly calibrate: boolean;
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
const LENS_ONLY = ["wavelength", "na", "immersion", "illumination", "sigma", "innerSigma", "defocus"] as const;
const NAMES: readonly string[] = [...Object.keys(ASSUMED), ...LENS_ONLY, "threshold"];

/** Checks the settings, and fills in what they leave out. A `spot` alone chooses the Gaussian model. */
export function resolveOptics(optics: Optics = {}): OpticalSettings {
  const given: Optics = Object.fromEntries(Object.entries(optics).filter(([, value]) => value !== undefined));
  const unknown = Object.keys(given).find((name) => !NAMES.includes(name));
  if (unknown) throw new InputError(`There is no optical setting "${unknown}". Use ${[...new Set(NAMES)].join(", ")}.`);
  const chosen = {...ASSUMED, model: given.spot === undefined ? ASSUMED.model : "gaussian", ...given} as const;
  const {na, sigma, illumination} = chosen;
  const settings = {immersion: na < 1 ? 1 : WATER, innerSigma: illumination === "disc" ? 0 : 0.6 * sigma, ...chosen};

  const need = (name: keyof OpticalSettings, holds: boolean, what: string): void => {
    if (!holds) throw new InputError(`${name} must be ${what}, not ${JSON.stringify(settings[name])}.`);
  };
  const among = (name: keyof OpticalSettings, values: readonly unknown[]): void =>
    need(name, values.includes(settings[name]), `one of ${values.join(", ")}`);
  const number = (name: keyof OpticalSettings, test: (value: number) => boolean, what: string): void =>
    need(name, Number.isFinite(settings[name]) && test(settings[name] as number), what);
  among("model", MODELS);
  among("illumination", ILLUMINATIONS);
  among("passes", PASSES);
  among("calibrate", [true, false]);
  for (const name of ["wavelength", "spot"] as const) number(name, (v) => v > 0, "a length greater than zero");
  number("defocus", () => true, "a length");
  number("immersion", (v) => v >= 1, "a refractive index of 1 or more");
  number("na", (v) => v > 0 && v < settings.immersion, `above 0 and below the immersion's ${settings.immersion}`);
  number("sigma", (v) => v >= 0 && v <= 1, "from 0 to 1");
  if (illumination === "disc") number("innerSigma", (v) => v === 0, "0 for a disc (choose annular illumination)");
  else number("innerSigma", (v) => v >= 0 && v < sigma, `from 0 to below sigma, ${sigma}`);
  if (given.threshold !== undefined) number("threshold", (v) => v > 0 && v < 1, "between 0 and 1");
  return settings;
}

/** The settings that were given, but mean nothing to the model. */
export function unusedOptics(optics: Optics): string[] {
  const others = resolveOptics(optics).model === "abbe" ? (["spot"] as const) : LENS_ONLY;
  return others.filter((name) => optics[name] !== undefined);
}

/** Such as "248 nm, NA 0.8, disc σ 0.5". */
export function describeOptics(optics: Optics): string {
  const {model, wavelength, na, illumination, sigma, innerSigma, defocus, spot, threshold, passes, calibrate} =
    resolveOptics(optics);
  const radii = illumination === "disc" ? sigma : `${Number(innerSigma.toPrecision(6))} to ${sigma}`;
  const parts =
    model === "gaussian"
      ? [`a Gaussian spot of ${spot} nm`]
      : [`${wavelength} nm`, `NA ${na}`, `${illumination} σ ${radii}`, defocus !== 0 && `defocus ${defocus} nm`];
  return [...parts, threshold && `threshold ${threshold}`, passes > 1 && `${passes} passes`, calibrate && "calibrated"]
    .filter(Boolean)
    .join(", ");
}
