// The float64 accumulator. Each of its marks is how much more of a pixel is covered than of the pixel below.
//
// An edge that runs to the right adds everything above it, and one that runs to the left takes that away, so going round a
// shape counter-clockwise leaves just the shape. An edge marks only the pixels that it crosses and those above them, and a
// running sum up each column then gives the coverage. Vertical edges have nothing above them, and cost nothing.
//
// The loops take two columns or two rows at a time, one in each lane, and have no branches but their own. What limits
// them is the longest chain of operations that wait for one another, so that is kept short.
import {spend} from "./debug";
import {ONE, ROUNDER} from "./fixed";
import {job} from "./job";
import {notePatches, patches} from "./patches";
import {Point} from "./polygons";
import {Item} from "./records";
import {Rect} from "./rect";
import {Shelf, TILE, tile} from "./tile";

/** An edge on the tile's far side leaves marks, all zero, up to this many rows or columns past its last pixel. */
export const MARGIN = 4;
/** Bytes in a row of marks: an odd number of cache lines, so that a column spreads over the whole cache. */
const ROW: usize = (TILE + 8) * 8;

@unmanaged
export class Mark extends Item<Mark> {
  value: f64;

  @inline get above(): Mark {
    return changetype<Mark>(this.address + ROW);
  }

  @inline add(amount: f64): void {
    assert(!(this < MARKS) && this < markAt(0, tile.height + MARGIN), "an edge must lie in its tile");
    this.value += amount;
  }

  /** Adds to this mark and to the two above it. Offsets that are given apart cost no instruction. */
  @inline addUpwards(first: f64, second: f64, third: f64): void {
    this.add(first);
    assert(this.above.above < markAt(0, tile.height + MARGIN), "an edge must lie in its tile");
    store<f64>(this.address, load<f64>(this.address, ROW) + second, ROW);
    store<f64>(this.address, load<f64>(this.address, 2 * ROW) + third, 2 * ROW);
  }

  /** Adds to this mark and to the one on its right, and to the two above those. */
  @inline addPairs(here: v128, above: v128): void {
    assert(!(this < MARKS) && this.above < markAt(0, tile.height + MARGIN), "an edge must lie in its tile");
    this.vector = f64x2.add(this.vector, here);
    v128.store(this.address, f64x2.add(v128.load(this.address, ROW), above), ROW);
  }
}

/** All zero between tiles. */
const MARKS = changetype<Mark>(memory.data((TILE + MARGIN) * i32(ROW), 64));

/** Constants of the loops. Loading one takes an instruction, where V8 would take three to build it for each edge. */
@unmanaged
class Pairs {
  half: v128;
  one: v128;
  two: v128;
  /** 0, 1. */
  lanes: v128;
  rounder: v128;
  rowBytes: v128;
  markBytes: v128;
  /** The address of the first mark, plus `ROUNDER`. */
  firstMark: v128;
}

const pairs = changetype<Pairs>(memory.data(offsetof<Pairs>(), 16));
pairs.half = f64x2.splat(0.5);
pairs.one = f64x2.splat(1);
pairs.two = f64x2.splat(2);
pairs.lanes = f64x2(0, 1);
pairs.rounder = f64x2.splat(ROUNDER);
pairs.rowBytes = f64x2.splat(f64(ROW));
pairs.markBytes = f64x2.splat(sizeof<f64>());
pairs.firstMark = f64x2.splat(ROUNDER + f64(MARKS.address));

// @inline
export function markAt(column: i32, row: i32): Mark {
  return changetype<Mark>(MARKS.plus(column).address + usize(row) * ROW);
}

/** The marks of two pixels whose whole coordinates are float64, as addresses in lanes 0 and 2. */
// @inline
function marksAt(columns: v128, rows: v128): v128 {
  const offsets = f64x2.add(f64x2.mul(rows, pairs.rowBytes), f64x2.mul(columns, pairs.markBytes));
  return f64x2.add(offsets, pairs.firstMark);
}

// @inline
function xs(point: v128): v128 {
  return i64x2.shuffle(point, point, 0, 0);
}

// @inline
function ys(point: v128): v128 {
  return i64x2.shuffle(point, point, 1, 1);
}

// @inline
export function tileCorner(): v128 {
  return f64x2(tile.x, tile.y);
}

/** A point of the block, counted from the tile's corner. Clipping may have left it outside by a rounding error. */
// @inline
export function inTile(point: v128, corner: v128): v128 {
  return f64x2.pmax(f64x2.splat(0), f64x2.sub(point, corner));
}

/** The same for the low two lanes of a vector in fixed point. */
// @inline
function fixedInTile(point: v128, corner: v128): v128 {
  return f64x2.sub(f64x2.mul(f64x2.convert_low_i32x4_s(point), f64x2.splat(1 / ONE)), corner);
}

/** What a covered pixel adds. An inverted tile starts full. */
// @inline
export function ink(): f64 {
  return job.inverted ? -1 : 1;
}

/** Adds `weight` times everything above the edge from a to b, both `inTile`. An edge to the left takes that away. */
// @inline
export function addEdge(a: v128, b: v128, weight: v128): void {
  const step = f64x2.sub(b, a);
  const dx = f64x2.extract_lane(step, 0);
  const dy = f64x2.extract_lane(step, 1);
  if (dx === 0) return;
  const low = f64x2.pmin(a, b);
  const high = f64x2.pmax(a, b);
  if (patches.tracked) notePatches(low, high);
  const pixel = f64x2.floor(low);
  // Most edges of a finely drawn curve lie within one pixel.
  if (i64x2.bitmask(f64x2.le(f64x2.sub(high, pixel), pairs.one)) === 0b11) {
    addWithinPixel(
      pixel,
      f64x2.mul(f64x2.add(f64x2.sub(a, pixel), f64x2.sub(b, pixel)), pairs.half),
      dx * f64x2.extract_lane(weight, 0),
    );
    return;
  }
  const size = f64x2.abs(step);
  // A number differs from its size in just its sign bit.
  const signed = v128.xor(weight, xs(v128.xor(step, size)));
  if (dy === 0) addHorizontal(low, high, signed);
  else {
    // dy/dx, and dx/dy.
    const slopes = f64x2.div(i64x2.shuffle(step, step, 1, 0), step);
    if (f64x2.extract_lane(size, 0) >= f64x2.extract_lane(size, 1)) addShallow(a, low, high, slopes, signed);
    else addSteep(a, low, high, slopes, signed);
  }
}

/** The area above an edge is its width times what the pixel has over its `middle`. The pixel above gains the rest. */
// @inline
function addWithinPixel(pixel: v128, middle: v128, width: f64): void {
  const whole = f64x2.add(pixel, f64x2.splat(ROUNDER));
  const column = i32x4.extract_lane(whole, 0);
  const row = i32x4.extract_lane(whole, 2);
  const below = width * f64x2.extract_lane(middle, 1);
  markAt(column, row).add(width - below);
  markAt(column, row).above.add(below);
}

/** How much of each of two columns lies between `left` and `right`. */
// @inline
function widthsIn(columns: v128, left: v128, right: v128): v128 {
  const from = f64x2.pmax(columns, left);
  return f64x2.sub(f64x2.pmax(from, f64x2.pmin(f64x2.add(columns, pairs.one), right)), from);
}

/** The even column at or before x, and the next. Pairs of marks that never half overlap are the quickest to add to. */
// @inline
function firstColumns(x: v128): v128 {
  const half = f64x2.floor(f64x2.mul(x, pairs.half));
  return f64x2.add(f64x2.add(half, half), pairs.lanes);
}

// @inline
function addHorizontal(left: v128, right: v128, weight: v128): void {
  const row = f64x2.floor(ys(left));
  const above = f64x2.mul(f64x2.sub(ys(left), row), weight);
  const here = f64x2.sub(weight, above);
  let columns = firstColumns(xs(left));
  let mark = changetype<Mark>(i32x4.extract_lane(marksAt(columns, row), 0));
  do {
    spend(1);
    const widths = widthsIn(columns, xs(left), xs(right));
    mark.addPairs(f64x2.mul(widths, here), f64x2.mul(widths, above));
    mark = mark.plus(2);
    columns = f64x2.add(columns, pairs.two);
  } while (f64x2.extract_lane(columns, 0) < f64x2.extract_lane(right, 0));
}

// #region edge
/**
 * An edge that is wider than high, through `point` and in the box from `low` to `high`. In each column it has a
 * width, a `bottom` and a `top`. If it stays in one pixel, with a mean height h above that pixel's middle, the area
 * above it is width × (½ − h), and the pixel above gains the rest of the width. It may also poke into the pixel above,
 * and leave a triangle under it. That triangle is missing from that pixel, and was wrongly taken from the first.
 */
// @inline
function addShallow(point: v128, low: v128, high: v128, slopes: v128, weight: v128): void {
  const slope = xs(slopes);
  const rise = f64x2.abs(slope);
  const halfWeight = f64x2.mul(weight, pairs.half);
  const trianglePerSquare = f64x2.mul(f64x2.abs(ys(slopes)), halfWeight);
  // Heights count from the middle of a pixel, so that a row is the nearest whole number.
  const lowest = f64x2.sub(ys(low), pairs.half);
  const highest = f64x2.sub(ys(high), pairs.half);
  const first = xs(f64x2.floor(low));
  const columns = f64x2.add(first, pairs.lanes);
  const atPoint = f64x2.add(f64x2.sub(ys(point), pairs.half), f64x2.pmin(slope, f64x2.splat(0)));
  // Where the edge's line is lowest in each column.
  let line = f64x2.add(atPoint, f64x2.mul(f64x2.sub(columns, xs(point)), slope));
  let from = f64x2.pmax(columns, xs(low));
  let to = f64x2.add(columns, pairs.one);
  let mark = markAt(i32x4.extract_lane(f64x2.add(first, pairs.rounder), 0), 0);
  do {
    spend(2);
    const bottom = f64x2.pmax(line, lowest);
    const top = f64x2.pmin(f64x2.add(line, rise), highest);
    // Adding a very large number rounds the sum to a whole one.
    const wholeRows = f64x2.add(bottom, pairs.rounder);
    const rows = f64x2.sub(wholeRows, pairs.rounder);
    const topInRow = f64x2.sub(top, rows);
    const poke = f64x2.sub(f64x2.pmax(topInRow, pairs.half), pairs.half);
    const triangle = f64x2.mul(f64x2.mul(poke, trianglePerSquare), poke);
    const halfWidth = f64x2.mul(f64x2.sub(f64x2.pmax(from, f64x2.pmin(to, xs(high))), from), halfWeight);
    const overHalf = f64x2.sub(f64x2.mul(halfWidth, f64x2.add(f64x2.sub(bottom, rows), topInRow)), triangle);
    const second = f64x2.add(f64x2.sub(halfWidth, triangle), overHalf);
    addToColumns(mark, wholeRows, f64x2.sub(halfWidth, overHalf), second, triangle);
    line = f64x2.add(line, f64x2.add(slope, slope));
    from = f64x2.add(to, pairs.one);
    to = f64x2.add(to, pairs.two);
    mark = mark.plus(2);
  } while (f64x2.extract_lane(from, 0) < f64x2.extract_lane(high, 0));
}
// #endregion

/** For two columns, which start at `floor` in row 0: adds to the mark in a given row, and to the two above it. */
// @inline
function addToColumns(floor: Mark, rows: v128, first: v128, second: v128, third: v128): void {
  const left = changetype<Mark>(floor.address + usize(i32x4.extract_lane(rows, 0)) * ROW);
  const right = changetype<Mark>(floor.next.address + usize(i32x4.extract_lane(rows, 2)) * ROW);
  left.addUpwards(f64x2.extract_lane(first, 0), f64x2.extract_lane(second, 0), f64x2.extract_lane(third, 0));
  right.addUpwards(f64x2.extract_lane(first, 1), f64x2.extract_lane(second, 1), f64x2.extract_lane(third, 1));
}

/**
 * An edge that is higher than wide. In each row it touches one pixel, and may poke into the next. Each of the two pieces
 * has a width and a mean height over the row's floor. It gives width × height to the pixel above, and the rest of its
 * width to its own. The first piece's numbers are those of the whole, less those of the poke.
 */
// @inline
function addSteep(point: v128, low: v128, high: v128, slopes: v128, weight: v128): void {
  const zero = f64x2.splat(0);
  const lean = ys(slopes);
  const halfSlope = f64x2.mul(xs(slopes), pairs.half);
  const widthPerHeight = f64x2.mul(f64x2.abs(lean), weight);
  const leansRight = f64x2.gt(lean, zero);
  // For a row that starts at the point. Right ends are 1 less, so that taking a column from one gives the poke.
  const firstLeft = f64x2.add(xs(point), f64x2.pmin(lean, zero));
  const firstRight = f64x2.sub(f64x2.add(xs(point), f64x2.pmax(lean, zero)), pairs.one);
  const lastRight = f64x2.sub(xs(high), pairs.one);
  let rows = f64x2.add(ys(f64x2.floor(low)), pairs.lanes);
  do {
    spend(2);
    const moved = f64x2.mul(f64x2.sub(rows, ys(point)), lean);
    const columns = f64x2.floor(f64x2.pmax(f64x2.add(firstLeft, moved), xs(low)));
    const poke = f64x2.pmax(f64x2.sub(f64x2.pmin(f64x2.add(firstRight, moved), lastRight), columns), zero);
    const from = f64x2.pmax(f64x2.sub(ys(low), rows), zero);
    const to = f64x2.pmin(f64x2.pmax(f64x2.sub(ys(high), rows), zero), pairs.one);
    const width = f64x2.mul(f64x2.sub(to, from), widthPerHeight);
    const above = f64x2.mul(width, f64x2.mul(f64x2.add(from, to), pairs.half));
    const second = f64x2.mul(poke, weight);
    const aboveSecond = f64x2.mul(second, f64x2.sub(v128.bitselect(to, from, leansRight), f64x2.mul(poke, halfSlope)));
    const inFirst = f64x2.add(f64x2.sub(f64x2.sub(width, above), second), aboveSecond);
    const aboveFirst = f64x2.sub(above, aboveSecond);
    addToSquares(marksAt(columns, rows), inFirst, f64x2.sub(second, aboveSecond), aboveFirst, aboveSecond);
    rows = f64x2.add(rows, pairs.two);
  } while (f64x2.extract_lane(rows, 0) < f64x2.extract_lane(high, 1));
}

/** For each lane, adds to a mark, to the one on its right, and to the two above those. */
// @inline
function addToSquares(marks: v128, here: v128, right: v128, above: v128, beyond: v128): void {
  const low = changetype<Mark>(i32x4.extract_lane(marks, 0));
  const high = changetype<Mark>(i32x4.extract_lane(marks, 2));
  low.addPairs(i64x2.shuffle(here, right, 0, 2), i64x2.shuffle(above, beyond, 0, 2));
  high.addPairs(i64x2.shuffle(here, right, 1, 3), i64x2.shuffle(above, beyond, 1, 3));
}

/** Adds the area of each rectangle, with no regard to overlap. Coordinates have 20 fractional bits, so this is exact. */
export function addFloatRects(first: Rect, end: Rect): void {
  const corner = tileCorner();
  const weights = f64x2(ink(), -ink());
  for (let rect = first; rect < end; rect = rect.next) {
    assert(tile.holds(rect.x0, rect.y0) && tile.holds(rect.x1, rect.y1), "a corner must lie in its tile");
    const low = fixedInTile(rect.vector, corner);
    const high = fixedInTile(i64x2.shuffle(rect.vector, rect.vector, 1, 1), corner);
    if (patches.tracked) {
      notePatches(low, i64x2.shuffle(high, low, 0, 3));
      notePatches(i64x2.shuffle(low, high, 0, 3), high);
    }
    // Lane 0 of these is for the bottom edge, and lane 1 for the top.
    const heights = i64x2.shuffle(low, high, 1, 3);
    const rows = f64x2.floor(heights);
    const above = f64x2.mul(f64x2.sub(heights, rows), weights);
    const here = f64x2.sub(weights, above);
    let columns = firstColumns(xs(low));
    const marks = marksAt(xs(columns), rows);
    let bottom = changetype<Mark>(i32x4.extract_lane(marks, 0));
    let top = changetype<Mark>(i32x4.extract_lane(marks, 2));
    do {
      spend(1);
      const widths = widthsIn(columns, xs(low), xs(high));
      bottom.addPairs(f64x2.mul(widths, xs(here)), f64x2.mul(widths, xs(above)));
      top.addPairs(f64x2.mul(widths, ys(here)), f64x2.mul(widths, ys(above)));
      bottom = bottom.plus(2);
      top = top.plus(2);
      columns = f64x2.add(columns, pairs.two);
    } while (f64x2.extract_lane(columns, 0) < f64x2.extract_lane(high, 0));
  }
}

export function addFloatShelves(first: Shelf, end: Shelf): void {
  const corner = tileCorner();
  for (let shelf = first; shelf < end; shelf = shelf.next) {
    const a = fixedInTile(i32x4.shuffle(shelf.vector, shelf.vector, 0, 2, 0, 2), corner);
    const b = fixedInTile(i32x4.shuffle(shelf.vector, shelf.vector, 1, 2, 1, 2), corner);
    const left = f64x2.pmin(a, b);
    const right = f64x2.pmax(a, b);
    if (patches.tracked) notePatches(left, right);
    addHorizontal(left, right, f64x2.splat(ink() * f64(((shelf.x1 - shelf.x0) >> 31) | 1)));
  }
}

/** Adds `weight` times everything above the path from one point of the block to another, through those between. */
export function addPath(first: Point, last: Point, weight: f64): void {
  const corner = tileCorner();
  let a = inTile(first.vector, corner);
  const weights = f64x2.splat(weight * ink());
  for (let point = first; point < last; point = point.next) {
    const b = inTile(point.next.vector, corner);
    addEdge(a, b, weights);
    a = b;
  }
}
