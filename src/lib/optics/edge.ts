// One long straight edge: where it prints, which fixes the resist's threshold and calibrates the grey levels.
import {InputError} from "../base/errors.js";
import {LEVELS} from "../base/grey-map.js";
import {expose} from "./expose.js";
import {edgeAlong, type Field, fieldOf} from "./field.js";
import {type Lens, lensOf} from "./lens.js";
import type {Optics} from "./settings.js";
import {emptySpectrum, type Spectrum, sinc} from "./spectrum.js";

/** A band of even grey across the mask, in pixels. */
export type Stripe = readonly [from: number, to: number, grey: number];

/** The dose across stripes that repeat with a period: the mean of some passes. They run along y, or along x if `level`. */
export function stripeDose(lens: Lens, period: number, passes: readonly (readonly Stripe[])[], level = false): Field {
  // Along the stripes the tile is too short to hold any frequency.
  const thin = 0.01 / lens.density;
  const spectra = passes.map((stripes): Spectrum => {
    const spectrum = level ? emptySpectrum(thin, period, lens.band) : emptySpectrum(period, thin, lens.band);
    const {re, im} = spectrum;
    for (let i = 0; i < re.length; i++) {
      const frequency = (i - (re.length - 1) / 2) / period;
      for (const [from, to, grey] of stripes) {
        const size = ((grey * (to - from)) / period) * sinc(frequency * (to - from));
        re[i] += size * Math.cos(Math.PI * frequency * (from + to));
        im[i] -= size * Math.sin(Math.PI * frequency * (from + to));
      }
    }
    return spectrum;
  });
  return fieldOf(expose(lens, spectra));
}

/** Half the period at which one edge no longer feels the next, in whole pixels. */
const farOf = (lens: Lens): number => 2 * lens.margin;

/** Unless a threshold is given, the resist prints a large shape to size in focus, on average over x and y. */
export function thresholdOf(lens: Lens): number {
  return lens.settings.threshold ?? edgeDose(lensOf({...lens.settings, defocus: 0}, lens.nm / 1000));
}

export function edgeDose(lens: Lens): number {
  const far = farOf(lens);
  const [a, b] = [false, true].map((level) => stripeDose(lens, 2 * far, [[[-far, 0, 1]]], level));
  return (a(0, 0) + b(0, 0)) / 2;
}

/** Where a shape that ends at x = 0 prints its edge, in pixels, when each pass adds these stripes to it. */
export function printedEdge(lens: Lens, threshold: number, passes: readonly (readonly Stripe[])[]): number {
  const far = farOf(lens);
  const masks = passes.map((stripes): Stripe[] => [[-far, 0, 1], ...stripes]);
  const {resolution} = lens;
  const ray = {x: 0.5, y: 0, dx: 1, dy: 0};
  const at = edgeAlong(stripeDose(lens, 2 * far, masks), threshold, ray, resolution / 8, 4 * resolution);
  if (!Number.isNaN(at)) return 0.5 + at;
  throw new InputError("A straight edge does not print with these optics. Choose a lower threshold or less defocus.");
}

/** Where a vertical edge prints for each grey level of its last pixel, in pixels from where it does at level 0. */
export function edgeResponse(lens: Lens): number[] {
  const threshold = thresholdOf(lens);
  const places = Array.from({length: LEVELS + 1}, (_, level) =>
    printedEdge(lens, threshold, [[[0, 1, level / LEVELS]]]),
  );
  return places.map((place) => place - places[0]);
}

/** For each grey level from 0 to 64, the level to write instead, so that edges move evenly. `pixel` is in µm. */
export function calibrationTable(pixel: number, optics: Optics = {}): number[] {
  return calibrationOf(lensOf(optics, pixel));
}

// #region calibrate
/**
 * For each grey level from 0 to 64, the level to write instead, so that a vertical edge prints that many
 * 64ths of a pixel along. It is the inverse of the edge's response.
 */
export function calibrationOf(lens: Lens): number[] {
  const response = edgeResponse(lens);
  return response.map((_, level) => {
    if (level === 0 || level === LEVELS) return level;
    const wanted = (level / LEVELS) * response[LEVELS];
    const above = response.findIndex((place) => place >= wanted);
    return above - (response[above] - wanted) / (response[above] - response[above - 1]);
  });
}
// #endregion
