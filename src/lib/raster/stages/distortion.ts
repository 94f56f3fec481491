// The distortion of a stamp's image, as a sum of a few terms.
import {InputError} from "../../base/errors.js";
import type {Box} from "../../layout/grid.js";

export const DISTORTION_TERMS = ["x", "y", "scale", "rotation", "keystone", "barrel"] as const;

/** Each term is how far it moves the image of a point half a diagonal from the stamp's centre, in pixels. */
export type Distortion = Partial<Readonly<Record<(typeof DISTORTION_TERMS)[number], number>>>;

const MOST_SHIFT = 32;

/** No point of the stamp moves farther than this. */
export function largestShift(distortion: Distortion): number {
  return DISTORTION_TERMS.reduce((sum, term) => sum + Math.abs(distortion[term] ?? 0), 0);
}

export function radiusOf([x0, y0, x1, y1]: Box): number {
  return Math.hypot(x1 - x0, y1 - y0) / 2;
}

/** Within these limits a pixel's image never folds over, and spans at most three pixels. */
export function checkDistortion(distortion: Distortion, stamp: Box): void {
  const unknown = Object.keys(distortion).find((term) => !(DISTORTION_TERMS as readonly string[]).includes(term));
  if (unknown) throw new InputError(`There is no distortion "${unknown}". Use ${DISTORTION_TERMS.join(", ")}.`);
  const limit = Math.min(MOST_SHIFT, radiusOf(stamp) / 8);
  if (largestShift(distortion) <= limit) return;
  throw new InputError(
    `The distortion's terms add up to ${Number(largestShift(distortion).toPrecision(4))} pixels, and the limit for this stamp is ${Number(limit.toPrecision(4))}. Make them smaller.`,
  );
}

/** Gives how far the image of a point is displaced along one axis. */
export function displacement(distortion: Distortion, stamp: Box): (axis: 0 | 1, x: number, y: number) => number {
  const {x: right = 0, y: up = 0, scale = 0, rotation = 0, keystone = 0, barrel = 0} = distortion;
  const [centreX, centreY, radius] = [(stamp[0] + stamp[2]) / 2, (stamp[1] + stamp[3]) / 2, radiusOf(stamp)];
  return (axis, x, y) => {
    const u = (x - centreX) / radius;
    const v = (y - centreY) / radius;
    const outwards = scale + keystone * v - barrel * (u * u + v * v);
    return axis === 0 ? right + outwards * u - rotation * v : up + outwards * v + rotation * u;
  };
}
