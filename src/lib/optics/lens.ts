// Optical settings in the units of one pixel grid.
import {InputError} from "../base/errors.js";
import type {Filter, Frequencies} from "./filters.js";
import {type SourcePoint, sampleSource} from "./illumination.js";
import {type OpticalSettings, type Optics, resolveOptics} from "./settings.js";

/** Lengths are in pixels, and frequencies in cycles a pixel. */
export interface Lens {
  readonly settings: OpticalSettings;
  /** Nanometres in a pixel. */
  readonly nm: number;
  /** The finest period of a dose: λ/NA, or twice the spot's width. */
  readonly resolution: number;
  /** The highest frequency of the mask that reaches the image. */
  readonly band: number;
  /** Samples a pixel that the dose needs. */
  readonly density: number;
  /** How far a pixel's light reaches. */
  readonly margin: number;
  /** A quadrant of it. */
  readonly source: readonly SourcePoint[];
  /** The width over which the pupil's rim fades, in its radii. */
  readonly rim: number;
  /** In place of its coherent kernels. */
  filters?(lens: Lens, tile: Frequencies): Filter[];
}

/**
 * In coherent light a pupil with a hard rim spreads light without limit, so no margin could hide a tile's border. The rim then
 * fades over a width. That is a window on a point's image, whose first zero lies at 1.43 / width.
 */
const SOFT_RIM = {width: 0.04, reach: 37.5};
/** The most that is followed with a hard rim. */
const FARTHEST = {reach: 150, pixels: 900};
const WIDEST_MARGIN = 3584;

/**
 * `pixel` is in µm. Refuses optics that the pixels cannot sample. A `periodic` image needs no margin.
 */
export function lensOf(optics: Optics, pixel: number, periodic = false): Lens {
  const settings = resolveOptics(optics);
  if (!(pixel > 0 && Number.isFinite(pixel))) {
    throw new InputError(`The pixel size must be greater than zero, not ${pixel}.`);
  }
  const nm = pixel * 1000;
  const lens = settings.model === "gaussian" ? spotLens(settings, nm) : abbeLens(settings, nm, periodic);
  if (lens.margin > WIDEST_MARGIN && !periodic) {
    const least = Math.ceil((100 * nm * lens.margin) / WIDEST_MARGIN) / 100;
    throw new InputError(
      `These optics spread light over ${lens.margin} pixels of ${short(nm)} nm, and the limit is ${WIDEST_MARGIN}. Choose a pixel of at least ${least} nm, or less blur.`,
    );
  }
  return lens;
}

/** In λ/NA: how far the light of a wide source stays coherent. */
const LEAST_REACH = 9;

/** A draft leaves out the faint light that a thin source carries farther than a wide one does. */
export function draftMargin({margin, resolution}: Lens): number {
  return Math.min(margin, Math.ceil(LEAST_REACH * resolution));
}

/** The largest pixel that can sample the optics, in nm. */
export function coarsestPixel(optics: Optics): number {
  const {model, spot, wavelength, na, sigma} = resolveOptics(optics);
  return model === "gaussian" ? spot : wavelength / (2 * na * (1 + sigma));
}

function checkSampling(settings: OpticalSettings, nm: number, cause: (limit: number) => string, cure: string): void {
  const limit = coarsestPixel(settings);
  if (nm <= limit * (1 + 1e-9)) return;
  throw new InputError(
    `Pixels of ${short(nm)} nm cannot sample these optics: ${cause(limit)}. Choose a pixel of at most ${Math.floor(limit * 100) / 100} nm, or ${cure}.`,
  );
}

/**
 * How far light stays coherent, in λ/NA. That grows as the source gets thinner. Past a limit, the rim is softened instead.
 */
function reachOf({sigma, innerSigma}: OpticalSettings, resolution: number): {softened: boolean; reach: number} {
  const reach = Math.max(LEAST_REACH, 4.5 / (sigma - innerSigma));
  const softened = reach > Math.max(SOFT_RIM.reach, Math.min(FARTHEST.reach, FARTHEST.pixels / resolution));
  return {softened, reach: softened ? SOFT_RIM.reach : reach};
}

function abbeLens(settings: OpticalSettings, nm: number, periodic: boolean): Lens {
  const {wavelength, na, immersion, defocus} = settings;
  const cause = (limit: number) =>
    `the lens passes pitches down to λ/(NA(1+σ)) = ${short(2 * limit)} nm, which is less than two pixels`;
  checkSampling(settings, nm, cause, "a lower NA or sigma");
  const {points, cell} = sampleSource(settings);
  const resolution = wavelength / na / nm;
  const {softened, reach} = reachOf(settings, resolution);
  const rim = softened && !periodic ? Math.max(cell, SOFT_RIM.width) : cell;
  const cone = (Math.abs(defocus) * Math.tan(Math.asin(na / immersion))) / nm;
  return {
    settings,
    nm,
    resolution,
    band: (1 + settings.sigma + (rim - cell) / 2) / resolution,
    // An intensity has twice the pupil's frequencies. Three samples to the finest period let a spline follow it.
    density: 6 / resolution,
    margin: periodic ? 0 : Math.ceil(reach * resolution + cone),
    source: points,
    rim,
  };
}

function spotLens(settings: OpticalSettings, nm: number): Lens {
  const {spot} = settings;
  checkSampling(settings, nm, () => `the spot of ${spot} nm is narrower than a pixel`, "a wider spot");
  const resolution = (2 * spot) / nm;
  // Past this frequency the spot leaves less than 10⁻⁶.
  const band = 3.95 / resolution;
  return {
    settings,
    nm,
    resolution,
    band,
    density: 6 / resolution,
    margin: Math.ceil(5 * resolution),
    source: [],
    rim: 0,
  };
}

const short = (value: number): number => Number(value.toPrecision(4));
