// The calibration table of release 0.1.0, whose lens was a sum over a few points of the source, and less exact. A job that it
// began is finished with this table, so that all of the job's stamps agree.
import {calibrationOf, edgeDose} from "./edge.js";
import {type Filter, type Frequencies, strideOf} from "./filters.js";
import {SECTORS, type SourcePoint} from "./illumination.js";
import {borrowing} from "./kernel.js";
import {type Lens, lensOf} from "./lens.js";
import {PARITIES, pupilOf} from "./pupil.js";
import type {OpticalSettings, Optics} from "./settings.js";

const CELL = 1 / 6;

/** Each point is mirrored into the first quadrant. */
function coarseSource(settings: OpticalSettings): {source: SourcePoint[]; cell: number} {
  const {illumination, sigma, innerSigma, defocus, na, wavelength} = settings;
  if (sigma === 0) return {source: [{x: 0, y: 0, weight: 1}], cell: 0};
  const widest = CELL / (1 + Math.min(2, Math.floor((4 * Math.abs(defocus) * na ** 2) / wavelength)) / 4);
  const rings = Math.max(1, Math.ceil((sigma - innerSigma) / widest - 1e-9));
  const cell = (sigma - innerSigma) / rings;
  const {from} = SECTORS[illumination];
  // A dipole's pole lies across an axis, and was cut up as a whole.
  const opening = illumination === "quadrupole" ? 1 / 8 : 1 / 4;
  const start = illumination === "dipole-x" ? -1 / 8 : from;
  const source = Array.from({length: rings}, (_, ring) => innerSigma + (ring + 0.5) * cell).flatMap((radius) => {
    const count = Math.max(1, Math.round((2 * Math.PI * opening * radius) / Math.max(cell, CELL / 4)));
    return Array.from({length: count}, (_, i) => {
      const angle = 2 * Math.PI * (start + (opening * (i + 0.5)) / count);
      return {x: radius * Math.abs(Math.cos(angle)), y: radius * Math.sin(angle), weight: radius / count};
    });
  });
  return {source: source.map((point) => ({...point, y: Math.abs(point.y)})), cell};
}

/** One filter for each amplitude that the pupil passes. */
function pointFilters(lens: Lens, tile: Frequencies): Filter[] {
  const stride = strideOf(tile);
  return borrowing(() => {
    const {pass, passed} = pupilOf(lens);
    pass(0, 0);
    const clear = Math.hypot(...passed.row(0));
    const filters = PARITIES.flatMap((parity) =>
      Array.from({length: passed.columns}, () => ({...parity, gains: new Float32Array((tile.columns + 1) * stride)})),
    );
    for (let j = 0; j <= tile.columns; j++) {
      for (let k = 0; k <= tile.rows; k++) {
        pass((j / tile.width) * lens.resolution, (k / tile.height) * lens.resolution);
        for (const [i, {gains}] of filters.entries()) gains[j * stride + k] = passed.values[i] / clear;
      }
    }
    return filters;
  });
}

function firstLens(optics: Optics, pixel: number): Lens {
  const present = lensOf(optics, pixel);
  const {settings, resolution, nm} = present;
  if (settings.model !== "abbe") return present;
  const {source, cell} = coarseSource(settings);
  const rim = Math.max(cell, 0.04);
  const cone = (Math.abs(settings.defocus) * Math.tan(Math.asin(settings.na / settings.immersion))) / nm;
  const band = (1 + settings.sigma + (rim - cell) / 2) / resolution;
  return {...present, source, rim, band, margin: Math.ceil((1.5 * resolution) / rim + cone), filters: pointFilters};
}

export function firstCalibrationTable(pixel: number, optics: Optics): number[] {
  const threshold = optics.threshold ?? edgeDose(firstLens({...optics, defocus: 0}, pixel));
  return calibrationOf(firstLens({...optics, threshold}, pixel));
}
