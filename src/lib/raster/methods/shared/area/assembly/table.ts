// Reads the coverage table, as `lookUp` in ../table.ts does.
import {Table} from "../../../../../geometry/kernel/assembly/records";
import {NORMAL, QUARTER_TURN} from "./trap";

/** Distances are looked up in steps of 2⁻¹⁵ sub-pixel, and this many span the table: a sub-pixel's diagonal. */
const SPAN = 46342;
const STEP = NORMAL >> 15;
/** No line farther from a sub-pixel's centre than this can touch it. */
export const TABLE_RANGE = (SPAN / 2) * STEP;

@unmanaged
class CoverageTable {
  values: Table<f32>;
  angles: i32;
  distances: i32;
  bilinear: bool;
}

const table = changetype<CoverageTable>(memory.data(offsetof<CoverageTable>(), 16));

export function setTable(values: usize, angles: i32, distances: i32, bilinear: bool): void {
  table.values = changetype<Table<f32>>(values);
  table.angles = angles;
  table.distances = distances;
  table.bilinear = bilinear;
}

/** The share of a sub-pixel that lies outside a line, when its centre lies a distance inside. */
// @inline
export function shareOutside(angle: i32, distance: i32): f64 {
  const values = table.values;
  const distances = table.distances;
  const steps = min(max(((distance + STEP / 2) >> ctz(STEP)) + SPAN / 2, 0), SPAN);
  const scaledRow = u32(angle * (table.angles - 1));
  const scaledColumn = u32(steps * (distances - 1));
  if (!table.bilinear) {
    const row = (scaledRow + QUARTER_TURN / 2) / u32(QUARTER_TURN);
    return 1 - f64(values[row * distances + (scaledColumn + SPAN / 2) / u32(SPAN)]);
  }
  const row = min(i32(scaledRow / u32(QUARTER_TURN)), table.angles - 2);
  const column = min(i32(scaledColumn / u32(SPAN)), distances - 2);
  const across = f64(scaledColumn) / SPAN - column;
  const low = between(values.from(row * distances + column), across);
  const high = between(values.from((row + 1) * distances + column), across);
  return 1 - (low + (high - low) * (f64(scaledRow) / QUARTER_TURN - row));
}

// @inline
function between(pair: Table<f32>, share: f64): f64 {
  return f64(pair[0]) + (f64(pair[1]) - f64(pair[0])) * share;
}
