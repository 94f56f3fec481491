// How the pixels of some passes print at the sites, against the true geometry.
import type {Offset} from "../../raster/engine/passes.js";
import type {Imager} from "./imager.js";
import type {Model} from "./model.js";
import type {Plane} from "./plane.js";
import type {Site} from "./sites.js";

/** One exposure's pixels. Its grid lies `offset` to the left of and below the one that the sites are on. */
export interface Pass {
  readonly plane: Plane;
  readonly offset: Offset;
}

/** Each list has an entry for every site. */
export interface Errors {
  /** How far outside the true edge the print lies, in nm, were its slope the true one. */
  readonly edge: Float32Array;
  /** The share of the true slope that is lost. */
  readonly slopeLoss: Float32Array;
}

export function noErrors({length}: readonly Site[]): Errors {
  return {edge: new Float32Array(length), slopeLoss: new Float32Array(length)};
}

/** Adds one pass's part to a site's errors, from the point that was last imaged. */
export function addErrors(errors: Errors, sites: readonly Site[], site: number, imaged: Imager, passes: number): void {
  const {dose, slope, leverage} = sites[site];
  errors.edge[site] += ((imaged.dose - dose) * leverage) / passes;
  if (slope !== 0) errors.slopeLoss[site] += (1 - imaged.slope / slope) / passes;
}

/** `shifts` moves each site along its axis first, by that many pixels. */
export function errorsAt(
  {imager}: Model,
  sites: readonly Site[],
  passes: readonly Pass[],
  shifts?: Float32Array,
): Errors {
  const errors = noErrors(sites);
  for (const {plane, offset} of passes) {
    imager.load(plane);
    const [right, up] = offset;
    for (let i = 0; i < sites.length; i++) {
      const {x, y, axis} = sites[i];
      const shift = shifts ? shifts[i] : 0;
      imager.image(x + right + (axis ? 0 : shift), y + up + (axis ? shift : 0), axis);
      addErrors(errors, sites, i, imager, passes.length);
    }
  }
  return errors;
}

/** The distance in nm from a site to the printed edge, which a lesser slope puts farther off. */
export function placementError({edge, slopeLoss}: Errors, site: number): number {
  return edge[site] / Math.max(0.5, 1 - slopeLoss[site]);
}

/** The largest size of those, among some sites or else all. */
export function largestError(errors: Errors, sites: Iterable<number> = errors.edge.keys()): number {
  let largest = 0;
  for (const site of sites) largest = Math.max(largest, Math.abs(placementError(errors, site)));
  return largest;
}

/** The slope that is lost where the passes print their own edge, given their errors at the sites. */
export function lossesAtOwnEdge(
  model: Model,
  sites: readonly Site[],
  passes: readonly Pass[],
  errors: Errors,
): Float32Array {
  const shifts = new Float32Array(sites.length);
  for (const [i, {slope, leverage}] of sites.entries()) {
    if (slope !== 0) shifts[i] = Math.max(-0.5, Math.min(0.5, -placementError(errors, i) / leverage / slope));
  }
  return errorsAt(model, sites, passes, shifts).slopeLoss;
}
