// Moves grey values until the printed edge lies on the true one, and then puts them on the writer's levels.
import {Descent, pressDown} from "./descent.js";
import {type Errors, errorsAt} from "./errors.js";
import type {Model} from "./model.js";
import {mendTheLast, putOnLevels} from "./rounding.js";
import {type FreePass, type Sensitivities, sensitivitiesOf, slopeWorth, strongestEffect} from "./sensitivities.js";
import type {Site} from "./sites.js";
import type {WholeLens} from "./whole-lens.js";

export interface Problem {
  readonly sites: readonly Site[];
  /** The share of its slope that each site may lose. */
  readonly allowedLoss: Float32Array;
  /** The pixels to start from. Their free ones are changed in place. */
  readonly passes: readonly FreePass[];
  /** The writer's levels above empty, if it has levels. */
  readonly steps?: number;
  /** The most that a pixel's coverage may change, before it is rounded. */
  readonly leash: number;
  /** If given, it is asked once how the pixels really print. */
  readonly lens?: WholeLens;
}

/** How firmly a pixel is held to where it starts, against how firmly an edge pulls on the pixel that it runs through. */
const STIFFNESS = 0.003;
/** An error that is small enough, as a share of a full pixel's effect: 0.2 nm with the assumed optics. */
const TOLERANCE = 0.003;

// #region fit
/** Returns the errors that are left, and the operations that it took. */
export function fitPixels(
  model: Model,
  {sites, allowedLoss, passes, steps, leash, lens}: Problem,
): {errors: Errors; operations: number} {
  const matrix = sensitivitiesOf(model, sites, passes);
  const effect = strongestEffect(model, passes.length);
  const descent = new Descent(matrix, sites.length, freeValues(passes), STIFFNESS * passes.length * effect ** 2);
  /** What the short kernels miss at each site. */
  let missed: Float32Array | undefined;

  /** The dose is quadratic in the pixels and the matrix leaves out small effects, so its predictions drift. */
  function imageAgain(through?: WholeLens): Errors {
    setFreeValues(passes, descent.values);
    const errors = errorsAt(model, sites, passes);
    const truly = through?.(passes);
    if (truly) missed = truly.edge.map((error, site) => error - errors.edge[site]);
    if (missed) for (let site = 0; site < missed.length; site++) errors.edge[site] += missed[site];
    descent.operations += truly?.operations ?? 0;
    descent.setErrors(errors, allowedLoss, slopeWorth(model));
    return errors;
  }

  const tolerance = TOLERANCE * strongestEffect(model, 1);
  descent.setErrors(matrix.errors, allowedLoss, slopeWorth(model));
  descent.selectAll();
  descent.relax(5, leash);
  const refine = (): void => pressDown(descent, tolerance, 12, () => descent.relax(3, leash));
  imageAgain();
  refine();
  imageAgain(lens);
  refine();
  if (!steps) return {errors: imageAgain(), operations: descent.operations};
  const rounding = {steps, leash, tolerance, levelEffect: effect / steps, imageAgain};
  putOnLevels(descent, strengthsOf(matrix, effect), rounding);
  return {errors: mendTheLast(descent, rounding), operations: descent.operations};
}
// #endregion

/** For each pixel, the sum of its squared effects on the edge, in units of `effect`. */
function strengthsOf({starts, effects}: Sensitivities, effect: number): Float32Array {
  const strengths = new Float32Array(starts.length - 1);
  for (let pixel = 0; pixel < strengths.length; pixel++) {
    let sum = 0;
    for (let entry = starts[pixel]; entry < starts[pixel + 1]; entry++) sum += effects[2 * entry] * effects[2 * entry];
    strengths[pixel] = sum / (effect * effect);
  }
  return strengths;
}

/** In the order of the matrix's columns. */
function freeValues(passes: readonly FreePass[]): Float32Array {
  const values = new Float32Array(passes.reduce((sum, {free}) => sum + free.length, 0));
  let pixel = 0;
  for (const {plane, free} of passes) for (let n = 0; n < free.length; n++) values[pixel++] = plane.values[free[n]];
  return values;
}

function setFreeValues(passes: readonly FreePass[], values: Float32Array): void {
  let pixel = 0;
  for (const {plane, free} of passes) for (let n = 0; n < free.length; n++) plane.values[free[n]] = values[pixel++];
}
