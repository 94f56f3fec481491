// Ranks of any coordinates: a hash table finds the distinct ones, which are then sorted.
import {Cell} from "./cell";
import {spend} from "./debug";
import {COLUMNS_PER_WORD, Grid, MOST_DISTINCT, MOST_RANKS, Ranking, XS, YS} from "./ranks";
import {Item, Table} from "./records";
import {areEqual, Rect} from "./rect";
import {bucketSort} from "./sort";

/** An entry of a hash table from coordinates to ranks, with linear probing. */
@unmanaged
class Slot extends Item<Slot> {
  /** The coordinate with its sign bit flipped, which is never 0 for one in a block. 0 marks a free slot. */
  key: i32;
  rank: i32;
}

/** Where to find the ranks of a rectangle's four sides. */
@unmanaged
class Slots extends Item<Slots> {
  x0: Slot;
  y0: Slot;
  x1: Slot;
  y1: Slot;
}

@unmanaged
class Distinct extends Item<Distinct> {
  coordinate: f64;
  slot: Slot;
}

const HASH_BITS = 12;
/** There is room to probe past the end, so probing never wraps around. All slots are free between cells. */
const SLOTS = (1 << HASH_BITS) + MOST_RANKS;
const X_SLOTS = memory.data(SLOTS * 8, 16);
const Y_SLOTS = memory.data(SLOTS * 8, 16);
const DISTINCT_X = changetype<Distinct>(memory.data(MOST_RANKS * 16, 16));
const DISTINCT_Y = changetype<Distinct>(memory.data(MOST_RANKS * 16, 16));

/** The rank of a side that `hashRanks` has written. */
// @inline
export function rankIn(slot: i32): i32 {
  return changetype<Slot>(slot).rank;
}

/** Writes to `out`, for each side of each rectangle, the slot that has its rank. Fills `grid`, `XS` and `YS`. */
export function hashRanks(cell: Cell, out: Rect, grid: Grid): Ranking {
  let slots = changetype<Slots>(out);
  const tables = i32x4(i32(X_SLOTS), i32(Y_SLOTS), i32(X_SLOTS), i32(Y_SLOTS));
  let xsEnd = DISTINCT_X;
  let ysEnd = DISTINCT_Y;
  for (let rect = cell.rects, end = cell.rectsEnd; rect < end; rect = rect.next, slots = slots.next) {
    spend(2);
    // Multiplicative hashing of all four sides at once gives the slot at which each starts to probe.
    const hashes = i32x4.shr_u(i32x4.mul(rect.vector, i32x4.splat(0x2c1b3c6d)), 32 - HASH_BITS);
    slots.vector = i32x4.add(tables, i32x4.shl(hashes, 3));
    // Most rectangles have no new coordinate, and find each in its first slot.
    const found = i32x4(slots.x0.key, slots.y0.key, slots.x1.key, slots.y1.key);
    if (areEqual(found, v128.xor(rect.vector, i32x4.splat(i32.MIN_VALUE)))) continue;
    const sides = changetype<Table<Slot>>(slots);
    xsEnd = findSlot(rect.x0, sides, 0, xsEnd);
    ysEnd = findSlot(rect.y0, sides, 1, ysEnd);
    xsEnd = findSlot(rect.x1, sides, 2, xsEnd);
    ysEnd = findSlot(rect.y1, sides, 3, ysEnd);
    if (xsEnd > DISTINCT_X.plus(MOST_DISTINCT) || ysEnd > DISTINCT_Y.plus(MOST_DISTINCT)) {
      for (let x = DISTINCT_X; x < xsEnd; x = x.next) x.slot.key = 0;
      for (let y = DISTINCT_Y; y < ysEnd; y = y.next) y.slot.key = 0;
      return Ranking.TooMany;
    }
  }
  grid.columns = assignRanks(DISTINCT_X, xsEnd, XS, true);
  grid.rows = assignRanks(DISTINCT_Y, ysEnd, YS, false);
  return Ranking.Hashed;
}

/**
 * Moves `sides[side]` on until it is the coordinate's slot. A new coordinate takes a free slot, and is appended to the
 * list of distinct ones. Returns the end of that list.
 */
// @inline
function findSlot(coordinate: i32, sides: Table<Slot>, side: i32, end: Distinct): Distinct {
  const key = coordinate ^ i32.MIN_VALUE;
  let slot = sides[side];
  while (slot.key !== key) {
    if (slot.key === 0) {
      slot.key = key;
      end.coordinate = coordinate;
      end.slot = slot;
      return end.next;
    }
    slot = slot.next;
    sides[side] = slot;
  }
  return end;
}

/** Sorts an axis's coordinates, gives each slot its rank, and frees the slot. Returns the number of ranks. */
function assignRanks(first: Distinct, end: Distinct, coordinates: Table<i32>, skipLastBits: bool): i32 {
  bucketSort(first, end);
  let rank = 0;
  for (let distinct = first; distinct < end; distinct = distinct.next, rank++) {
    assert(distinct === first || distinct.previous.coordinate < distinct.coordinate, "ranks must rise");
    const coordinate = i32(distinct.coordinate);
    if (skipLastBits && (rank & 63) === COLUMNS_PER_WORD) coordinates[rank++] = coordinate;
    coordinates[rank] = coordinate;
    const slot = distinct.slot;
    slot.key = 0;
    slot.rank = rank;
  }
  assert(rank <= MOST_RANKS, "the ranks must fit the bitmap");
  return rank;
}
