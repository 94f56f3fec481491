// Where to measure: points on the printed edge of the true geometry, cuts across its lines, and its corners.
import type {Box} from "../layout/grid.js";
import {downhill, edgeAlong, type Field, fieldOf, type Ray, type SampledDose} from "./field.js";
import {type Address, borrowing, copyIn, doublesAt, imagingKernel} from "./kernel.js";
import type {Lens} from "./lens.js";

/** The fields of a site, and those of its reading in another image, as assembly/sites.ts has them. */
export const SITE = {x: 0, y: 1, slope: 4, width: 5, size: 6};
export const READING = {error: 0, widening: 1, slope: 2, size: 4};

/** A ray from a drawn corner, out of what prints, and how far along it the true printed edge lies. */
export interface Corner extends Ray {
  readonly distance: number;
}

export interface Gauges {
  readonly truth: SampledDose;
  readonly field: Field;
  readonly core: Box;
  readonly sites: Float64Array;
  readonly corners: readonly Corner[];
  /** Points of the edge that were left out as too faint. */
  readonly faint: number;
}

/**
 * An edge is faint if a threshold higher or lower by this much would erase it. The true geometry is then on the verge of
 * bridging or breaking there, and the smallest error can move its edge without bound.
 */
export function clearanceOf(threshold: number): number {
  return Math.min(0.1, threshold / 2, (1 - threshold) / 2);
}

/** The searches, in pixels: their step, how far an edge is sought, and the widest line that counts as narrow. */
export function scalesOf({resolution}: Lens) {
  return {step: resolution / 8, reach: resolution / 2, widest: 4 * resolution};
}

function newSearch(lens: Lens, threshold: number): Address {
  const {step, reach, widest} = scalesOf(lens);
  return imagingKernel().newSearch(threshold, clearanceOf(threshold), step, reach, widest);
}

/** The columns and rows of the samples that lie in a box of pixels. */
export function samplesIn({width, height, columns, rows}: SampledDose, [x0, y0, x1, y1]: Box): Box {
  const [across, up] = [columns / width, rows / height];
  return [Math.ceil(x0 * across), Math.ceil(y0 * up), Math.ceil(x1 * across), Math.ceil(y1 * up)];
}

export function gaugesOf(
  lens: Lens,
  threshold: number,
  truth: SampledDose,
  core: Box,
  drawn: readonly {x: number; y: number}[],
): Gauges {
  const field = fieldOf(truth);
  const spline = field.spline();
  const {step, reach} = scalesOf(lens);
  return borrowing((kernel) => {
    const search = newSearch(lens, threshold);
    const found = kernel.findSites(spline, search, copyIn(truth.values), ...samplesIn(truth, core));
    const [first, count, faint] = new Int32Array(kernel.memory.buffer, found, 3);
    const sites = doublesAt(first, count * SITE.size).slice();
    const corners: Corner[] = [];
    for (const corner of drawn) {
      const {x, y, dx, dy} = downhill(field, corner.x, corner.y);
      const distance = edgeAlong(field, threshold, {x, y, dx, dy}, step, reach);
      if (!Number.isNaN(distance) && kernel.isFirm(spline, search, x + distance * dx, y + distance * dy, dx, dy)) {
        corners.push({x, y, dx, dy, distance});
      }
    }
    return {truth, field, core, sites, corners, faint};
  });
}

/** What a dose does at each site. Without `lines`, only where its edge lies. */
export function readSites(lens: Lens, threshold: number, {sites}: Gauges, field: Field, lines: boolean): Float64Array {
  const [spline, count] = [field.spline(), sites.length / SITE.size];
  return borrowing((kernel) => {
    const readings = kernel.readSites(spline, newSearch(lens, threshold), copyIn(sites), count, lines);
    return doublesAt(readings, count * READING.size).slice();
  });
}
