// The union of rectangles that have few distinct coordinates, as those of a real layout do.
//
// The bitmap has a column for each rank along x and a row for each rank along y. It is stored as strips that are one
// 64-bit word wide, each from bottom to top. Bit b of word r in strip s stands for the box from XS[63 s + b] and YS[r]
// to the next coordinate on each axis.
import {counting} from "./backoff";
import {Cell} from "./cell";
import {countRanks} from "./counted-ranks";
import {spend, took} from "./debug";
import {addFloatShelves} from "./floats";
import {hashRanks, rankIn} from "./hashed-ranks";
import {addIntegerShelves} from "./integers";
import {COLUMNS_PER_WORD, Grid, MOST_RANKS, Ranking, XS, YS} from "./ranks";
import {Item, Table} from "./records";
import {Rect} from "./rect";
import {Route} from "./routes";
import {allocate, mark, release} from "./stack";
import {Shelf, tile} from "./tile";

/** The bits that a row of a strip has gained, or lost, against the row below. */
@unmanaged
class Change extends Item<Change> {
  bits: u64;
  row: i32;
  /** 1 if they were lost, and 0 if gained. */
  lost: i32;
}

/** Words that may be written for a rectangle, on average, before cutting the cell is the cheaper way. */
const WORDS_PER_RECT = 64;
/**
 * Counting ranks has a fixed cost, which hashing few rectangles does not reach. Many rectangles must repeat their
 * coordinates to fit the bitmap at all, and then hashing finds most at once.
 */
const FEWEST_TO_COUNT = 24;
const MOST_TO_COUNT = 512;

/** All zero between cells. */
const BITMAP = changetype<Table<u64>>(memory.data((MOST_RANKS / 64) * MOST_RANKS * 8 + 16, 16));

/** Adds the union to the tile. Returns false, having added nothing, if the rectangles are too varied or lie too deep. */
export function uniteInBitmap(cell: Cell): bool {
  const start = mark();
  const grid = allocate<Grid>();
  const ranked = allocate<Rect>(cell.rectCount);
  const ranking = rankSides(cell, ranked, grid);
  let done = false;
  if (ranking !== Ranking.TooMany) {
    const end = ranked.plus(cell.rectCount);
    const strips = (grid.columns + 63) >> 6;
    done = ranking === Ranking.Hashed ? paint(ranked, end, grid.rows, true) : paint(ranked, end, grid.rows, false);
    took(done ? Route.Bitmap : Route.TooMuchPaint);
    if (done) for (let strip = 0; strip < strips; strip++) addStrip(strip, grid.rows);
    BITMAP.clear(strips * grid.rows);
  } else took(Route.TooManyRanks);
  release(start);
  return done;
}

function rankSides(cell: Cell, ranked: Rect, grid: Grid): Ranking {
  if (cell.rectCount >= FEWEST_TO_COUNT && cell.rectCount <= MOST_TO_COUNT && counting.isDue()) {
    const ranking = countRanks(cell, ranked, grid);
    if (ranking === Ranking.TooMany) return ranking;
    counting.note(ranking === Ranking.Counted);
    took(ranking === Ranking.Counted ? Route.RanksCounted : Route.RanksTooClose);
    if (ranking === Ranking.Counted) return ranking;
  }
  return hashRanks(cell, ranked, grid);
}

// #region few
/**
 * Replacing each coordinate by its rank shrinks the rectangles to a small bitmap with no loss. There the union is an OR,
 * and its horizontal edges are where one row differs from the row below.
 */
// @inline
function paint(first: Rect, end: Rect, rows: i32, hashed: bool): bool {
  let budget = WORDS_PER_RECT * min(first.countTo(end), 1 << 24);
  for (let rect = first; rect < end; rect = rect.next) {
    const x0 = hashed ? rankIn(rect.x0) : rect.x0;
    const x1 = hashed ? rankIn(rect.x1) : rect.x1;
    const y0 = hashed ? rankIn(rect.y0) : rect.y0;
    const height = (hashed ? rankIn(rect.y1) : rect.y1) - y0;
    assert(x0 < x1 && height > 0, "ranks must keep the order of coordinates");
    let words = BITMAP.from((x0 >> 6) * rows + y0);
    // 2ᵇ − 2ᵃ has the bits from a up to b. A shift counts modulo 64.
    let firstBit = u64(1) << u64(x0);
    for (let strip = x0 >> 6; strip < x1 >> 6; strip++, words = words.from(rows), firstBit = 1) {
      budget -= paintRows(words, height, (u64(1) << COLUMNS_PER_WORD) - firstBit);
    }
    budget -= paintRows(words, height, (u64(1) << u64(x1)) - firstBit);
    if (budget < 0) return false;
  }
  return true;
}

// @inline
function paintRows(words: Table<u64>, height: i32, bits: u64): i32 {
  spend(1 + (height >> 2));
  const last = words.from(height - 1);
  for (const pair = i64x2.splat(bits); words.address < last.address; words = words.from(2)) {
    v128.store(words.address, v128.or(v128.load(words.address), pair));
  }
  last[0] = last[0] | bits;
  return height;
}
// #endregion

/** Adds a shelf for each run of bits that a row gains, and takes one away for each run that it loses. */
function addStrip(strip: i32, rows: i32): void {
  const words = BITMAP.from(strip * rows);
  assert(words[rows - 1] === 0, "nothing lies above the highest rank");
  const changes = allocate<Change>(2 * rows + 1);
  let end = noteChange(changes, words[0], 0, 0);
  // Each row from the second on is compared with the one below, 32 rows at a time. Most are the same.
  for (let first = 1; first < rows; first += 32) {
    const count = min(32, rows - first);
    let changed: u32 = 0;
    for (let i = 0; i < count; i += 2) {
      const pair = words.from(first + i - 1).address;
      changed |= u32(i64x2.bitmask(i64x2.eq(v128.load(pair), v128.load(pair, 8))) ^ 0b11) << i;
    }
    for (changed &= u32.MAX_VALUE >> (32 - count); changed !== 0; changed &= changed - 1) {
      const row = first + i32(ctz(changed));
      const here = words[row];
      const below = words[row - 1];
      end = noteChange(end, here & ~below, row, 0);
      end = noteChange(end, below & ~here, row, 1);
    }
  }

  const xs = XS.from(COLUMNS_PER_WORD * strip);
  // Each turn makes a change into the shelf of its lowest run, and sends the other runs to the back of the list. An inner
  // loop over its one or two runs would mostly be mispredicted. A word has at most 32.
  allocate<Change>(32 * changes.countTo(end));
  for (let change = changes; change < end; change = change.next) {
    // Adding the lowest set bit carries through its run: 0110 1110 + 0000 0010 = 0111 0000. The lowest bit of that sum
    // is where the run ends, and the AND of the two is the runs that remain.
    const bits = change.bits;
    const carried = bits + (bits & -bits);
    const row = change.row;
    const lost = change.lost;
    end = noteChange(end, bits & carried, row, lost);
    // A lost run is written from right to left.
    const ends = changetype<Table<i32>>(change);
    change.vector = v128.load32_splat(YS.from(row).address);
    ends[lost] = xs[i32(ctz(bits))];
    ends[lost ^ 1] = xs[i32(ctz(carried))];
  }
  const shelves = changetype<Shelf>(changes);
  spend((rows >> 1) + 2 * changes.countTo(end));
  if (tile.integers) addIntegerShelves(shelves, changetype<Shelf>(end));
  else addFloatShelves(shelves, changetype<Shelf>(end));
  release(shelves.address);
}

/** Appends a change unless it is empty, and returns the list's end. */
// @inline
function noteChange(end: Change, bits: u64, row: i32, lost: i32): Change {
  end.bits = bits;
  end.row = row;
  end.lost = lost;
  return end.nextIf(bits !== 0);
}
