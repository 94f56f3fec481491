import {seededRandom} from "../../base/random.js";
import {compare} from "../../fidelity/compare.js";
import {BITS, type Block, comparePasses, disagreement, flip, PASS_OFFSETS, renderPass, TWICE} from "./soft-errors.js";

/** The room left above the largest disagreement that sound passes were seen to have. */
export const MARGIN = 1.25;

const passesOf = (block: Block) => PASS_OFFSETS.map((offset) => renderPass(block, offset));

/** A tolerance for comparing passes, from blocks with no fault. */
export function calibrate(blocks: readonly Block[]): number {
  return MARGIN * Math.max(...blocks.map((block) => disagreement(passesOf(block))));
}

/** Shares of the flips of one bit. */
export interface Detection {
  readonly bit: number;
  /** Those that give some pixel a major error, against the sound rendering. */
  readonly harmful: number;
  /** Those that each check catches. */
  readonly twice: number;
  readonly passes: number;
  /** Those that are harmful, and that comparing passes lets through. */
  readonly missed: number;
}

/** Flips each bit of one random coordinate of each block, in the first rendering. */
export function sweepBits(blocks: readonly Block[], tolerance: number): {rows: Detection[]; falseAlarms: number} {
  const random = seededRandom(1);
  const check = comparePasses(tolerance);
  const trials = blocks.map((block) => ({
    block,
    index: Math.floor(random() * block.numbers.length),
    sound: passesOf(block),
  }));
  const rows = Array.from({length: BITS}, (_, bit) => {
    const outcomes = trials.map(({block, index, sound}) => {
      const struck = renderPass(flip(block, {index, bit}));
      const harmful = compare(struck, sound[0]).majorShare > 0;
      const passes = !check.agree(sound.with(0, struck));
      return {harmful, twice: !TWICE.agree([struck, sound[0]]), passes, missed: harmful && !passes};
    });
    const share = (key: keyof (typeof outcomes)[0]): number => outcomes.filter((o) => o[key]).length / trials.length;
    return {bit, harmful: share("harmful"), twice: share("twice"), passes: share("passes"), missed: share("missed")};
  });
  return {rows, falseAlarms: trials.filter(({sound}) => !check.agree(sound)).length};
}
