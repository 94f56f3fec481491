import type {Spot} from "../base/spots.js";
import {worstSpots} from "../base/spots.js";
import {type Limited, measureOf} from "./budget.js";
import {addSums, type Comparison, HISTOGRAM_BINS, type Measures, measuresOf, NO_SUMS, type Sums} from "./compare.js";
import {PIXEL_KINDS, type PixelKind} from "./kinds.js";
import {halfInterval} from "./statistics.js";
import type {WorstPixel} from "./worst.js";

/** The measures that are averaged over a stamp's pixels first, and then over stamps. */
export const AVERAGED = ["meanError", "majorShare", "minorShare", "bias"] as const;
export type Averaged = (typeof AVERAGED)[number];
export type Interval = readonly [low: number, high: number];

/**
 * One configuration's errors on some stamps, as plain JSON. Tallies add up, so workers and caches can share a sweep.
 * Add them in a fixed order to get the same last digits every time.
 */
export interface Tally {
  /** Empty stamps are not counted. */
  readonly stamps: number;
  /** Over stamps, the sum of each of AVERAGED, and of its square. */
  readonly sums: readonly number[];
  readonly squares: readonly number[];
  readonly histogram: readonly number[];
  readonly kinds: readonly Sums[];
  /** Absent where the method does not count them. */
  readonly fragments?: number;
  readonly operations?: number;
  readonly primitives: number;
  /** Of the busiest stamp. */
  readonly mostPrimitives: number;
  readonly worst?: WorstPixel;
  /** As many of the worst places as were asked for, in grey levels. */
  readonly spots?: readonly Spot[];
}

export const NO_TALLY: Tally = {
  stamps: 0,
  sums: AVERAGED.map(() => 0),
  squares: AVERAGED.map(() => 0),
  histogram: HISTOGRAM_BINS.map(() => 0),
  kinds: PIXEL_KINDS.map(() => NO_SUMS),
  fragments: 0,
  operations: 0,
  primitives: 0,
  mostPrimitives: 0,
};

export function tallyOf(
  stamp: Comparison,
  rest: Pick<Tally, "fragments" | "operations" | "primitives" | "worst" | "spots">,
): Tally {
  // A cost that is not given stays so.
  if (stamp.pixels === 0) return {...NO_TALLY, fragments: rest.fragments && 0, operations: rest.operations && 0};
  const sums = AVERAGED.map((key) => stamp[key]);
  return {
    stamps: 1,
    sums,
    squares: sums.map((v) => v * v),
    histogram: stamp.histogram,
    kinds: stamp.kinds,
    ...rest,
    mostPrimitives: rest.primitives,
  };
}

export function addTallies(a: Tally, b: Tally, spots = 0): Tally {
  const cost = (key: "fragments" | "operations") =>
    a[key] === undefined || b[key] === undefined ? undefined : a[key] + b[key];
  const add = (key: "sums" | "squares" | "histogram") => a[key].map((value, i) => value + b[key][i]);
  return {
    stamps: a.stamps + b.stamps,
    sums: add("sums"),
    squares: add("squares"),
    histogram: add("histogram"),
    kinds: a.kinds.map((sums, i) => addSums(sums, b.kinds[i])),
    fragments: cost("fragments"),
    operations: cost("operations"),
    mostPrimitives: Math.max(a.mostPrimitives, b.mostPrimitives),
    spots: worstSpots([...(a.spots ?? []), ...(b.spots ?? [])], spots),
    primitives: a.primitives + b.primitives,
    worst: Math.abs(b.worst?.error ?? 0) > Math.abs(a.worst?.error ?? 0) ? b.worst : a.worst,
  };
}

export interface Fidelity extends Measures {
  /** The non-empty stamps behind these figures, and their pixels that are non-zero in either image. */
  readonly stamps: number;
  readonly pixels: number;
  /** 95% confidence intervals. Present for a sample of at least two stamps. */
  readonly intervals?: Readonly<Record<Averaged, Interval>>;
  /** Means over stamps. Fragments are absent where the method does not count them. */
  readonly fragments?: number;
  readonly primitives: number;
  /** Pixels in each of HISTOGRAM_BINS. */
  readonly histogram: readonly number[];
  /** The kinds that occur, with the pixels of all stamps pooled. `errorShare` is the kind's part of the summed error. */
  readonly kinds: readonly (Measures & {kind: PixelKind; pixels: number; errorShare: number})[];
  readonly worst?: WorstPixel;
}

/** A measure's confidence interval, which has no width if the measure is not an estimate of a mean. */
export function intervalOf(row: Pick<Fidelity, keyof Measures | "intervals">, key: Limited | "bias"): Interval {
  return row.intervals?.[key as Averaged] ?? [measureOf(row, key), measureOf(row, key)];
}

/** The figures of a tally. `fraction` is the part of the source that its stamps were drawn from: 1 if it has them all. */
export function fidelityOf(tally: Tally, fraction = 1): Fidelity {
  const {stamps, sums, squares, histogram, worst} = tally;
  const n = stamps || 1;
  const total = tally.kinds.reduce(addSums);
  const each = <T>(value: (i: number, key: Averaged) => T) =>
    Object.fromEntries(AVERAGED.map((key, i) => [key, value(i, key)])) as Record<Averaged, T>;
  const interval = (i: number, key: Averaged): Interval => {
    const [mean, half] = [sums[i] / n, halfInterval(stamps, sums[i], squares[i], fraction)];
    const [least, most] = [key === "bias" ? -Infinity : 0, key.endsWith("Share") ? 1 : Infinity];
    return [Math.max(least, mean - half), Math.min(most, mean + half)];
  };
  return {
    maxError: total.max,
    ...each((i) => sums[i] / n),
    stamps,
    pixels: total.pixels,
    intervals: fraction < 1 && stamps > 1 ? each(interval) : undefined,
    fragments: tally.fragments && tally.fragments / n,
    primitives: tally.primitives / n,
    histogram,
    kinds: tally.kinds
      .map((kind, i) => ({
        kind: PIXEL_KINDS[i],
        pixels: kind.pixels,
        ...measuresOf(kind),
        errorShare: kind.absolute / (total.absolute || 1),
      }))
      .filter(({pixels}) => pixels > 0),
    worst,
  };
}
