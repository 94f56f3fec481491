// Image processing that follows any method. The CPU and WebGL each supply the steps, and share their order.
import {InputError} from "../../base/errors.js";
import {LEVELS} from "../../base/grey-map.js";
import type {Box} from "../../layout/grid.js";
import {checkDistortion, type Distortion, largestShift} from "./distortion.js";

/** They run in this order, on coverage that is not yet rounded. Lengths are in pixels. */
export interface Stages {
  /** How far every edge moves outwards, so that a line grows by twice this. */
  readonly bias?: number;
  /** The distortion of the stamp's image, which the stage undoes in advance. */
  readonly distortion?: Distortion;
  /** The level to write for each level from 0 to 64, as from `calibrationTable`. */
  readonly calibration?: readonly number[];
}

/** 0 is x and 1 is y. */
export type Axis = 0 | 1;

/** Each step makes a new image. Beyond its border, an image repeats its outermost pixels. */
export interface Steps<Image, Lines> {
  /** Clamps to 0..1, and swaps dark and bright if asked. */
  tone(image: Image, invert: boolean): Image;
  fitLines(image: Image): Lines;
  grow(image: Image, axis: Axis, distance: number): Image;
  followLines(image: Image, grown: Image, lines: Lines, distance: number): Image;
  move(image: Image, lines: Lines, axis: Axis, distortion: Distortion, stamp: Box): Image;
  lookUp(image: Image, table: readonly number[]): Image;
}

export const MOST_BIAS = 8;
/** The farthest that one round moves an edge. */
const ROUND = 0.5;

export function checkStages({bias = 0, distortion, calibration}: Stages, stamp: Box): void {
  if (!(Math.abs(bias) <= MOST_BIAS)) {
    throw new InputError(
      `A bias of ${Number(bias.toPrecision(4))} pixels is past the limit of ${MOST_BIAS}. Resize the shapes themselves, or choose a larger pixel.`,
    );
  }
  if (distortion) checkDistortion(distortion, stamp);
  if (calibration && !(calibration.length === LEVELS + 1 && calibration.every((v) => v >= 0 && v <= LEVELS))) {
    throw new InputError(`A calibration is ${LEVELS + 1} numbers, each from 0 to ${LEVELS}.`);
  }
}

/** How many pixels away the input can still change an output pixel. */
export function reachOf({bias = 0, distortion = {}}: Stages): number {
  const shift = largestShift(distortion);
  return 4 * Math.ceil(Math.abs(bias) / ROUND) + (shift > 0 ? Math.ceil(2 * shift) + 6 : 0);
}

export function hasStages(stages: Stages): boolean {
  return reachOf(stages) !== 0 || stages.calibration !== undefined;
}

/** `stamp` is where the stamp lies in the image, which may have a margin. */
export function runStages<Image, Lines>(steps: Steps<Image, Lines>, input: Image, stages: Stages, stamp: Box): Image {
  checkStages(stages, stamp);
  // #region order
  const {bias = 0, distortion = {}, calibration} = stages;
  let image = input;
  if (bias !== 0) {
    // A negative bias shrinks the shapes by growing their inverse.
    image = steps.tone(image, bias < 0);
    const rounds = Math.ceil(Math.abs(bias) / ROUND);
    const distance = Math.abs(bias) / rounds;
    for (let round = 0; round < rounds; round++) {
      const grown = steps.grow(steps.grow(image, 0, distance), 1, distance);
      image = steps.followLines(image, grown, steps.fitLines(image), distance);
    }
    image = steps.tone(image, bias < 0);
  }
  if (largestShift(distortion) > 0) {
    image = steps.move(image, steps.fitLines(image), 0, distortion, stamp);
    image = steps.move(image, steps.fitLines(image), 1, distortion, stamp);
  }
  return calibration ? steps.lookUp(image, calibration) : image;
  // #endregion
}
