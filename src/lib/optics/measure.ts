// Reads the gauges of one tile in another image of it.

import type {Spot} from "../base/spots.js";
import {downhill, edgeAlong, type Field, type Ray, type SampledDose} from "./field.js";
import {clearanceOf, eachSample, type Gauges, scalesOf} from "./gauges.js";
import type {Lens} from "./lens.js";
import {emptyPrintTally, type PrintTally} from "./tally.js";

/** How far outside the true edge a dose prints at each site, in pixels. NaN where no edge is near. */
export function placements(lens: Lens, threshold: number, {sites}: Gauges, field: Field): Float64Array {
  const {step, reach} = scalesOf(lens);
  return Float64Array.from(sites, (site) => edgeAlong(field, threshold, site, step, reach));
}

/**
 * `exact` holds the placements of exact pixels. An edge that is not found counts as off by the search's reach.
 * The tally has a spot for every site, in the tile's own pixels.
 */
export function measureTile(
  lens: Lens,
  threshold: number,
  gauges: Gauges,
  {dose, field}: {dose: SampledDose; field: Field},
  exact: Float64Array,
): PrintTally {
  const {nm} = lens;
  const {small, step, reach} = scalesOf(lens);
  const tally = {...emptyPrintTally(), sites: gauges.sites.length, faintSites: gauges.faint};
  const size = (error: number): number => nm * (Number.isNaN(error) ? reach : Math.abs(error));
  const edge = (ray: Ray): number => edgeAlong(field, threshold, ray, step, reach);

  const spots: Spot[] = [];

  // #region sites
  for (const [i, site] of gauges.sites.entries()) {
    const {x, y, dx, dy, slope, width} = site;
    const error = edge(site);
    spots.push({x, y, error: error < 0 ? -size(error) : size(error)});
    tally.epe += size(error);
    tally.maxEpe = Math.max(tally.maxEpe, size(error));
    if (Number.isNaN(error)) tally.defects++;
    if (!Number.isNaN(exact[i])) tally.maxAddedEpe = Math.max(tally.maxAddedEpe, size(error - exact[i]));
    if (Number.isNaN(width)) continue;

    const widening = error + edge({x: x - width * dx, y: y - width * dy, dx: -dx, dy: -dy});
    tally.maxWidthError = Math.max(tally.maxWidthError, size(widening));
    if (Number.isNaN(widening)) continue;
    const fall = downhill(field, x + error * dx, y + error * dy, small).slope;
    tally.lines++;
    tally.width += nm * (width + widening);
    tally.nils += (width * fall) / threshold;
    tally.maxNilsLoss = Math.max(tally.maxNilsLoss, 1 - fall / slope);
  }
  // #endregion

  for (const {x, y, dx, dy, distance} of gauges.corners) {
    const error = edge({x: x + distance * dx, y: y + distance * dy, dx, dy});
    tally.corners++;
    tally.rounding += size(distance + error);
    tally.maxCornerError = Math.max(tally.maxCornerError, size(error));
  }

  const strays = findStrays(gauges, dose, threshold, reach);
  if (strays.length > 0) tally.maxEpe = tally.maxAddedEpe = Math.max(tally.maxEpe, tally.maxAddedEpe, nm * reach);
  const straySpots = strays.map(({x, y, error}) => ({x, y, error: error * nm * reach}));
  return {...tally, defects: tally.defects + strays.length, spots: spots.concat(straySpots)};
}

/**
 * Samples that print where the truth does not, or the reverse, with no true edge within reach. No site would see them.
 * A true dose close to the threshold is on the verge of printing itself, and does not count. Each has only a sign for its error.
 */
function findStrays({truth, core}: Gauges, dose: SampledDose, threshold: number, reach: number): Spot[] {
  const {values, columns} = truth;
  const [across, up] = [Math.ceil((reach * columns) / truth.width), Math.ceil((reach * truth.rows) / truth.height)];
  const strays: Spot[] = [];
  eachSample(truth, core, (i, column, row) => {
    const prints = values[i] > threshold;
    if (prints === dose.values[i] > threshold || Math.abs(values[i] - threshold) < clearanceOf(threshold)) return;
    for (let y = -up; y <= up; y++) {
      for (let x = -across; x <= across; x++) if (prints !== values[i + y * columns + x] > threshold) return;
    }
    strays.push({x: column, y: row, error: prints ? -1 : 1});
  });
  return strays;
}
