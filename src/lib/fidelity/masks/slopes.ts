// The error of one sloped side under each scheme, alone in a pixel or cut by the trapezoid's top.

import {LEVELS} from "../../base/levels.js";
import {seededRandom} from "../../base/random.js";
import {halfPlaneCoverage} from "../../geometry/half-plane.js";
import {configure} from "../../raster/methods/index.js";
import type {Equalize} from "../../raster/methods/parameters.js";
import {countLit} from "../../raster/methods/shared/mask/bits.js";
import {edgeMasks} from "../../raster/methods/shared/mask/edges.js";
import {shapeMask} from "../../raster/methods/shared/mask/model.js";
import {type Trap, trapOf} from "../../raster/methods/shared/trapezoid/trap.js";

/** Where the top lies: above the pixel, between two of its rows of micropixels, or at any height in it. */
export const CUTS = {
  uncut: () => 1,
  "between rows": (share: number) => Math.floor(1 + 7 * share) / 8,
  anywhere: (share: number) => share,
};

export type Cut = keyof typeof CUTS;

export interface SlopeError {
  readonly equalize: Equalize;
  readonly cut: Cut;
  /** The middle of a band of angles from vertical, either way. */
  readonly degrees: number;
  readonly maxError: number;
  readonly meanError: number;
}

const BAND = 5;
/** Well outside the pixel. */
const FAR = 1000;

/** Samples each band of angles at trap-mask's default table size. Every scheme gets the same sides. */
export function slopeErrors(equalize: Equalize, cut: Cut, samples: number): SlopeError[] {
  const random = seededRandom(1);
  const settings = {...configure({method: "trap-mask", equalize}).settings, edges: edgeMasks(equalize)};
  return Array.from({length: 90 / BAND}, (_, band) => {
    const errors = Array.from({length: samples}, (_, i) => {
      const lean = (i % 2 ? 1 : -1) * Math.min((band + random()) * BAND, 89.5) * (Math.PI / 180);
      const top = CUTS[cut](random());
      // The side passes through a random point of what is left of the pixel.
      const [x, y] = [random(), random() * top];
      const xAt = (height: number): number => x + (height - y) * Math.tan(lean);
      const trap = trapOf([-1, top, -FAR, xAt(-1), -FAR, xAt(top)]) as Trap;
      const inside = (xAt(top / 2) - 0.5) * Math.cos(lean);
      const area = top * halfPlaneCoverage(inside, Math.cos(lean) / 2, (top * Math.abs(Math.sin(lean))) / 2);
      return Math.abs(countLit(shapeMask(trap, 0, 0, settings).mask) - LEVELS * area);
    });
    const meanError = errors.reduce((sum, error) => sum + error) / samples;
    return {equalize, cut, degrees: (band + 0.5) * BAND, maxError: Math.max(...errors), meanError};
  });
}
