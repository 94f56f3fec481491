// Ranks of any coordinates: a hash table finds the distinct ones, which are then counted by their steps, or else sorted.
import {Cell} from "./cell";
import {spend, took} from "./debug";
import {Grid, MOST_DISTINCT, MOST_RANKS, Ranking, skipping, XS, YS} from "./ranks";
import {Item, Table} from "./records";
import {Axis, Rect} from "./rect";
import {Route} from "./routes";
import {bucketSort} from "./sort";
import {clearSteps, countSteps, Place, placesOf, rankOf, STEPS, setBit, stepShift} from "./steps";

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
  /** Room for a `Place`. */
  step: i32;

  @inline get place(): Place {
    return changetype<Place>(this.address + offsetof<Distinct>("step"));
  }
}

/** Fewer distinct coordinates along an axis are quicker to sort than to count. */
const FEWEST_TO_COUNT = 48;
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
  spend(2 * cell.rectCount);
  hashSides(cell, changetype<Slots>(out));
  let xsEnd = DISTINCT_X;
  let ysEnd = DISTINCT_Y;
  const end = cell.rectsEnd;
  const toSlots = out.address - cell.rects.address;
  for (let rect = skipKnown(cell.rects, end, toSlots); rect < end; rect = skipKnown(rect.next, end, toSlots)) {
    const sides = changetype<Table<Slot>>(rect.address + toSlots);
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
  grid.columns = skipping(DISTINCT_X.countTo(xsEnd) - 1) + 1;
  grid.rows = DISTINCT_Y.countTo(ysEnd);
  assert(grid.columns <= MOST_RANKS && grid.rows <= MOST_RANKS, "the ranks must fit the bitmap");
  const counts = grid.columns + grid.rows >= 2 * FEWEST_TO_COUNT;
  if (!counts || !rankBySteps(cell, Axis.X, DISTINCT_X, xsEnd)) rankBySorting(Axis.X, DISTINCT_X, xsEnd);
  if (!counts || !rankBySteps(cell, Axis.Y, DISTINCT_Y, ysEnd)) rankBySorting(Axis.Y, DISTINCT_Y, ysEnd);
  if (counts) clearSteps();
  return Ranking.Hashed;
}

/** Multiplicative hashing of all four sides at once gives the slot at which each starts to probe. */
// @inline
function hashSides(cell: Cell, slots: Slots): void {
  const tables = i32x4(i32(X_SLOTS), i32(Y_SLOTS), i32(X_SLOTS), i32(Y_SLOTS));
  for (let rect = cell.rects, end = cell.rectsEnd; rect < end; rect = rect.next, slots = slots.next) {
    const hashes = i32x4.shr_u(i32x4.mul(rect.vector, i32x4.splat(0x2c1b3c6d)), 32 - HASH_BITS);
    slots.vector = i32x4.add(tables, i32x4.shl(hashes, 3));
  }
}

/** Most rectangles have no new coordinate, and find each in its first slot. Their `Slots` lie `toSlots` bytes on from them. */
// @inline
function skipKnown(rect: Rect, end: Rect, toSlots: usize): Rect {
  const signs = i32x4.splat(i32.MIN_VALUE);
  for (; rect < end; rect = rect.next) {
    const slots = changetype<Slots>(rect.address + toSlots);
    const low = v128.load32_lane(slots.y0.address, v128.load32_zero(slots.x0.address), 1);
    const keys = v128.load32_lane(slots.y1.address, v128.load32_lane(slots.x1.address, low, 2), 3);
    if (i32x4.bitmask(i32x4.eq(keys, v128.xor(rect.vector, signs))) !== 0b1111) break;
  }
  return rect;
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

/** Returns false, having given no rank, if two coordinates share a step. */
// @inline
function rankBySteps(cell: Cell, axis: Axis, first: Distinct, end: Distinct): bool {
  const low = cell.box.low(axis);
  const shift = stepShift(cell);
  for (let distinct = first; distinct < end; distinct = distinct.next) {
    const step = axis * STEPS + (((distinct.slot.key ^ i32.MIN_VALUE) - low) >>> shift);
    distinct.step = i32x4.extract_lane(placesOf(i32x4.splat(step)), 0);
    setBit(distinct.place);
  }
  if (countSteps(axis) < first.countTo(end)) return false;
  took(Route.DistinctCounted);
  for (let distinct = first; distinct < end; distinct = distinct.next)
    assign(axis, distinct.slot, rankOf(distinct.place));
  return true;
}

function rankBySorting(axis: Axis, first: Distinct, end: Distinct): void {
  bucketSort(first, end);
  for (let i = 0, count = first.countTo(end); i < count; i++) {
    assert(i === 0 || first.plus(i - 1).coordinate < first.plus(i).coordinate, "ranks must rise");
    assign(axis, first.plus(i).slot, i);
  }
}

/** Gives a slot its rank, and frees it. */
// @inline
function assign(axis: Axis, slot: Slot, rank: i32): void {
  const coordinates = axis === Axis.X ? XS : YS;
  coordinates[rank] = slot.key ^ i32.MIN_VALUE;
  slot.key = 0;
  slot.rank = axis === Axis.X ? skipping(rank) : rank;
}
