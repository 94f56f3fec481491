import {InputError} from "../base/errors.js";
import {fullValue, type GreyMap, topLevel} from "../base/grey-map.js";
import type {Samples} from "../base/image.js";
import {PIXEL_KINDS} from "./kinds.js";
import {totalsOf} from "./totals.js";

/** Errors above these, in grey levels, are minor and major (thesis, 6.1). */
export const MINOR_ERROR = 0.5;
export const MAJOR_ERROR = 1;

/**
 * An error that is exactly on a limit, such as that of rounding a tie, comes out a hair above or below it in float32.
 * It has to pass the limit by this factor, 1.0005, to count as above it.
 */
const SLACK = 1 + 2 ** -11;

export function exceeds(error: number, limit: number): boolean {
  return Math.abs(error) > limit * SLACK;
}

/** Bins on each side of the histogram's middle one. Each is twice as wide as the last, from 2⁻¹⁰ grey level to 64. */
const SIDE = 16;
const FINEST = 2 ** -10;
const BINS = 2 * SIDE + 1;
/** The bin, counted from the middle, that holds the minor errors. */
const MINOR_BIN = Math.log2(MAJOR_ERROR / FINEST);

/** The signed errors that each bin holds. A border belongs to the bin nearer zero, and the last bins take the rest. */
export const HISTOGRAM_BINS: readonly {readonly from: number; readonly to: number}[] = Array.from(
  {length: BINS},
  (_, i) => {
    const border = (k: number) => (k > 0 ? FINEST * 2 ** (k - 1) : -FINEST * 2 ** -k);
    return {from: border(i - SIDE), to: border(i - SIDE + 1)};
  },
);

/** Totals over a set of pixels that are non-zero in either image. Errors are in grey levels. */
export interface Sums {
  readonly pixels: number;
  readonly absolute: number;
  readonly signed: number;
  readonly max: number;
  readonly minor: number;
  readonly major: number;
}

export const NO_SUMS: Sums = {pixels: 0, absolute: 0, signed: 0, max: 0, minor: 0, major: 0};

export function addSums(a: Sums, b: Sums): Sums {
  return {
    pixels: a.pixels + b.pixels,
    absolute: a.absolute + b.absolute,
    signed: a.signed + b.signed,
    max: Math.max(a.max, b.max),
    minor: a.minor + b.minor,
    major: a.major + b.major,
  };
}

/** The thesis's four measures, and the mean signed error. Shares are fractions, not percentages. */
export interface Measures {
  readonly maxError: number;
  readonly meanError: number;
  readonly majorShare: number;
  readonly minorShare: number;
  readonly bias: number;
}

export function measuresOf({pixels, absolute, signed, max, minor, major}: Sums): Measures {
  const n = pixels || 1;
  return {maxError: max, meanError: absolute / n, majorShare: major / n, minorShare: minor / n, bias: signed / n};
}

export interface Comparison extends Measures {
  readonly pixels: number;
  /** Pixels in each of HISTOGRAM_BINS. */
  readonly histogram: number[];
  /** Totals for each of PIXEL_KINDS. */
  readonly kinds: Sums[];
  /** The first pixel, in reading order, with the largest error; y is up. Absent where the images are equal. */
  readonly worst?: {readonly x: number; readonly y: number; readonly error: number};
}

/** What turns a map's values into grey levels: its own, or those of `unit`. */
export function levelScale(map: GreyMap<Samples>, unit: {readonly levels?: number} = map): number {
  return topLevel(unit) / fullValue(map);
}

/** One stamp's errors: rendered minus reference, in the rendered map's levels. Without `kinds`, from `classify`, all pixels count as the first kind. */
export function compare(rendered: GreyMap<Samples>, reference: GreyMap<Samples>, kinds?: Uint8Array): Comparison {
  const {width, height, values: exact} = reference;
  const {values} = rendered;
  if (rendered.width !== width || rendered.height !== height) {
    throw new InputError(`Cannot compare ${rendered.width}×${rendered.height} pixels with ${width}×${height}.`);
  }
  const [scale, exactScale] = [levelScale(rendered), levelScale(reference, rendered)];
  const images = [
    {values, scale},
    {values: exact, scale: exactScale},
  ] as const;
  const {counts, absolute, signed, max, worst} = totalsOf(...images, kinds, SIDE, FINEST * SLACK);

  const byKind = PIXEL_KINDS.map((_, kind): Sums => {
    const bins = counts.subarray(kind * BINS, (kind + 1) * BINS);
    const within = (low: number, high: number) =>
      bins.reduce((sum, n, i) => (Math.abs(i - SIDE) >= low && Math.abs(i - SIDE) <= high ? sum + n : sum), 0);
    const [pixels, minor, major] = [within(0, SIDE), within(MINOR_BIN, MINOR_BIN), within(MINOR_BIN + 1, SIDE)];
    return {pixels, absolute: absolute[kind], signed: signed[kind], max: max[kind], minor, major};
  });
  const total = byKind.reduce(addSums);
  if (!Number.isFinite(total.absolute)) throw new InputError("Cannot compare images that hold NaN or infinity.");
  const [x, y] = [worst % width, height - 1 - Math.floor(worst / width)];
  return {
    ...measuresOf(total),
    pixels: total.pixels,
    histogram: HISTOGRAM_BINS.map((_, bin) => PIXEL_KINDS.reduce((sum, _, kind) => sum + counts[kind * BINS + bin], 0)),
    kinds: byKind,
    worst: worst < 0 ? undefined : {x, y, error: values[worst] * scale - exact[worst] * exactScale},
  };
}
