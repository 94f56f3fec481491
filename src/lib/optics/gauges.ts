// Where to measure: points on the printed edge of the true geometry, cuts across its lines, and its corners.
import type {Box} from "../layout/grid.js";
import {downhill, edgeAlong, type Field, fieldOf, type Ray, type SampledDose} from "./field.js";
import type {Lens} from "./lens.js";

/** A ray that starts on the true printed edge and points out of what prints. Lengths are in pixels. */
export interface Site extends Ray {
  /** How fast the true dose falls there. */
  readonly slope: number;
  /** The distance back to the line's other edge, or NaN if this is not the side of a narrow line. */
  readonly width: number;
}

/** A ray from a drawn corner, out of what prints, and how far along it the true printed edge lies. */
export interface Corner extends Ray {
  readonly distance: number;
}

export interface Gauges {
  readonly truth: SampledDose;
  readonly core: Box;
  readonly sites: readonly Site[];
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

/** Whether the dose gets clear of the threshold on both sides of the edge that a ray starts on. */
function isFirm(lens: Lens, threshold: number, field: Field, {x, y, dx, dy}: Ray): boolean {
  const {step, reach} = scalesOf(lens);
  const clearance = clearanceOf(threshold);
  for (let side = -1; side <= 1; side += 2) {
    let t = step;
    while (side * (threshold - field(x + side * t * dx, y + side * t * dy)) < clearance) {
      t += step;
      if (t > 0.7 * reach) return false;
    }
  }
  return true;
}

/** The lengths of the searches, in pixels. */
export function scalesOf({resolution}: Lens) {
  return {small: resolution / 256, step: resolution / 8, reach: resolution / 2, widest: 4 * resolution};
}

/** Calls back with each sample of a core: its index, and its place in pixels. */
export function eachSample(
  samples: SampledDose,
  core: Box,
  visit: (index: number, x: number, y: number) => void,
): void {
  const {columns, rows} = samples;
  const [across, up] = [samples.width / columns, samples.height / rows];
  for (let row = Math.ceil(core[1] / up); row * up < core[3]; row++) {
    for (let column = Math.ceil(core[0] / across); column * across < core[2]; column++) {
      visit(row * columns + column, column * across, row * up);
    }
  }
}

export function gaugesOf(
  lens: Lens,
  threshold: number,
  truth: SampledDose,
  core: Box,
  drawn: readonly {x: number; y: number}[],
): Gauges {
  const field = fieldOf(truth);
  const {small, step, reach} = scalesOf(lens);
  const {values, columns} = truth;
  const [across, up] = [truth.width / columns, truth.height / truth.rows];
  const sites: Site[] = [];
  let faint = 0;

  function addSite(x: number, y: number, dx: number, dy: number, length: number, prints: boolean): void {
    const sign = prints ? 1 : -1;
    const t = sign * edgeAlong(field, threshold, {x, y, dx: sign * dx, dy: sign * dy}, length, length);
    if (Number.isNaN(t)) return;
    const ray = downhill(field, x + t * dx, y + t * dy, small);
    // Rows and columns both cross a sloped edge. Each keeps the part that it crosses more squarely.
    if (Math.abs(ray.dx * dx + ray.dy * dy) < 0.7) return;
    if (!isFirm(lens, threshold, field, ray)) faint++;
    else {
      const width = widthBehind(lens, threshold, field, ray);
      sites.push({x: ray.x, y: ray.y, dx: ray.dx, dy: ray.dy, slope: ray.slope, width});
    }
  }
  eachSample(truth, core, (i, x, y) => {
    const prints = values[i] > threshold;
    if (prints !== values[i + 1] > threshold) addSite(x, y, 1, 0, across, prints);
    if (prints !== values[i + columns] > threshold) addSite(x, y, 0, 1, up, prints);
  });

  const corners = drawn
    .map(({x, y}) => downhill(field, x, y, small))
    .map((ray) => ({...ray, distance: edgeAlong(field, threshold, ray, step, reach)}))
    .filter(({distance}) => !Number.isNaN(distance))
    .filter(({x, y, dx, dy, distance}) => {
      return isFirm(lens, threshold, field, {x: x + distance * dx, y: y + distance * dy, dx, dy});
    });
  return {truth, core, sites, corners, faint};
}

/** A line has a second edge within a few resolutions, which is not faint and is parallel to within 10°. */
function widthBehind(lens: Lens, threshold: number, field: Field, {x, y, dx, dy}: Ray): number {
  const {small, step, widest} = scalesOf(lens);
  const inwards = {x: x - step * dx, y: y - step * dy, dx: -dx, dy: -dy};
  const width = step + edgeAlong(field, threshold, inwards, step, widest);
  if (!(width > step)) return Number.NaN;
  const other = downhill(field, x - width * dx, y - width * dy, small);
  return other.dx * dx + other.dy * dy < -0.985 && isFirm(lens, threshold, field, other) ? width : Number.NaN;
}
