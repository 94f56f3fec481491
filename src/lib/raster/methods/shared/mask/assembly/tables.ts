// The masks of boxes and of sloped sides, read from the host's tables as ../model.ts reads them.
import {Item, Table} from "../../../../../geometry/kernel/assembly/records";
import {ALL_LIT} from "./band";

/** An axis-aligned edge lies at one of 0 to `STEPS` across a sub-pixel. So a coordinate in steps is `sub-pixel:6 bits`. */
export const STEP_BITS = 6;
export const STEPS = 1 << STEP_BITS;
const PLACES = STEPS + 1;

@unmanaged
class Tables {
  /** [left][right]: what lies between two vertical edges. Then [bottom][top], for two horizontal ones. */
  spans: Table<u64>;
  /** [quadrant][y][x]: the micropixels that equalization flips at a corner. Its address is 0 if there are none. */
  flips: Table<u64>;
  /** [angle][distance]: what lies left of a sloped side. */
  slopes: Table<u64>;
  /** Entries in a row of `slopes`. */
  distances: i32;
}

const tables = changetype<Tables>(memory.data(offsetof<Tables>(), 16));

export function setEdges(spans: usize, flips: usize): void {
  tables.spans = changetype<Table<u64>>(spans);
  tables.flips = changetype<Table<u64>>(flips);
}

export function setSlopes(slopes: usize, distances: i32): void {
  tables.slopes = changetype<Table<u64>>(slopes);
  tables.distances = distances;
}

// @inline
export function across(left: i32, right: i32): u64 {
  assert(left >= 0 && left <= right && right <= STEPS, "vertical edges must lie in their sub-pixel, in order");
  return tables.spans[left * PLACES + right];
}

// @inline
function up(bottom: i32, top: i32): u64 {
  assert(bottom >= 0 && bottom <= top && top <= STEPS, "horizontal edges must lie in their sub-pixel, in order");
  return tables.spans[(PLACES + bottom) * PLACES + top];
}

/** The mask of a box whose edges lie at these steps of a sub-pixel. */
// @inline
export function boxMask(left: i32, bottom: i32, right: i32, top: i32): u64 {
  const mask = across(left, right) & up(bottom, top);
  return tables.flips.address ? mask ^ cornerFlips(left, bottom, right, top) : mask;
}

/** Only a box with at most one vertical and one horizontal edge inside the sub-pixel is a corner. */
function cornerFlips(left: i32, bottom: i32, right: i32, top: i32): u64 {
  if ((left > 0 && right < STEPS) || (bottom > 0 && top < STEPS)) return 0;
  const quadrant = i32(left > 0) + 2 * i32(bottom > 0);
  return tables.flips[(quadrant * PLACES + (bottom ? bottom : top)) * PLACES + (left ? left : right)];
}

/**
 * A sloped side, as writeBoxes in ../boxes.ts leaves it. All four are whole numbers. The centre of sub-pixel (x, y) lies
 * to the right of it by the distance nx × x + ny × y + offset.
 */
@unmanaged
export class Side extends Item<Side> {
  nx: f64;
  ny: f64;
  offset: f64;
  /** Its row of the slope table. */
  angle: f64;

  /** The distance from a sub-pixel's centre to its farthest corner. From there on, the side misses the sub-pixel. */
  @inline get reach(): i32 {
    return i32(i64(this.nx) + abs(i64(this.ny))) >> 1;
  }

  @inline get masks(): Table<u64> {
    return tables.slopes.from(i32(this.angle) * tables.distances);
  }
}

/**
 * What lies to the left of a side. The columns of its `masks` divide the distances from −reach to reach evenly. Both
 * terms of that fraction drop 8 bits, so that the product fits 32.
 */
// @inline
export function leftOf(masks: Table<u64>, distance: i64, reach: i32): u64 {
  if (distance <= -reach) return ALL_LIT;
  if (distance >= reach) return 0;
  const column = i32((u32((i32(distance) + reach) >> 8) * u32(tables.distances)) / u32((reach >> 7) + 1));
  assert(column >= 0 && column < tables.distances, "a distance within reach must have a column");
  return masks[column];
}
