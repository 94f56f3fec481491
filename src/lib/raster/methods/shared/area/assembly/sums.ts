// The sum of the shades in each pixel of a stamp. Like the exact kernel's accumulator it holds their second difference,
// so that a run or a box of equal shade costs the same at any size. A running sum along both axes gives the pixels.
//
// It holds one band of rows at a time, so that it stays in the cache. Positions have y up, and must lie in the band or on its border.
import {LEVELS} from "../../../../../base/levels";
import {ROUNDER} from "../../../../../geometry/kernel/assembly/fixed";
import {Item, Table} from "../../../../../geometry/kernel/assembly/records";
import {STEP, toFloats, toLevels} from "../../../../../geometry/kernel/assembly/rounding";
import {allocateTable} from "../../../../../geometry/kernel/assembly/stack";

@unmanaged
export class Mark extends Item<Mark> {
  value: f64;

  /** Adds to this mark and to the one on its right. */
  @inline addPair(amounts: v128): void {
    this.vector = f64x2.add(this.vector, amounts);
  }
}

@unmanaged
class Sums {
  /** In pixels. */
  width: i32;
  height: i32;
  /** A pixel's side has 2 to the `shift` sub-pixels, each `subpixel` long. */
  shift: i32;
  subpixel: f64;
  /** The band's rows are from `start` up to `end`. */
  start: i32;
  end: i32;
  /** All zero between bands. */
  marks: Mark;
  /** The running sums up each column, and room for a row of pixels. */
  columns: Table<v128>;
  line: Table<v128>;
  /** Rows are padded for marks on the border, and so that those of a column do not compete for one place in the cache. */
  stride: i32;
}

export const sums = changetype<Sums>(memory.data(offsetof<Sums>(), 16));

/** A band has from one to two times as many. */
const BAND_MARKS = 20_000;

/** A band has 2 to the result rows, and at least 8. */
export function newSums(width: i32, height: i32, shift: i32): i32 {
  sums.width = width;
  sums.height = height;
  sums.shift = shift;
  sums.subpixel = 1 / f64(1 << shift);
  sums.stride = ((width + 7) & ~7) + 8;
  const rowBits = max(32 - clz(BAND_MARKS / sums.stride), 3);
  const count = sums.stride * (min(1 << rowBits, height) + 2);
  const marks = allocateTable<f64>(count);
  marks.clear(count);
  sums.marks = changetype<Mark>(marks);
  sums.columns = allocateTable<v128>(sums.stride >> 1);
  sums.line = allocateTable<v128>(sums.stride >> 2);
  return rowBits;
}

/** To a multiple of 2⁻⁴⁸. Sums of such shades have no rounding error. */
// @inline
export function roundShade(shade: f64): f64 {
  const rounder = ROUNDER / f64(u64(1) << 48);
  return shade + rounder - rounder;
}

// @inline
function markAt(column: i32, row: i32): Mark {
  assert(u32(column) <= u32(sums.width) && row >= sums.start && row <= sums.end, "a mark must lie in the band");
  return sums.marks.plus((row - sums.start) * sums.stride + column);
}

/** Adds a shade to all that is above a point and to its right. The point lies `right` and `above` a pixel's corner. */
// @inline
export function addCorner(column: i32, row: i32, right: f64, above: f64, shade: f64): void {
  const mark = markAt(column, row);
  const across = f64x2.mul(f64x2(1 - right, right), f64x2.splat(shade));
  mark.addPair(f64x2.mul(across, f64x2.splat(1 - above)));
  mark.plus(sums.stride).addPair(f64x2.mul(across, f64x2.splat(above)));
}

/** How far into its pixel a sub-pixel starts. */
// @inline
function shareBefore(position: i32): f64 {
  return f64(position & ((1 << sums.shift) - 1)) * sums.subpixel;
}

/** Adds a shade to sub-pixel (x, y), and to all above it and to its right. It may lie below or above the band. */
// @inline
export function addQuadrant(x: i32, anyY: i32, shade: f64): void {
  const shift = sums.shift;
  const y = min(max(anyY, sums.start << shift), sums.end << shift);
  if (shift !== 0) addCorner(x >> shift, y >> shift, shareBefore(x), shareBefore(y), shade);
  else {
    const mark = markAt(x, y);
    mark.value += shade;
  }
}

// @inline
export function rowOfMarks(row: i32): Mark {
  return markAt(0, row);
}

/** Adds a shade to sub-pixel x in a row of pixels, and to all on its right. `shift` is that of `sums`. */
// @inline
export function addStep(row: Mark, x: i32, shift: i32, shade: f64): void {
  assert(u32(x >> shift) <= u32(sums.width), "a mark must lie in the stamp");
  const mark = row.plus(x >> shift);
  const above = mark.plus(sums.stride);
  if (shift === 0) {
    mark.value += shade;
    above.value -= shade;
  } else {
    const amounts = f64x2.mul(f64x2(1 - shareBefore(x), shareBefore(x)), f64x2.splat(shade * sums.subpixel));
    mark.addPair(amounts);
    above.addPair(f64x2.neg(amounts));
  }
}

/** It keeps the rounding of coverage clear of ties. */
const BIAS: f64 = 1.0 / f64(u64(1) << 41) + 1.0 / f64(u64(1) << 49);

/** Moves two marks into their columns' sums, and returns the running sum of those, on top of the last lane of `before`. */
// @inline
function scan(marks: Table<v128>, columns: Table<v128>, index: i32, before: v128): v128 {
  const pair = f64x2.add(columns[index], marks[index]);
  columns[index] = pair;
  marks[index] = f64x2.splat(0);
  return f64x2.add(f64x2.add(pair, i64x2.shuffle(f64x2.splat(0), pair, 0, 2)), i64x2.shuffle(before, before, 1, 1));
}

/** Writes the band's pixels, and clears it. The stamp's top row comes first. Each use is compiled for its own kind of pixel. */
// @inline
export function storeSums(out: usize, floats: bool): void {
  const width = sums.width;
  const rowBytes = usize(width) << (floats ? 2 : 0);
  const columns = sums.columns;
  columns.clear(sums.stride >> 1);
  const line = sums.line;
  // With half a step more, a grey level comes out as if the float32 coverage had been rounded half up.
  const start = f64x2.splat(floats ? BIAS : BIAS + STEP / 2);
  for (let row = sums.start; row < sums.end; row++) {
    const marks = changetype<Table<v128>>(markAt(0, row));
    let last = start;
    for (let eight = 0; 8 * eight < width; eight++) {
      const first = scan(marks, columns, 4 * eight, last);
      const second = scan(marks, columns, 4 * eight + 1, first);
      const third = scan(marks, columns, 4 * eight + 2, second);
      last = scan(marks, columns, 4 * eight + 3, third);
      if (floats) {
        line[2 * eight] = toFloats(first, second);
        line[2 * eight + 1] = toFloats(third, last);
      } else v128.store64_lane(line.address + 8 * eight, toBytes(toLevels(first, second, third, last)), 0);
    }
    memory.copy(out + usize(sums.height - 1 - row) * rowBytes, line.address, rowBytes);
    // The marks on the border and beyond it.
    for (let pair = ((width + 7) >> 3) << 2; pair < sums.stride >> 1; pair++) marks[pair] = f64x2.splat(0);
  }
  changetype<Table<f64>>(markAt(0, sums.end)).clear(2 * sums.stride);
}

// @inline
function toBytes(levels: v128): v128 {
  return i8x16.min_u(i8x16.narrow_i16x8_u(levels, levels), i8x16.splat(i8(LEVELS)));
}
