// Ranks without sorting. Each axis of the cell is divided into fine steps, with a bit for each step in which a coordinate
// lies. A coordinate's rank is then the number of bits before its own. That is right unless two coordinates share a step,
// which they cannot on a layout's grid that is coarser than the steps.
import {Cell} from "./cell";
import {spend} from "./debug";
import {Item} from "./records";
import {Axis} from "./rect";

/** In a whole tile, a step is 1/128 pixel. */
const STEP_BITS = 14;
/** The cell's far side takes one step more. */
const WORDS = (1 << (STEP_BITS - 6)) + 1;
/** The steps along y follow this many along x. */
export const STEPS = 64 * WORDS;

/** 64 steps. */
@unmanaged
class Word extends Item<Word> {
  bits: u64;
  /** The number of bits in the words before. */
  before: i32;
}

/** All bits are clear between cells. */
const ALL_WORDS = changetype<Word>(memory.data(2 * WORDS * 16, 16));

/** Turns a fixed-point length in a cell into steps. */
// @inline
export function stepShift(cell: Cell): i32 {
  return max(0, 32 - clz(max(cell.x1 - cell.x0, cell.y1 - cell.y0) - 1) - STEP_BITS);
}

// @inline
export function setBit(step: i32): void {
  const word = ALL_WORDS.plus(step >> 6);
  word.bits |= u64(1) << u64(step);
}

/** Counts the bits of an axis, after which `rankOf` holds for it. */
export function countSteps(axis: Axis): i32 {
  spend(WORDS >> 1);
  let count = 0;
  for (let word = ALL_WORDS.plus(axis * WORDS), end = word.plus(WORDS); word < end; word = word.next) {
    word.before = count;
    count += i32(popcnt(word.bits));
  }
  return count;
}

// @inline
export function rankOf(step: i32): i32 {
  const word = ALL_WORDS.plus(step >> 6);
  // The shift drops the bits above the step's own.
  return word.before + i32(popcnt(word.bits << u64(~step))) - 1;
}

// @inline
export function clearSteps(): void {
  memory.fill(ALL_WORDS.address, 0, ALL_WORDS.plus(2 * WORDS).address - ALL_WORDS.address);
}
