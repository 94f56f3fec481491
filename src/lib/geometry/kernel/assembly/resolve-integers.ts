// Turns the accumulator of integers.ts into grey levels by a two-dimensional prefix sum, and leaves it empty.
import {LEVELS} from "../../../base/levels";
import {image} from "./image";
import {FULL, FULL_BITS, MARKS, ROW} from "./integers";
import {Goal, job} from "./job";
import {Table} from "./records";
import {TILE, tile} from "./tile";

/** Half a level, and the half of 2⁻²⁴ that resolve.ts also adds. */
const ROUNDING = FULL / LEVELS / 2 + (FULL >> 25);
/** Low bits that each pixel drops, so that a whole tile's total fits 32. */
const TOTAL_DROPS = 16;
const ROW_VECTORS = i32(ROW) / 16;

/** The running sums down each column. */
const COLUMNS = changetype<Table<v128>>(memory.data(TILE * 4, 16));
/** The grey levels of four squares of four pixels a side, which lie side by side. */
const SQUARES = changetype<Table<v128>>(memory.data(4 * 16, 16));
/** The sum of a tile's pixels, in four parts. */
const TOTAL = changetype<Table<v128>>(memory.data(16, 16));

// #region prefix
/**
 * Takes the marks of four columns and four rows out of the accumulator. `sums` has the sum of the marks below them, and
 * `before` the coverage of the column on their left. Gives the coverage of their last column, with a row in each lane.
 */
// @inline
function sumSquare(marks: Table<v128>, sums: Table<v128>, index: i32, before: v128, summed: bool): v128 {
  const row0 = gather(marks, index, sums[index]);
  const row1 = gather(marks, index + ROW_VECTORS, row0);
  const row2 = gather(marks, index + 2 * ROW_VECTORS, row1);
  const row3 = gather(marks, index + 3 * ROW_VECTORS, row2);
  sums[index] = row3;
  // Once rows and columns are swapped, the sums along the rows are plain additions too.
  const low01 = lowLanes(row0, row1);
  const low23 = lowLanes(row2, row3);
  const high01 = highLanes(row0, row1);
  const high23 = highLanes(row2, row3);
  const column0 = i32x4.add(before, i64x2.shuffle(low01, low23, 0, 2));
  const column1 = i32x4.add(column0, i64x2.shuffle(low01, low23, 1, 3));
  const column2 = i32x4.add(column1, i64x2.shuffle(high01, high23, 0, 2));
  const column3 = i32x4.add(column2, i64x2.shuffle(high01, high23, 1, 3));
  keepLevels(index, column0, column1, column2, column3, summed);
  return column3;
}
// #endregion

/** Takes four marks of a row out of the accumulator, and adds them to the sums of their columns. */
// @inline
function gather(marks: Table<v128>, index: i32, sums: v128): v128 {
  const next = i32x4.add(sums, marks[index]);
  marks[index] = i32x4.splat(0);
  return next;
}

// @inline
function lowLanes(a: v128, b: v128): v128 {
  return i32x4.shuffle(a, b, 0, 4, 1, 5);
}

// @inline
function highLanes(a: v128, b: v128): v128 {
  return i32x4.shuffle(a, b, 2, 6, 3, 7);
}

/** The high halves of the lanes of two vectors, in turn. */
// @inline
function highHalves(a: v128, b: v128): v128 {
  return i16x8.shuffle(i32x4.shr_u(a, 16), b, 0, 9, 2, 11, 4, 13, 6, 15);
}

/** Keeps the grey levels of four columns of coverage, as four bytes for each row. */
// @inline
function keepLevels(index: i32, a: v128, b: v128, c: v128, d: v128, summed: bool): void {
  const shift = FULL_BITS - ctz(LEVELS) - 16;
  const odd = i16x8.shl(i16x8.shr_u(highHalves(b, d), shift), 8);
  SQUARES[index] = v128.or(i16x8.shr_u(highHalves(a, c), shift), odd);
  // Only a sum can be over full, and needs its total.
  if (summed) {
    const low = i32x4.add(i32x4.shr_u(a, TOTAL_DROPS), i32x4.shr_u(b, TOTAL_DROPS));
    const high = i32x4.add(i32x4.shr_u(c, TOTAL_DROPS), i32x4.shr_u(d, TOTAL_DROPS));
    TOTAL[0] = i32x4.add(TOTAL[0], i32x4.add(low, high));
  }
}

/**
 * Writes the tile's grey levels, and leaves the accumulator empty. For a sum of shapes it returns the summed coverage, to
 * within a pixel. That falls short by 4 for each pixel where shapes lie so deep that their sum has wrapped around.
 */
export function resolveIntegers(): f64 {
  if (popcnt(LEVELS) !== 1 || LEVELS > 128) ERROR("The number of levels must be a power of two that fits a byte.");
  COLUMNS.clear(TILE / 4);
  // A mark at the tile's corner reaches every pixel. Inverted, a level is LEVELS less the coverage rounded half down.
  COLUMNS[0] = i32x4(job.inverted ? FULL / LEVELS - 1 - ROUNDING : ROUNDING, 0, 0, 0);
  TOTAL[0] = i32x4.splat(0);
  if (job.goal === Goal.Sum) resolveRows(true, false);
  else if (job.inverted) resolveRows(false, true);
  else resolveRows(false, false);
  memory.fill(MARKS + usize(tile.height) * ROW, 0, 2 * ROW);
  const total = i32x4.add(TOTAL[0], i32x4.shuffle(TOTAL[0], TOTAL[0], 2, 3, 0, 1));
  const steps = f64(i32x4.extract_lane(total, 0) + i32x4.extract_lane(total, 1));
  const pixels = f64(((tile.width + 15) & ~15) * ((tile.height + 3) & ~3));
  return (steps - pixels * f64(ROUNDING >> TOTAL_DROPS)) / f64(FULL >> TOTAL_DROPS);
}

/** Each use is compiled for its own flags. It takes four rows at a time, and past the last all is empty. */
// @inline
function resolveRows(summed: bool, inverted: bool): void {
  const end = COLUMNS.from(((tile.width + 15) >> 4) * 4);
  const stride = image.stride;
  let start = image.pixelAddress(tile.x, tile.y);
  for (let row = MARKS, top = row + usize(tile.height) * ROW; row < top; row += 4 * ROW, start -= 4 * stride) {
    let marks = changetype<Table<v128>>(row);
    let pixels = start;
    let sums = COLUMNS;
    let coverage = i32x4.splat(0);
    do {
      coverage = sumSquare(marks, sums, 0, coverage, summed);
      coverage = sumSquare(marks, sums, 1, coverage, summed);
      coverage = sumSquare(marks, sums, 2, coverage, summed);
      coverage = sumSquare(marks, sums, 3, coverage, summed);
      writeSquares(pixels, stride, summed, inverted);
      marks = marks.from(4);
      sums = sums.from(4);
      pixels += 16;
    } while (sums !== end);
    marks[0] = marks[ROW_VECTORS] = marks[2 * ROW_VECTORS] = marks[3 * ROW_VECTORS] = i32x4.splat(0);
  }
}

/** Writes sixteen pixels in each of four rows. */
// @inline
function writeSquares(pixels: usize, stride: usize, summed: bool, inverted: bool): void {
  const low01 = lowLanes(SQUARES[0], SQUARES[1]);
  const low23 = lowLanes(SQUARES[2], SQUARES[3]);
  const high01 = highLanes(SQUARES[0], SQUARES[1]);
  const high23 = highLanes(SQUARES[2], SQUARES[3]);
  writeLevels(pixels, i64x2.shuffle(low01, low23, 0, 2), summed, inverted);
  writeLevels(pixels - stride, i64x2.shuffle(low01, low23, 1, 3), summed, inverted);
  writeLevels(pixels - 2 * stride, i64x2.shuffle(high01, high23, 0, 2), summed, inverted);
  writeLevels(pixels - 3 * stride, i64x2.shuffle(high01, high23, 1, 3), summed, inverted);
}

// @inline
function writeLevels(pixels: usize, levels: v128, summed: bool, inverted: bool): void {
  const full = i8x16.splat(i8(LEVELS));
  v128.store(pixels, summed ? i8x16.min_u(levels, full) : inverted ? i8x16.sub(full, levels) : levels);
}
