// Moves grey values until the printed edge lies on the true one, and then puts them on the writer's levels.
import {Descent} from "./descent.js";
import {type Errors, errorsAt} from "./errors.js";
import type {Model} from "./model.js";
import {type FreePass, type Sensitivities, sensitivitiesOf, slopeWorth, strongestEffect} from "./sensitivities.js";
import type {Site} from "./sites.js";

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
}

/** How firmly a pixel is held to where it starts, against how firmly an edge pulls on the pixel that it runs through. */
const STIFFNESS = 0.003;
/** How many levels a rounded pixel may move from its fitted value. */
const PLAY_IN_LEVELS = 2;
/** An error that is small enough, as a share of a full pixel's effect: 0.2 nm with the assumed optics. */
const TOLERANCE = 0.003;
/** What is added to that on whole levels, as shares of one level's effect. The last round asks less, and so comes to rest. */
const ROUNDING_TOLERANCES = [0.22, 0.25, 0.3];
/** Pixels are rounded in groups, whose squared effects are above these shares of the strongest. */
const STRENGTHS = [0.5, 0.15, 0.05, 0.015, 0];

// #region fit
/** Returns the errors that are left, and the operations of the descent. */
export function fitPixels(
  model: Model,
  {sites, allowedLoss, passes, steps, leash}: Problem,
): {errors: Errors; operations: number} {
  const matrix = sensitivitiesOf(model, sites, passes);
  const effect = strongestEffect(model, passes.length);
  const descent = new Descent(matrix, sites.length, freeValues(passes), STIFFNESS * passes.length * effect ** 2);

  /** The dose is quadratic in the pixels and the matrix leaves out small effects, so its predictions drift. */
  function imageAgain(): Errors {
    setFreeValues(passes, descent.values);
    const errors = errorsAt(model, sites, passes);
    descent.setErrors(errors, allowedLoss, slopeWorth(model));
    return errors;
  }

  const tolerance = TOLERANCE * strongestEffect(model, 1);
  descent.setErrors(matrix.errors, allowedLoss, slopeWorth(model));
  descent.selectAll();
  descent.relax(5, leash);
  for (let round = 0; round < 2; round++) {
    imageAgain();
    pressDown(descent, tolerance, 12, () => descent.relax(3, leash));
  }
  if (steps) {
    // With few levels, even one of them is too far for a pixel that is nearly empty or full.
    const play = Math.min(leash, PLAY_IN_LEVELS / steps);
    descent.anchorHere();
    descent.easeWeights();
    roundStrongestFirst(descent, strengthsOf(matrix, effect), steps, play);
    for (const [round, share] of ROUNDING_TOLERANCES.entries()) {
      const rounded = Math.hypot(tolerance, (share * effect) / steps);
      if (round > 0 && !descent.selectHot(rounded)) break;
      imageAgain();
      descent.easeWeights();
      pressDown(descent, rounded, 20, (turn) => {
        descent.settle(2, steps, play);
        if (turn % 4 === 3) descent.settlePairs(steps, play);
      });
    }
  }
  return {errors: imageAgain(), operations: descent.operations};
}
// #endregion

/** Least squares leave a few large errors. This weighs those more and more, and moves only the pixels near them. */
function pressDown(descent: Descent, tolerance: number, turns: number, move: (turn: number) => void): void {
  for (let turn = 0; turn < turns; turn++) {
    if (turn % 4 === 0 && !descent.selectHot(tolerance)) return;
    descent.reweigh(tolerance);
    move(turn);
  }
}

// #region rounding
/**
 * A level of a pixel on the edge moves it far, and one of a pixel beside the edge hardly at all. So the strong pixels
 * are rounded first, and the weaker ones, which can take finer steps, make up for them before their own turn comes.
 */
function roundStrongestFirst(descent: Descent, strengths: Float32Array, steps: number, leash: number): void {
  let above = Number.POSITIVE_INFINITY;
  for (const least of STRENGTHS) {
    descent.selectBetween(strengths, least, above);
    descent.round(steps, leash);
    descent.selectBetween(strengths, 0, least);
    descent.relax(2, leash);
    above = least;
  }
  descent.selectAll();
  descent.settle(1, steps, leash);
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
