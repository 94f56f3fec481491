// The distinct coordinates of a cell's rectangles along each axis, and the rank of each: its place in their order.
// counted-ranks.ts finds them quickly for a layout on a grid, and hashed-ranks.ts for any rectangles.
import {Table} from "./records";

/**
 * Columns that a word of the bitmap holds. Its last bit stays clear, so that every run of bits ends within the word. Along
 * x a rank becomes a bit of the bitmap by skipping the last bit of each word.
 */
export const COLUMNS_PER_WORD = 63;
/** Distinct coordinates along one axis that a bitmap can take. */
export const MOST_DISTINCT = 8 * COLUMNS_PER_WORD;
/** Those, with room for the skipped bits and for the rectangle that goes over the limit. */
export const MOST_RANKS = 512;

/** Coordinates by rank, as they were last found. */
export const XS = changetype<Table<i32>>(memory.data(MOST_RANKS * 4, 16));
export const YS = changetype<Table<i32>>(memory.data(MOST_RANKS * 4, 16));

/** The size of the grid of ranks. */
@unmanaged
export class Grid {
  columns: i32;
  rows: i32;
}

export enum Ranking {
  Counted,
  Hashed,
  TooMany,
  /** Two coordinates were too close to tell apart. */
  TooClose,
}

/** Divided by 2¹⁶, this is 1 / 63 closely enough for 512 ranks. */
const WORDS_PER_RANK = 1041;

/** The bit for a rank along x. */
// @inline
export function skipping(rank: i32): i32 {
  if (COLUMNS_PER_WORD !== 63) ERROR("The factor is for 63 columns.");
  return rank + ((rank * WORDS_PER_RANK) >> 16);
}

/** The same for the ranks of a rectangle's four sides. */
// @inline
export function skippingAlongX(ranks: v128): v128 {
  return i32x4.add(ranks, i32x4.shr_u(i32x4.dot_i16x8_s(ranks, i32x4(WORDS_PER_RANK, 0, WORDS_PER_RANK, 0)), 16));
}
