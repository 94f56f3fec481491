// Puts fitted pixels on the writer's levels, with as little harm to the printed edge as can be found.
import {type Descent, pressDown} from "./descent.js";
import {type Errors, largestError} from "./errors.js";

export interface Rounding {
  /** The writer's levels above empty. */
  readonly steps: number;
  /** The most that a pixel's coverage may change. */
  readonly leash: number;
  /** In nm: the error that was small enough before rounding, and how far one level of a pixel on the edge moves it. */
  readonly tolerance: number;
  readonly levelEffect: number;
  /** Images the descent's pixels, and gives it their errors. */
  imageAgain(): Errors;
}

/** How many levels a rounded pixel may move from its fitted value. */
const PLAY_IN_LEVELS = 2;
/** What is added to the tolerance on whole levels, as shares of one level's effect. The last round asks less, and so comes to rest. */
const ROUNDING_TOLERANCES = [0.22, 0.25, 0.3];
/** Pixels are rounded in groups, whose squared effects are above these shares of the strongest. */
const STRENGTHS = [0.5, 0.15, 0.05, 0.015, 0];

export function putOnLevels(descent: Descent, strengths: Float32Array, rounding: Rounding): void {
  const {steps, leash, tolerance, levelEffect, imageAgain} = rounding;
  // With few levels, even one of them is too far for a pixel that is nearly empty or full.
  const play = Math.min(leash, PLAY_IN_LEVELS / steps);
  descent.anchorHere();
  descent.easeWeights();
  roundStrongestFirst(descent, strengths, steps, play);
  for (const [round, share] of ROUNDING_TOLERANCES.entries()) {
    const rounded = Math.hypot(tolerance, share * levelEffect);
    if (round > 0 && !descent.selectHot(rounded)) break;
    imageAgain();
    descent.easeWeights();
    pressDown(descent, rounded, 20, (turn) => {
      descent.settle(2, steps, play);
      if (turn % 4 === 3) descent.settlePairs(steps, play);
    });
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

/** For the few edge errors that stay large: the share of a level's effect that counts as large, and the effort to spend. */
const LAST = {share: 0.33, rounds: 3, turns: 40, playInLevels: 3};

/** Insists on those errors at their neighbours' cost. That can do harm, so the best round is kept. Returns its errors. */
export function mendTheLast(descent: Descent, {steps, leash, tolerance, levelEffect, imageAgain}: Rounding): Errors {
  const large = Math.hypot(2 * tolerance, LAST.share * levelEffect);
  const play = Math.min(leash, LAST.playInLevels / steps);
  const hasLarge = (): boolean => descent.selectHot(large, Number.POSITIVE_INFINITY);
  let errors = imageAgain();
  let best = {values: descent.values.slice(), errors};
  for (let round = 0; round < LAST.rounds && hasLarge(); round++) {
    for (let turn = 0; turn < LAST.turns && (turn % 4 > 0 || hasLarge()); turn++) {
      descent.insist(large);
      descent.settle(1, steps, play);
      if (turn % 2 === 1) descent.settlePairs(steps, play);
    }
    errors = imageAgain();
    if (largestError(errors) < largestError(best.errors)) best = {values: descent.values.slice(), errors};
  }
  if (best.errors === errors) return errors;
  descent.values.set(best.values);
  return imageAgain();
}
