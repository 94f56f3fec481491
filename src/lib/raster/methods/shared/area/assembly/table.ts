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
  setRow(VERTICAL, 0);
  setRow(HORIZONTAL, QUARTER_TURN);
}

/** Where the table is read for one angle: the row at or below it, or the nearest, and the share of the way to the next. */
@unmanaged
export class TableRow {
  values: Table<f32>;
  share: f64;
}

// @inline
export function setRow(row: TableRow, angle: i32): void {
  const scaled = u32(angle * (table.angles - 1));
  const below = min(i32(scaled / u32(QUARTER_TURN)), table.angles - 2);
  row.values = table.values.from(
    (table.bilinear ? below : (scaled + QUARTER_TURN / 2) / u32(QUARTER_TURN)) * table.distances,
  );
  row.share = f64(scaled) / QUARTER_TURN - below;
}

/** For the primitive in hand, and for axis-aligned edges. */
export const LEFT_ROW = changetype<TableRow>(memory.data(offsetof<TableRow>(), 16));
export const RIGHT_ROW = changetype<TableRow>(memory.data(offsetof<TableRow>(), 16));
export const VERTICAL = changetype<TableRow>(memory.data(offsetof<TableRow>(), 16));
export const HORIZONTAL = changetype<TableRow>(memory.data(offsetof<TableRow>(), 16));

/** The share of a sub-pixel that lies outside a line, when its centre lies a distance inside. */
// @inline
export function shareOutside(row: TableRow, distance: i32): f64 {
  const distances = table.distances;
  const steps = min(max(((distance + STEP / 2) >> ctz(STEP)) + SPAN / 2, 0), SPAN);
  const scaled = u32(steps * (distances - 1));
  if (!table.bilinear) return 1 - f64(row.values[(scaled + SPAN / 2) / u32(SPAN)]);
  const column = min(i32(scaled / u32(SPAN)), distances - 2);
  const low = f64x2.promote_low_f32x4(v128.load64_zero(row.values.from(column).address));
  const high = f64x2.promote_low_f32x4(v128.load64_zero(row.values.from(column + distances).address));
  // The lanes are the two rows.
  const before = i64x2.shuffle(low, high, 0, 2);
  const across = f64x2.sub(
    f64x2.div(f64x2.convert_low_i32x4_s(i32x4.splat(scaled)), f64x2.splat(SPAN)),
    f64x2.convert_low_i32x4_s(i32x4.splat(column)),
  );
  const both = f64x2.add(before, f64x2.mul(f64x2.sub(i64x2.shuffle(low, high, 1, 3), before), across));
  const lower = f64x2.extract_lane(both, 0);
  return 1 - (lower + (f64x2.extract_lane(both, 1) - lower) * row.share);
}
