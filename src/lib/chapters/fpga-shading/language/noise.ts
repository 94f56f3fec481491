// Gradient noise after Perlin, and cell noise, in up to four dimensions. Both repeat every 256 cells.
import {seededRandom} from "../../../base/random.js";
import type {Numbers} from "./tree.js";

const random = seededRandom(1985);
const keys = Array.from({length: 256}, random);

/** The numbers 0 to 255, shuffled. */
export const PERMUTATION: readonly number[] = keys.map((_, i) => i).sort((a, b) => keys[a] - keys[b]);

/** Where the hash starts for each part of a colour or a point. A float uses the first. */
export const SEEDS = [0, 101, 202];

/** What the sum of slopes is multiplied by in 1 to 4 dimensions, so that the values fill most of 0 to 1. */
export const CONTRAST = [1, 0.875, 0.75, 0.625];

const hash = (seed: number, cell: number): number => PERMUTATION[(seed + cell) & 255];

export function cellNoise(place: Numbers, seed: number): number {
  return (place.reduce((sum, x) => hash(sum, Math.floor(x)), seed) + 0.5) / 256;
}

/** One half at every lattice point. There, two bits of the hash for each axis choose a slope of ±1 or ±½. */
export function noise(place: Numbers, seed: number): number {
  let sum = 0;
  for (let corner = 0; corner < 2 ** place.length; corner++) {
    const bits = place.reduce((sum, x, axis) => hash(sum, Math.floor(x) + ((corner >> axis) & 1)), seed);
    let [weight, height] = [1, 0];
    for (let axis = 0; axis < place.length; axis++) {
      const offset = place[axis] - Math.floor(place[axis]) - ((corner >> axis) & 1);
      const near = 1 - Math.abs(offset);
      weight *= near * near * near * (near * (6 * near - 15) + 10);
      height += offset * SLOPES[(bits >> (2 * axis)) & 3];
    }
    sum += weight * height;
  }
  return Math.min(1, Math.max(0, 0.5 + sum * CONTRAST[place.length - 1]));
}

const SLOPES = [1, -1, 0.5, -0.5];
