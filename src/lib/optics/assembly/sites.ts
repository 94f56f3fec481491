// Sites on the true printed edge, and what another image of the tile does at each. Lengths are in pixels.
import {Item, Table} from "../../geometry/kernel/assembly/records";
import {allocate} from "../../geometry/kernel/assembly/stack";
import {edgeAlong, edgeBetween} from "./search";
import {doseAt, Spline, slopeInX, slopeInY} from "./spline";

/** How a dose is searched. `scalesOf` in ../gauges.ts explains the lengths. */
@unmanaged
export class Search {
  threshold: f64;
  clearance: f64;
  step: f64;
  reach: f64;
  widest: f64;
}

/** A ray that starts on the true printed edge and points out of what prints. */
@unmanaged
export class Site extends Item<Site> {
  x: f64;
  y: f64;
  dx: f64;
  dy: f64;
  /** How fast the true dose falls there. */
  slope: f64;
  /** The distance back to the line's other edge, or NaN if this is not the side of a narrow line. */
  width: f64;
}

/** NaN where there is no such edge. */
@unmanaged
export class Reading extends Item<Reading> {
  error: f64;
  widening: f64;
  slope: f64;
}

@unmanaged
export class Found {
  sites: Site;
  count: i32;
  faint: i32;
}

export function newSearch(threshold: f64, clearance: f64, step: f64, reach: f64, widest: f64): Search {
  const search = allocate<Search>();
  search.threshold = threshold;
  search.clearance = clearance;
  search.step = step;
  search.reach = reach;
  search.widest = widest;
  return search;
}

/** Whether the dose gets clear of the threshold on both sides of the edge that a ray starts on. */
export function isFirm(spline: Spline, search: Search, x: f64, y: f64, dx: f64, dy: f64): bool {
  for (let side: f64 = -1; side <= 1; side += 2) {
    let t = search.step;
    while (side * (search.threshold - doseAt(spline, x + side * t * dx, y + side * t * dy)) < search.clearance) {
      t += search.step;
      if (t > 0.7 * search.reach) return false;
    }
  }
  return true;
}

/** Makes a site the ray on which the dose falls fastest from a point. */
function aim(site: Site, spline: Spline, x: f64, y: f64): void {
  const gx = slopeInX(spline, x, y);
  const gy = slopeInY(spline, x, y);
  const slope = sqrt(gx * gx + gy * gy);
  site.x = x;
  site.y = y;
  site.dx = slope > 0 ? -gx / slope : 0;
  site.dy = slope > 0 ? -gy / slope : 0;
  site.slope = slope;
}

/** A line has a second edge within a few resolutions, which is not faint and is parallel to within 10°. */
function widthBehind(spline: Spline, search: Search, site: Site, other: Site): f64 {
  const step = search.step;
  const x = site.x - step * site.dx;
  const y = site.y - step * site.dy;
  const width = step + edgeAlong(spline, search.threshold, x, y, -site.dx, -site.dy, step, search.widest);
  if (!(width > step)) return f64.NaN;
  aim(other, spline, site.x - width * site.dx, site.y - width * site.dy);
  const parallel = other.dx * site.dx + other.dy * site.dy < -0.985;
  return parallel && isFirm(spline, search, other.x, other.y, other.dx, other.dy) ? width : f64.NaN;
}

/** One site wherever the edge passes between two samples, within a box of them that stays clear of the tile's border. */
export function findSites(
  spline: Spline,
  search: Search,
  samples: Table<f32>,
  left: i32,
  bottom: i32,
  right: i32,
  top: i32,
): Found {
  const found = allocate<Found>();
  const other = allocate<Site>();
  let site = allocate<Site>();
  found.sites = site;
  found.count = 0;
  found.faint = 0;
  for (let row = bottom; row < top; row++) {
    for (let column = left; column < right; column++) {
      const index = row * spline.columns + column;
      const here = f64(samples[index]) - search.threshold;
      for (let axis = 0; axis < 2; axis++) {
        const next = f64(samples[index + (axis ? spline.columns : 1)]) - search.threshold;
        if (here > 0 === next > 0) continue;
        const x = column / spline.scaleX;
        const y = row / spline.scaleY;
        const dx = f64(1 - axis);
        const dy = f64(axis);
        const length = 1 / (axis ? spline.scaleY : spline.scaleX);
        const t = edgeBetween(spline, search.threshold, x, y, dx, dy, 0, here, length, next);
        aim(site, spline, x + t * dx, y + t * dy);
        // Rows and columns both cross a sloped edge. Each keeps the part that it crosses more squarely.
        if (abs(site.dx * dx + site.dy * dy) < 0.7) continue;
        if (!isFirm(spline, search, site.x, site.y, site.dx, site.dy)) found.faint++;
        else {
          site.width = widthBehind(spline, search, site, other);
          found.count++;
          site = allocate<Site>();
        }
      }
    }
  }
  return found;
}

/** Without `lines`, only each reading's error is taken. */
export function readSites(spline: Spline, search: Search, sites: Site, count: i32, lines: bool): Reading {
  const readings = allocate<Reading>(count);
  // #region sites
  for (let i = 0; i < count; i++) {
    const site = sites.plus(i);
    const reading = readings.plus(i);
    // The edge placement error is how far along the site's ray this dose prints.
    const error = edge(spline, search, site, 0, 1);
    reading.error = error;
    if (!lines || isNaN(site.width)) continue;
    // A narrow line gains what both of its edges move outwards.
    reading.widening = error + edge(spline, search, site, -site.width, -1);
    if (isNaN(error)) continue;
    const gx = slopeInX(spline, site.x + error * site.dx, site.y + error * site.dy);
    const gy = slopeInY(spline, site.x + error * site.dx, site.y + error * site.dy);
    reading.slope = sqrt(gx * gx + gy * gy);
  }
  // #endregion
  return readings;
}

/** Searches from some way along a site's ray, forwards or backwards. */
// @inline
function edge(spline: Spline, search: Search, site: Site, from: f64, sign: f64): f64 {
  const x = site.x + from * site.dx;
  const y = site.y + from * site.dy;
  return edgeAlong(spline, search.threshold, x, y, sign * site.dx, sign * site.dy, search.step, search.reach);
}
