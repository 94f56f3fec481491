// Finds the straight line from a map's values to disparities under which the two views match best.
import type {RgbImage} from "../picture.js";
import type {FittedPair} from "./fit.js";

/** The value `low` stands for a disparity of `atLow` pixels of a view, and `high` for `atHigh`. */
export interface Line {
  readonly low: number;
  readonly high: number;
  readonly atLow: number;
  readonly atHigh: number;
}

/** About so many pixels are compared, in so many groups of like value. */
const [SAMPLES, GROUPS] = [8000, 96];
/** This share of the values at each end is left out, so that a few wild ones do not set the scale. */
const TAIL = 0.005;

/** The pixels that have about one value. */
interface Group {
  count: number;
  /** The sum of their values' places between `low` and `high`, each 0 to 1. */
  places: number;
  /** How far they differ from the right view at each whole disparity, the most negative first. */
  readonly costs: Float64Array;
}

/**
 * Tries every line whose ends are whole disparities of up to half a view, either way. A search that only went downhill
 * would stop at the first false match of a texture. Gives nothing for a map of one value.
 */
export function matchLine({left, right, values}: FittedPair, isKnown: (value: number) => boolean): Line | undefined {
  const known = [...values.keys()].filter((i) => isKnown(values[i]));
  // An even stride could fall on the same few columns in every row, and multiples of the golden ratio do not.
  const spread = (k: number): number => known[Math.floor((((k * (Math.sqrt(5) - 1)) / 2) % 1) * known.length)];
  const sample = known.length <= SAMPLES ? known : Array.from({length: SAMPLES}, (_, k) => spread(k));
  const sorted = Float32Array.from(sample, (i) => values[i]).sort();
  const tail = Math.floor(TAIL * sorted.length);
  const [low, high] = [sorted[tail], sorted[sorted.length - 1 - tail]];
  if (!(high > low)) return undefined;

  const reach = left.width >> 1;
  const shifts = 2 * reach + 1;
  const groups = Array.from({length: GROUPS}, (): Group => ({count: 0, places: 0, costs: new Float64Array(shifts)}));
  for (const i of sample) {
    const place = (values[i] - low) / (high - low);
    if (place < 0 || place > 1) continue;
    const group = groups[Math.round(place * (GROUPS - 1))];
    group.count++;
    group.places += place;
    for (let k = 0; k < shifts; k++) group.costs[k] += pixelMismatch(left, right, i, k - reach);
  }

  const used = groups.filter(({count}) => count > 0).map(({count, places, costs}) => ({place: places / count, costs}));
  let best = {cost: Infinity, from: 0, to: 0};
  for (let from = 0; from < shifts; from++) {
    for (let to = 0; to < shifts; to++) {
      // A level line has no scale.
      if (to === from) continue;
      let cost = 0;
      for (let g = 0; g < used.length && cost < best.cost; g++) {
        cost += used[g].costs[Math.round(from + (to - from) * used[g].place)];
      }
      if (cost < best.cost) best = {cost, from, to};
    }
  }
  return {low, high, atLow: best.from - reach, atHigh: best.to - reach};
}

/** The summed difference of three bytes between a pixel of the left view and the one that a whole disparity points to. */
export function pixelMismatch({width, data}: RgbImage, {data: other}: RgbImage, pixel: number, shift: number): number {
  const x = pixel % width;
  const at = 3 * pixel;
  const twin = 3 * (pixel - x + Math.max(0, Math.min(width - 1, x - shift)));
  return (
    Math.abs(data[at] - other[twin]) +
    Math.abs(data[at + 1] - other[twin + 1]) +
    Math.abs(data[at + 2] - other[twin + 2])
  );
}
