// A small model of the chip's budget. It is not a simulation of the circuit, which the paper does not give.
import {type Arithmetic, arithmetic, FLOAT64, UNITS, type Unit} from "./arithmetic.js";
import {axesOf, extentOf, spreadOf} from "./ellipse.js";
import {axesBits} from "./formats.js";
import {DEFAULTS, light, perspective, transform} from "./project.js";
import {orbit} from "./view.js";

export type Counts = Record<Unit, number>;

/** From Heinzle and others, "A Transform, Lighting and Setup ASIC for Surface Splatting", sections III and IV. */
export const PUBLISHED = {
  hertz: 147e6,
  splatsPerSecond: 2.941e6,
  watts: 0.3,
  /** One unit for each operation, and then what was built. */
  unshared: {adders: 106, multipliers: 137, inverses: 12, inverseRoots: 4} satisfies Counts,
  shared: {adders: 46, multipliers: 70, inverses: 5, inverseRoots: 2} satisfies Counts,
  longestBurst: 512,
  input: {words: 512, bits: 32},
  output: {words: 2 * 512, bits: 36},
} as const;

/** The paper gives the clock and the throughput. This is their ratio. */
export const CYCLES = Math.round(PUBLISHED.hertz / PUBLISHED.splatsPerSecond);

/** The paper does not give its records. In: nine floats and a packed colour. Out: centre, depth, box and colour. */
export const ASSUMED = {inputWords: 10, outputBitsBesideEllipse: 3 * 32 + 4 * 12 + 24} as const;

export function outputWords(ellipseBits = axesBits()): number {
  return Math.ceil((ASSUMED.outputBitsBesideEllipse + ellipseBits) / PUBLISHED.output.bits);
}

/** The operations that our own pipeline spends on a visible splat, counted by running each stage. */
export function countOperations(): ({stage: string} & Counts)[] {
  const view = orbit({width: 64, height: 64, yaw: 20, pitch: 30});
  const splat = {centre: [0.1, 0.2, 0.3], u: [0.1, 0, 0], v: [0, 0.2, 0], colour: [1, 1, 1]};
  const spread = spreadOf([3, 1], [1, 2], DEFAULTS.filter, FLOAT64);
  const stages: Record<string, (units: Arithmetic) => unknown> = {
    "Object to world": (units) => transform(splat, view.world, units),
    "Lighting and culling": (units) => light(splat, view, true, units),
    "World to screen": (units) => perspective(transform(splat, view.screen, units), units),
    "Conic and prefilter": (units) => spreadOf(splat.u, splat.v, DEFAULTS.filter, units),
    "Bounding box": (units) => extentOf(spread, units).map((half) => [units.sub(0, half), units.add(0, half)]),
    "Axes and slope": (units) => axesOf(spread, units),
  };
  return Object.entries(stages).map(([stage, run]) => {
    const counts = Object.fromEntries(UNITS.map((unit) => [unit, 0])) as Counts;
    run(
      arithmetic((value, unit) => {
        counts[unit]++;
        return value;
      }),
    );
    return {stage, ...counts};
  });
}

/** The share of its cycles in which a built unit starts an operation, if it could start one in each. */
export function utilization(unit: Unit): number {
  return PUBLISHED.unshared[unit] / (PUBLISHED.shared[unit] * CYCLES);
}

export interface Link {
  /** Words in a burst, which move at one a cycle. */
  readonly burst: number;
  /** Cycles of handshake. It starts once the last burst has ended and the buffer is ready for a whole new one. */
  readonly wait: number;
}

// #region link
/** Cycles a splat, for a core that takes `cycles` and moves `words` of each splat through a buffer. */
export function linkCycles({burst, wait}: Link, buffer: number, words: number, cycles: number): number {
  const perWord = cycles / words;
  // During the handshake the core lives on the rest of the buffer, and then stalls.
  const stall = Math.max(0, wait - (buffer - burst) * perWord);
  const cyclesPerBurst = Math.max(burst * perWord + stall, wait + burst);
  return (cyclesPerBurst * words) / burst;
}
// #endregion

/** Splats a second when none is culled: the slower of the two links sets the pace. */
export function throughput(link: Link, cycles = CYCLES): number {
  const input = linkCycles(link, PUBLISHED.input.words, ASSUMED.inputWords, cycles);
  return PUBLISHED.hertz / Math.max(input, linkCycles(link, PUBLISHED.output.words, outputWords(), cycles));
}
