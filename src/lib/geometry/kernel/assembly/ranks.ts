// The distinct coordinates of a cell's rectangles along each axis, and the rank of each: its place in their order.
// counted-ranks.ts finds them quickly for a layout on a grid, and hashed-ranks.ts for any rectangles.
import {Table} from "./records";

/**
 * Columns that a word of the bitmap holds. Its last bit stays clear, so that every run of bits ends within the word. Along
 * x a rank is a bit of the bitmap, so the last rank of each word is skipped: it repeats the coordinate that starts the next.
 */
export const COLUMNS_PER_WORD = 63;
/** Distinct coordinates along one axis that a bitmap can take. */
export const MOST_DISTINCT = 8 * COLUMNS_PER_WORD;
/** Those, with room for the skipped ranks and for the rectangle that goes over the limit. */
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

/** A rank along x, once the last of each word is skipped. 1041 / 2¹⁶ is 1 / 63 closely enough for 512 ranks. */
// @inline
export function skipping(rank: i32): i32 {
  if (COLUMNS_PER_WORD !== 63) ERROR("The factor is for 63 columns.");
  return rank + ((rank * 1041) >> 16);
}

// @inline
export function fillSkipped(columns: i32): void {
  for (let rank = COLUMNS_PER_WORD; rank < columns; rank += 64) XS[rank] = XS[rank + 1];
}
