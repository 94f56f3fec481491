// Ranks with neither hashing nor sorting. Each axis of the cell is divided into fine steps, with a bit for each step in
// which a coordinate lies. A coordinate's rank is then the number of bits before its own. That is right unless two
// coordinates share a step, which they cannot on a layout's grid that is coarser than the steps.
import {Cell} from "./cell";
import {spend} from "./debug";
import {COLUMNS_PER_WORD, Grid, MOST_DISTINCT, Ranking, XS, YS} from "./ranks";
import {Item, Table} from "./records";
import {lowCorner, Rect} from "./rect";

/** In a whole tile, a step is 1/128 pixel. */
const STEP_BITS = 14;
/** The cell's far side takes one step more. */
const WORDS = (1 << (STEP_BITS - 6)) + 1;

/** 64 steps. */
@unmanaged
class Word extends Item<Word> {
  bits: u64;
  /** The number of bits in the words before. */
  before: i32;
}

/** Those of x, and then those of y. All bits are clear between cells. */
const ALL_WORDS = changetype<Word>(memory.data(2 * WORDS * 16, 16));

/** Writes the ranks of each rectangle's sides to `ranked`, and fills `grid`, `XS` and `YS`. */
export function countRanks(cell: Cell, ranked: Rect, grid: Grid): Ranking {
  spend(3 * cell.rectCount + WORDS);
  const corner = lowCorner(cell.vector);
  const shift = max(0, 32 - clz(max(cell.x1 - cell.x0, cell.y1 - cell.y0) - 1) - STEP_BITS);
  const firstSteps = i32x4(0, 64 * WORDS, 0, 64 * WORDS);
  const end = cell.rectsEnd;
  for (let rect = cell.rects, steps = ranked; rect < end; rect = rect.next, steps = steps.next) {
    steps.vector = i32x4.add(i32x4.shr_u(i32x4.sub(rect.vector, corner), shift), firstSteps);
    setBit(steps.x0);
    setBit(steps.y0);
    setBit(steps.x1);
    setBit(steps.y1);
  }
  const xs = countBits(ALL_WORDS);
  grid.rows = countBits(ALL_WORDS.plus(WORDS));
  grid.columns = skipping(xs - 1) + 1;
  const fits = max(xs, grid.rows) <= MOST_DISTINCT;
  const apart = fits && writeRanks(cell, ranked, grid);
  memory.fill(ALL_WORDS.address, 0, ALL_WORDS.plus(2 * WORDS).address - ALL_WORDS.address);
  return apart ? Ranking.Counted : fits ? Ranking.TooClose : Ranking.TooMany;
}

// @inline
function setBit(step: i32): void {
  const word = ALL_WORDS.plus(step >> 6);
  word.bits |= u64(1) << u64(step);
}

function countBits(first: Word): i32 {
  let count = 0;
  for (let word = first, end = first.plus(WORDS); word < end; word = word.next) {
    word.before = count;
    count += i32(popcnt(word.bits));
  }
  return count;
}

// @inline
function rankOf(step: i32): i32 {
  const word = ALL_WORDS.plus(step >> 6);
  // The shift drops the bits above the step's own.
  return word.before + i32(popcnt(word.bits << u64(~step))) - 1;
}

/** A rank along x, once the last of each word is skipped. 1041 / 2¹⁶ is 1 / 63 closely enough for 512 ranks. */
// @inline
function skipping(rank: i32): i32 {
  if (COLUMNS_PER_WORD !== 63) ERROR("The factor is for 63 columns.");
  return rank + ((rank * 1041) >> 16);
}

// @inline
function noted(coordinates: Table<i32>, rank: i32, coordinate: i32): i32 {
  coordinates[rank] = coordinate;
  return rank;
}

/** Turns steps into ranks. Returns false if different coordinates got the same one. */
function writeRanks(cell: Cell, ranked: Rect, grid: Grid): bool {
  const end = cell.rectsEnd;
  for (let rect = cell.rects, ranks = ranked; rect < end; rect = rect.next, ranks = ranks.next) {
    ranks.x0 = noted(XS, skipping(rankOf(ranks.x0)), rect.x0);
    ranks.y0 = noted(YS, rankOf(ranks.y0), rect.y0);
    ranks.x1 = noted(XS, skipping(rankOf(ranks.x1)), rect.x1);
    ranks.y1 = noted(YS, rankOf(ranks.y1), rect.y1);
  }
  for (let rank = COLUMNS_PER_WORD; rank < grid.columns; rank += 64) XS[rank] = XS[rank + 1];
  for (let rect = cell.rects, ranks = ranked; rect < end; rect = rect.next, ranks = ranks.next) {
    const across = (XS[ranks.x0] ^ rect.x0) | (XS[ranks.x1] ^ rect.x1);
    if ((across | (YS[ranks.y0] ^ rect.y0) | (YS[ranks.y1] ^ rect.y1)) !== 0) return false;
  }
  return true;
}
