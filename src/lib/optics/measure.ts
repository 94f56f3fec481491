// Reads the gauges of one tile in another image of it.

import {SPOT_REACH, type Spot, worstSpots} from "../base/spots.js";
import {edgeAlong, type Field, type SampledDose} from "./field.js";
import {clearanceOf, type Gauges, READING, readSites, SITE, samplesIn, scalesOf} from "./gauges.js";
import type {Lens} from "./lens.js";
import {emptyPrintTally, type PrintTally} from "./tally.js";

/**
 * `exact` holds the readings of exact pixels. An edge that is not found counts as off by the search's reach.
 * The tally's `worst` spots are in the tile's own pixels.
 */
export function measureTile(
  lens: Lens,
  threshold: number,
  gauges: Gauges,
  {dose, field}: {dose: SampledDose; field: Field},
  {exact, worst}: {exact: Float64Array; worst: number},
): PrintTally {
  const {nm} = lens;
  const {sites} = gauges;
  const {step, reach} = scalesOf(lens);
  const tally = {...emptyPrintTally(), sites: sites.length / SITE.size, faintSites: gauges.faint};
  const size = (error: number): number => nm * (Number.isNaN(error) ? reach : Math.abs(error));
  const readings = readSites(lens, threshold, gauges, field, true);
  const errors = new Float64Array(tally.sites);

  for (let i = 0; i < tally.sites; i++) {
    const error = readings[i * READING.size + READING.error];
    const exactError = exact[i * READING.size + READING.error];
    const width = sites[i * SITE.size + SITE.width];
    errors[i] = error < 0 ? -size(error) : size(error);
    tally.epe += size(error);
    tally.maxEpe = Math.max(tally.maxEpe, size(error));
    if (Number.isNaN(error)) tally.defects++;
    if (!Number.isNaN(exactError)) tally.maxAddedEpe = Math.max(tally.maxAddedEpe, size(error - exactError));
    if (Number.isNaN(width)) continue;

    const widening = readings[i * READING.size + READING.widening];
    tally.maxWidthError = Math.max(tally.maxWidthError, size(widening));
    if (Number.isNaN(widening)) continue;
    const slope = readings[i * READING.size + READING.slope];
    tally.lines++;
    tally.width += nm * (width + widening);
    tally.nils += (width * slope) / threshold;
    tally.maxNilsLoss = Math.max(tally.maxNilsLoss, 1 - slope / sites[i * SITE.size + SITE.slope]);
  }

  for (const {x, y, dx, dy, distance} of gauges.corners) {
    const error = edgeAlong(field, threshold, {x: x + distance * dx, y: y + distance * dy, dx, dy}, step, reach);
    tally.corners++;
    tally.rounding += size(distance + error);
    tally.maxCornerError = Math.max(tally.maxCornerError, size(error));
  }

  const strays = findStrays(gauges, dose, threshold, reach);
  if (strays.length > 0) tally.maxEpe = tally.maxAddedEpe = Math.max(tally.maxEpe, tally.maxAddedEpe, nm * reach);
  const straySpots = strays.map(({x, y, error}) => ({x, y, error: error * nm * reach}));
  const spots = worstSpots(candidates(gauges, errors, worst).concat(straySpots), worst);
  return {...tally, defects: tally.defects + strays.length, spots};
}

/** The sites that can be among the worst places. Each place hides at most two sites for every sample within its reach. */
function candidates({truth, sites}: Gauges, errors: Float64Array, worst: number): Spot[] {
  const [, , across, up] = samplesIn(truth, [0, 0, 2 * SPOT_REACH, 2 * SPOT_REACH]);
  const most = 1 + (worst - 1) * 2 * (across + 2) * (up + 2);
  const sizes = errors.map(Math.abs);
  const least = most === 1 ? sizes.reduce((a, b) => Math.max(a, b), 0) : (sizes.sort().at(-most) ?? 0);
  const spots: Spot[] = [];
  for (let i = 0; i < errors.length; i++) {
    if (Math.abs(errors[i]) < least) continue;
    spots.push({x: sites[i * SITE.size + SITE.x], y: sites[i * SITE.size + SITE.y], error: errors[i]});
  }
  return spots;
}

/**
 * Samples that print where the truth does not, or the reverse, with no true edge within reach. No site would see them.
 * A true dose close to the threshold is on the verge of printing itself, and does not count. Each has only a sign for its error.
 */
function findStrays({truth, core}: Gauges, dose: SampledDose, threshold: number, reach: number): Spot[] {
  const {values, columns} = truth;
  const [across, up] = [Math.ceil((reach * columns) / truth.width), Math.ceil((reach * truth.rows) / truth.height)];
  function edgeIsNear(i: number): boolean {
    for (let y = -up; y <= up; y++) {
      for (let x = -across; x <= across; x++)
        if (values[i] > threshold !== values[i + y * columns + x] > threshold) return true;
    }
    return false;
  }
  const strays: Spot[] = [];
  const [left, bottom, right, top] = samplesIn(truth, core);
  for (let row = bottom; row < top; row++) {
    for (let column = left, i = row * columns + left; column < right; column++, i++) {
      const prints = values[i] > threshold;
      if (prints === dose.values[i] > threshold) continue;
      if (Math.abs(values[i] - threshold) < clearanceOf(threshold) || edgeIsNear(i)) continue;
      strays.push({x: (column * truth.width) / columns, y: (row * truth.height) / truth.rows, error: prints ? -1 : 1});
    }
  }
  return strays;
}
