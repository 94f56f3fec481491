// The accumulator for the common case: axis-aligned edges only, and grey levels out.
//
// It holds the second difference of coverage, along x and then along y. The quadrant above and to the right of a point
// is then just that point's four bilinear weights, a rectangle is four such corners whatever its size, and one
// two-dimensional prefix sum turns it all into coverage. Marks are 32-bit integers, in which a full pixel is 2³⁰:
//
//   bit 31 30   29 …………………………… 0
//   whole       fraction of the pixel, whose top bits are the grey level
//
// Marks and their sums may wrap around on the way. Only the final coverage must fit, which it does below 4.
import {LEVELS} from "../../../base/levels";
import {FRACTION, FRACTION_BITS, ONE} from "./fixed";
import {image} from "./image";
import {Goal, job} from "./job";
import {Table} from "./records";
import {Rect} from "./rect";
import {Shelf, TILE, tile} from "./tile";

const FULL_BITS = 30;
const FULL = 1 << FULL_BITS;
/** Half a level, and the half of 2⁻²⁴ that resolve.ts also adds. */
const ROUNDING = FULL / LEVELS / 2 + (FULL >> 25);
/** Low bits that each pixel drops, so that a whole tile's total fits 32. */
const TOTAL_DROPS = 16;

/** Bytes in a row of marks, which is padded to whole vectors. */
const ROW: usize = (TILE + 4) * 4;
const ROW_VECTORS = i32(ROW) / 16;
/** All zero between tiles. */
const MARKS = memory.data((TILE + 2) * i32(ROW), 16);
/** The running sums down each column. */
const COLUMNS = changetype<Table<v128>>(memory.data(TILE * 4, 16));
/** The grey levels of four squares of four pixels a side, which lie side by side. */
const SQUARES = changetype<Table<v128>>(memory.data(4 * 16, 16));
/** The sum of a tile's pixels, in four parts. */
const TOTAL = changetype<Table<v128>>(memory.data(16, 16));

/** In each lane, the address that the mark of pixel (0, 0) would have if the tile reached that far. */
// @inline
function originOfMarks(): v128 {
  return i32x4.splat(i32(MARKS - usize(tile.y) * ROW - usize(tile.x) * 4));
}

/**
 * Adds lanes 0 and 1 to one mark and its neighbour, and takes lanes 2 and 3 from another and its neighbour. The same goes
 * for the marks above those.
 */
// @inline
function addSquares(plus: usize, minus: usize, pairs: v128, pairsAbove: v128): void {
  v128.store64_lane(plus, i32x4.add(v128.load64_zero(plus), pairs), 0);
  v128.store64_lane(minus, i32x4.sub(v128.load64_splat(minus), pairs), 1);
  v128.store64_lane(plus, i32x4.add(v128.load64_zero(plus, ROW), pairsAbove), 0, ROW);
  v128.store64_lane(minus, i32x4.sub(v128.load64_splat(minus, ROW), pairsAbove), 1, ROW);
}

// #region corners
/**
 * Adds the quadrants above and to the right of points 0 and 2, and takes away those of points 1 and 3.
 *
 * A point with the fractions fx and fy leaves four marks:
 *
 *   above = fy − beyond        beyond = fx × fy
 *   here  = 1 − fx − above     right  = fx − beyond
 *
 * Only the product is rounded, from 40 bits to 30, and the other three are derived from it. The four then still add up
 * exactly, by rows and by columns, so the error of 2⁻³⁰ stays in the point's own pixel. To fit 32 bits, the product is
 * taken in two parts: with the high 10 bits of fy, and with the low 10.
 */
// @inline
function addCorners(xs: v128, ys: v128, origin: v128): void {
  const spare = FULL_BITS - FRACTION_BITS;
  const fx = v128.and(xs, i32x4.splat(FRACTION));
  const fy = v128.and(ys, i32x4.splat(FRACTION));
  const lowPart = i32x4.shr_u(i32x4.mul(fx, v128.and(ys, i32x4.splat((1 << spare) - 1))), spare);
  const beyond = i32x4.add(i32x4.mul(fx, i32x4.shr_u(fy, spare)), lowPart);
  const right = i32x4.sub(i32x4.shl(fx, spare), beyond);
  const above = i32x4.sub(i32x4.shl(fy, spare), beyond);
  const here = i32x4.sub(i32x4.sub(i32x4.splat(FULL), i32x4.shl(fx, spare)), above);
  // Both factors fit 16 bits, and for those the dot product is a faster multiplication.
  const rows = i32x4.dot_i16x8_s(i32x4.shr_s(ys, FRACTION_BITS), i32x4.splat(i32(ROW)));
  const marks = i32x4.add(i32x4.add(origin, rows), i32x4.shl(i32x4.shr_s(xs, FRACTION_BITS), 2));
  const a = usize(i32x4.extract_lane(marks, 0));
  const b = usize(i32x4.extract_lane(marks, 1));
  const c = usize(i32x4.extract_lane(marks, 2));
  const d = usize(i32x4.extract_lane(marks, 3));
  addSquares(a, b, i32x4.shuffle(here, right, 0, 4, 1, 5), i32x4.shuffle(above, beyond, 0, 4, 1, 5));
  addSquares(c, d, i32x4.shuffle(here, right, 2, 6, 3, 7), i32x4.shuffle(above, beyond, 2, 6, 3, 7));
}
// #endregion

// The two ends of a short shelf, or sides of a narrow rectangle, mark the same pixels, and the processor would wait between
// them. So these loops take the left ones from the start of their list, and the right ones from its end.

/** Adds shelves two at a time. The list needs room for one more, of no length, which pairs with an odd last one. */
export function addIntegerShelves(first: Shelf, end: Shelf): void {
  const origin = originOfMarks();
  if (first < end) end.vector = i32x4.shuffle(first.vector, first.vector, 0, 0, 2, 3);
  let other = first.plus((first.countTo(end) - 1) & ~1);
  for (let shelf = first; shelf < end; shelf = shelf.plus(2), other = other.plus(-2)) {
    assert(tile.holds(shelf.x0, shelf.y) && tile.holds(shelf.next.x1, shelf.next.y), "a corner must lie in its tile");
    const a = i32x4.shuffle(shelf.vector, other.vector, 0, 5, 2, 7);
    const b = i32x4.shuffle(shelf.next.vector, other.next.vector, 0, 5, 2, 7);
    addCorners(i64x2.shuffle(a, b, 0, 2), i64x2.shuffle(a, b, 1, 3), origin);
  }
}

/** Adds the area of each rectangle, with no regard to overlap. */
export function addIntegerRects(first: Rect, end: Rect): void {
  const origin = originOfMarks();
  for (let rect = first, other = end.previous; rect < end; rect = rect.next, other = other.previous)
    addSides(rect, other, origin);
}

/** The same, and returns their summed area in pixels. */
export function sumIntegerRects(first: Rect, end: Rect): f64 {
  const origin = originOfMarks();
  // An area has up to 54 bits. Dropping 24 leaves room for the sum of any list.
  const dropped = 24;
  let area: u64 = 0;
  for (let rect = first, other = end.previous; rect < end; rect = rect.next, other = other.previous) {
    addSides(rect, other, origin);
    area += (u64(u32(rect.x1 - rect.x0)) * u64(u32(rect.y1 - rect.y0))) >> dropped;
  }
  return f64(area) * (f64(1 << dropped) / (ONE * ONE));
}

/** Adds the left corners of one rectangle, and the right corners of another. */
// @inline
function addSides(rect: Rect, other: Rect, origin: v128): void {
  assert(tile.holds(rect.x0, rect.y0) && tile.holds(rect.x1, rect.y1), "a corner must lie in its tile");
  const lows = i32x4.shuffle(rect.vector, other.vector, 0, 4, 1, 5);
  const highs = i32x4.shuffle(other.vector, rect.vector, 2, 6, 3, 7);
  const xs = i64x2.shuffle(lows, highs, 0, 2);
  addCorners(i32x4.shuffle(xs, xs, 0, 2, 2, 0), i64x2.shuffle(lows, highs, 1, 3), origin);
}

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
