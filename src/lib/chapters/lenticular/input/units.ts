// A disparity file does not say what its numbers mean. The two views do: the right reading makes them match.
import {InputError} from "../../../base/errors.js";
import type {StereoPair} from "../picture.js";
import type {FittedPair} from "./fit.js";

export interface Units {
  /** A disparity in the file's own pixels is `(value - zero) / perPixel`. */
  readonly perPixel: number;
  readonly zero: number;
  /** Whether a value of 0 marks a pixel that was not measured. NaN and infinity always do. */
  readonly zeroUnknown: boolean;
}

/** Those of the common data sets, and a map of the opposite sign. */
const USUAL = [1, 2, 3, 4, 8, 16, 32, 64, 256, -1];
/** From 0.5 to 64 in steps of 9%, for a map that was stretched until its nearest point is white. */
const STRETCHED = Array.from({length: 57}, (_, i) => Number((2 ** (i / 8 - 1)).toPrecision(3)));

/** In pixels of a view. What is unknown takes the farther of its nearest known neighbours in the row, or else 0. */
function disparities({left: {width}, values, zoom}: FittedPair, {perPixel, zero, zeroUnknown}: Units): Float64Array {
  const result = new Float64Array(values.length);
  for (let start = 0; start < values.length; start += width) {
    let gap = start;
    let before = Infinity;
    for (let at = start; at < start + width; at++) {
      if (!Number.isFinite(values[at]) || (zeroUnknown && values[at] === 0)) continue;
      result[at] = (zoom * (values[at] - zero)) / perPixel;
      if (gap < at) result.fill(Math.min(before, result[at]), gap, at);
      gap = at + 1;
      before = result[at];
    }
    if (gap > start) result.fill(before, gap, start + width);
  }
  return result;
}

/** The mean difference of a byte between the left view and the pixel of the right view that each disparity points to. */
function mismatch({left, right}: FittedPair, shifts: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < shifts.length; i++) {
    const x = i % left.width;
    const twin = i - x + Math.max(0, Math.min(left.width - 1, x - Math.round(shifts[i])));
    for (let colour = 0; colour < 3; colour++)
      sum += Math.abs(left.data[3 * i + colour] - right.data[3 * twin + colour]);
  }
  return sum / left.data.length;
}

/** The units under which the views match best. Unusual ones must win clearly, or noise would choose them. */
export function guessUnits(pair: FittedPair): Units {
  const best = (scales: readonly number[], choices: readonly boolean[]): {units: Units; error: number} =>
    scales
      .flatMap((perPixel) => choices.map((zeroUnknown) => ({perPixel, zero: 0, zeroUnknown})))
      .map((units) => ({units, error: mismatch(pair, disparities(pair, units))}))
      .reduce((first, second) => (second.error < first.error ? second : first));
  const usual = best(USUAL, pair.values.includes(0) ? [false, true] : [false]);
  const stretched = best(STRETCHED, [usual.units.zeroUnknown]);
  return (stretched.error < 0.75 * usual.error ? stretched : usual).units;
}

export interface Reading {
  readonly pair: StereoPair;
  /** The share of the difference between the views that the map leaves unexplained. Near 1 or above, it is not theirs. */
  readonly unexplained: number;
}

/** Converts the map to a byte a pixel, over the range that it uses. */
export function applyUnits(fitted: FittedPair, units: Units): Reading {
  if (!Number.isFinite(units.perPixel) || units.perPixel === 0 || !Number.isFinite(units.zero)) {
    throw new InputError("The map's units must be numbers, and its values per pixel cannot be 0.");
  }
  if (!fitted.values.some(Number.isFinite)) throw new InputError("The disparity map holds only NaN or infinity.");
  const {left, right, zoom} = fitted;
  const shifts = disparities(fitted, units);
  const [least, most] = [Math.min, Math.max].map((pick) => shifts.reduce((a, b) => pick(a, b)));
  const farthest = Math.max(-least, most);
  if (farthest > left.width) {
    throw new InputError(
      `In these units the disparity map moves a pixel by ${Math.round(farthest / zoom)}, out of the picture. Give more values per pixel.`,
    );
  }
  const step = (most - least) / 255;
  const codes = new Uint8Array(shifts.length).map((_, i) => step && Math.round((shifts[i] - least) / step));
  const disparity = {width: left.width, height: left.height, codes, origin: least, step};
  // Views that differ by less than a level have nothing to explain.
  const unexplained = mismatch(fitted, shifts) / Math.max(1, mismatch(fitted, new Float64Array(shifts.length)));
  return {pair: {left, right, disparity}, unexplained};
}
