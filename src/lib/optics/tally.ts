// The measures in nanometres, and the totals behind them.
import type {Spot} from "../base/spots.js";
import {worstSpots} from "../base/spots.js";

/** The measures that a budget can limit. */
export const PRINT_ERRORS = [
  "maxEpe",
  "meanEpe",
  "maxAddedEpe",
  "maxWidthError",
  "maxCornerError",
  "maxNilsLoss",
] as const;
export type PrintError = (typeof PRINT_ERRORS)[number];

/** A print against that of the true geometry. Lengths are in nm. What has nowhere to be measured is 0. */
export interface PrintMeasures {
  /** Edge placement error: the distance between the two printed edges. */
  readonly maxEpe: number;
  readonly meanEpe: number;
  /** The largest distance from the edge that exact, unrounded pixels print: the part that is the method's own. */
  readonly maxAddedEpe: number;
  /** The mean printed width of narrow lines, and its largest error. */
  readonly lineWidth: number;
  readonly maxWidthError: number;
  /** The mean distance from a drawn corner to the printed edge, and its largest error. */
  readonly cornerRounding: number;
  readonly maxCornerError: number;
  /** The mean normalized image log-slope of narrow lines, and the largest share of it that is lost. */
  readonly nils: number;
  readonly maxNilsLoss: number;
  /** Points of the edge that were measured, and those that were too faint to be. */
  readonly sites: number;
  readonly faintSites: number;
  /** Points where an edge is missing, or prints with no true one near. */
  readonly defects: number;
}

const SUMS = ["sites", "faintSites", "defects", "lines", "corners", "epe", "width", "nils", "rounding"] as const;
const MAXIMA = ["maxEpe", "maxAddedEpe", "maxWidthError", "maxCornerError", "maxNilsLoss"] as const;

/** Plain JSON that adds up over tiles and stamps. */
export type PrintTally = Record<(typeof SUMS)[number] | (typeof MAXIMA)[number], number> & {
  /** The largest edge placement errors, in nm. Positive is outwards. */
  spots: readonly Spot[];
};

export function emptyPrintTally(): PrintTally {
  return Object.fromEntries([...[...SUMS, ...MAXIMA].map((key) => [key, 0]), ["spots", []]]);
}

/** `spots` is how many of the worst places to keep. */
export function addPrintTallies(a: PrintTally, b: PrintTally, spots = 1): PrintTally {
  const total: PrintTally = {...a, spots: worstSpots([...a.spots, ...b.spots], spots)};
  for (const key of SUMS) total[key] += b[key];
  for (const key of MAXIMA) total[key] = Math.max(a[key], b[key]);
  return total;
}

export function printMeasuresOf(tally: PrintTally): PrintMeasures {
  const {maxEpe, maxAddedEpe, maxWidthError, maxCornerError, maxNilsLoss, sites, faintSites, defects} = tally;
  return {
    maxEpe,
    meanEpe: tally.epe / (sites || 1),
    maxAddedEpe,
    lineWidth: tally.width / (tally.lines || 1),
    maxWidthError,
    cornerRounding: tally.rounding / (tally.corners || 1),
    maxCornerError,
    nils: tally.nils / (tally.lines || 1),
    maxNilsLoss,
    sites,
    faintSites,
    defects,
  };
}

export const PRINT_KEYS = Object.keys(printMeasuresOf(emptyPrintTally())) as (keyof PrintMeasures)[];
