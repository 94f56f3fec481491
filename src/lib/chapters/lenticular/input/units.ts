// A disparity file does not say what its numbers mean. The two views do: the right reading makes them match.
import {mean, median} from "d3";
import {InputError} from "../../../base/errors.js";
import type {StereoPair} from "../picture.js";
import type {FittedPair} from "./fit.js";
import {type Line, matchLine, pixelMismatch} from "./match-line.js";

export interface Units {
  /** A disparity in the file's own pixels is `(value - zero) / perPixel`. */
  readonly perPixel: number;
  readonly zero: number;
  /** Whether a value of 0 marks a pixel that was not measured. NaN and infinity always do. */
  readonly zeroUnknown: boolean;
}

/** Those of the common data sets, and a map of the opposite sign. */
const USUAL = [1, 2, 3, 4, 8, 16, 32, 64, 256, -1];
/** Fitted units are taken only if they leave less than this share of the mismatch under the best usual ones. */
const CLEARLY = 0.95;

const isKnown = (value: number, zeroUnknown: boolean): boolean =>
  Number.isFinite(value) && !(zeroUnknown && value === 0);

/** In pixels of a view. What is unknown takes the farther of its nearest known neighbours in the row, or else 0. */
function disparities({left: {width}, values, zoom}: FittedPair, {perPixel, zero, zeroUnknown}: Units): Float64Array {
  const result = new Float64Array(values.length);
  for (let start = 0; start < values.length; start += width) {
    let gap = start;
    let before = Infinity;
    for (let at = start; at < start + width; at++) {
      if (!isKnown(values[at], zeroUnknown)) continue;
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
  for (let i = 0; i < shifts.length; i++) sum += pixelMismatch(left, right, i, Math.round(shifts[i]));
  return sum / left.data.length;
}

interface Trial {
  readonly units: Units;
  readonly error: number;
}

const trial = (pair: FittedPair, units: Units): Trial => ({units, error: mismatch(pair, disparities(pair, units))});
const better = <Tried extends Trial>(first: Tried, second: Tried): Tried =>
  second.error < first.error ? second : first;

/** Any scale and offset: the best line with whole ends, whose ends are then moved by ever smaller parts of a pixel. */
function fitUnits(pair: FittedPair, zeroUnknown: boolean): Trial | undefined {
  const rough = matchLine(pair, (value) => isKnown(value, zeroUnknown));
  if (!rough) return undefined;
  function tryLine(line: Line): Trial & {line: Line} {
    const slope = (line.high - line.low) / (line.atHigh - line.atLow);
    const [perPixel, zero] = [slope * pair.zoom, line.low - slope * line.atLow].map((x) => Number(x.toPrecision(6)));
    return {line, ...trial(pair, {perPixel, zero, zeroUnknown})};
  }
  let best = tryLine(rough);
  for (const step of [1 / 2, 1 / 4, 1 / 8]) {
    for (const end of ["atLow", "atHigh"] as const) {
      const lines = [-step, step].map((by) => ({...best.line, [end]: best.line[end] + by}));
      best = lines
        .filter(({atLow, atHigh}) => atLow !== atHigh)
        .map(tryLine)
        .reduce(better, best);
    }
  }
  return best;
}

/** The units under which the views match best. Unusual ones must win clearly, or noise would choose them. */
export function guessUnits(pair: FittedPair): Units {
  const choices = pair.values.includes(0) ? [false, true] : [false];
  const usual = USUAL.flatMap((perPixel) =>
    choices.map((zeroUnknown) => trial(pair, {perPixel, zero: 0, zeroUnknown})),
  ).reduce(better);
  const best = choices.flatMap((zeroUnknown) => fitUnits(pair, zeroUnknown) ?? []).reduce(better, usual);
  const [first, second] = [usual, best].map(({units}) => disparities(pair, units));
  // Views are compared at whole pixels, which cannot tell readings apart that are much closer than that.
  const apart = mean(first, (shift, i) => Math.abs(shift - second[i])) ?? 0;
  return (best.error < CLEARLY * usual.error && apart > 1 / 4 ? best : usual).units;
}

export interface Reading {
  readonly pair: StereoPair;
  /** The share of the difference between the views that the map leaves unexplained. Near 1 or above, it is not theirs. */
  readonly unexplained: number;
  /** The same, of the difference that is left when all pixels move alike, by the map's median. */
  readonly beyondFlat: number;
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
  const error = mismatch(fitted, shifts);
  // Views that differ by less than a level have nothing to explain.
  const [unexplained, beyondFlat] = [0, median(shifts) ?? 0].map(
    (shift) => error / Math.max(1, mismatch(fitted, new Float64Array(shifts.length).fill(shift))),
  );
  return {pair: {left, right, disparity}, unexplained, beyondFlat};
}

/** A map that leaves more than these shares is in doubt. */
const DOUBT = {unexplained: 0.6, beyondFlat: 0.9};

/** What a reader should be warned of. */
export function doubtsAbout({unexplained, beyondFlat}: Reading, {perPixel}: Units): string[] {
  const doubts: string[] = [];
  if (unexplained > DOUBT.unexplained) {
    doubts.push(
      "Read in these units, the map does not fit the two views. Correct the units below, and check that it holds the left view's disparity, not distances.",
    );
  } else if (beyondFlat > DOUBT.beyondFlat) {
    doubts.push("The map fits the views hardly better than a flat one would. Check that it belongs to them.");
  }
  if (perPixel < 0) {
    doubts.push(
      "The map is read with its sign reversed. If that is not meant, the views are swapped, or it holds distances.",
    );
  }
  return doubts;
}
