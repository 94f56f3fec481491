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
const WORDS_AT = memory.data(2 * WORDS * 16, 16);
const ALL_WORDS = changetype<Word>(WORDS_AT);

/** Where a step's bit lies. Four of these are worked out at once, which leaves little to do for each. */
@unmanaged
export class Place extends Item<Place> {
  /** Its byte, counted from the first word's. */
  byte: u16;
  /** How far its word must be shifted to drop the bits above it. */
  above: u8;
  /** The byte with only that bit. */
  bit: u8;
}

/** Turns four steps into a `Place` each. */
// @inline
export function placesOf(steps: v128): v128 {
  const seven = i32x4.splat(7);
  const byte = v128.or(i32x4.shl(i32x4.shr_u(steps, 6), 4), v128.and(i32x4.shr_u(steps, 3), seven));
  const above = i32x4.shl(v128.andnot(i32x4.splat(63), steps), 16);
  const bits = i8x16.swizzle(i8x16(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0), v128.and(steps, seven));
  return v128.or(v128.or(byte, above), i32x4.shl(bits, 24));
}

/** Turns a fixed-point length in a cell into steps. */
// @inline
export function stepShift(cell: Cell): i32 {
  return max(0, 32 - clz(max(cell.x1 - cell.x0, cell.y1 - cell.y0) - 1) - STEP_BITS);
}

// @inline
export function setBit(place: Place): void {
  store<u8>(place.byte, load<u8>(place.byte, WORDS_AT) | place.bit, WORDS_AT);
}

/** Counts the bits of an axis, after which `rankOf` holds for it. */
export function countSteps(axis: Axis): i32 {
  spend(WORDS >> 1);
  let count = 0;
  let word = ALL_WORDS.plus(axis * WORDS);
  for (const last = word.plus(WORDS - 1); word < last; word = word.plus(4)) {
    count = countWord(word.plus(3), countWord(word.plus(2), countWord(word.next, countWord(word, count))));
  }
  return countWord(word, count);
}

// @inline
function countWord(word: Word, before: i32): i32 {
  word.before = before;
  return before + i32(popcnt(word.bits));
}

// @inline
export function rankOf(place: Place): i32 {
  const word = usize(place.byte) & ~7;
  const before = load<i32>(word, WORDS_AT + offsetof<Word>("before"));
  return before + i32(popcnt(load<u64>(word, WORDS_AT) << u64(place.above))) - 1;
}

// @inline
export function clearSteps(): void {
  memory.fill(ALL_WORDS.address, 0, ALL_WORDS.plus(2 * WORDS).address - ALL_WORDS.address);
}
