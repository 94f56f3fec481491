// A block of long curves, such as waveguides, is united as a whole, and only the union's edges are sorted into tiles.
// That spares clipping each polygon again and again, and a sweep for each tile. An edge stands for everything above it, so
// what it adds to higher tiles is carried there by the sums of the columns.
import {Cell, edgeCount} from "./cell";
import {xAt} from "./chains";
import {spend} from "./debug";
import {ROUNDER} from "./fixed";
import {addEdge, ink, inTile, tileCorner} from "./floats";
import {HALF, input} from "./intake";
import {outlineEach, spansAtOnce} from "./outlines";
import {Span} from "./pairing";
import {Point} from "./polygons";
import {Item, none, Table} from "./records";
import {highCorner} from "./rect";
import {allocate, allocateTable, mark} from "./stack";
import {TILE} from "./tile";

/** Shapes count as curves from this many edges each, on average. */
const EDGES_PER_SHAPE = 32;
/** More shapes than this are cheaper to sweep tile by tile, unless most would be cut into several. */
const MOST_SHAPES = 1024;
/** The crossings that the sweep may meet, for each edge. */
const CROSSINGS: f64 = 0.125;

/** Consecutive edges of a chain that lie in one tile. */
@unmanaged
class Run extends Item<Run> {
  first: Point;
  last: Point;
  /** From one of its points to the next, as `Chain.step`. */
  step: i16;
  /** −1 if the outline passes through them backwards. */
  way: i16;
  /** The one before it in its tile's list. */
  earlier: Run;
}

@unmanaged
class Bins {
  /** The last column and row of tiles, twice. */
  last: v128;
  /** The latest run of each tile, row by row. */
  latest: Table<Run>;
  columns: i32;
  /** How many more times an edge may be cut. */
  spare: i32;
}

const bins = changetype<Bins>(memory.data(offsetof<Bins>(), 16));

/** Whether a block is made of curves, once it has the host's rectangles too. */
export function isCurved(block: Cell): bool {
  const shapes = block.polygonCount + block.rectCount + input.rectCount;
  if (block.polygonCount === 0) return false;
  if (shapes > MOST_SHAPES) {
    const vertices = input.starts[input.polygonCount];
    if (vertices / EDGES_PER_SHAPE < shapes || summedExtent(block) < f64(shapes) * (2 * TILE)) return false;
  }
  return edgeCount(block) / EDGES_PER_SHAPE >= shapes;
}

/** The widths and heights of all the polygons, in pixels. */
function summedExtent(block: Cell): f64 {
  spend(block.polygonCount);
  let sum: f64 = 0;
  for (let polygon = block.polygons; polygon < block.polygonsEnd; polygon = polygon.next) {
    sum += polygon.x1 - polygon.x0 + (polygon.y1 - polygon.y0);
  }
  return sum;
}

/** Unites the block, and leaves the edges on the stack. Returns false if its shapes cross, or its edges span tiles, too often. */
export function binOutline(block: Cell, columns: i32, rows: i32): bool {
  const outlines = outlineEach(block, true);
  const spans = outlines.exists ? spansAtOnce(outlines, CROSSINGS) : none<Span>();
  if (!spans.exists) return false;
  const end = changetype<Span>(mark());
  bins.last = i32x4(columns - 1, rows - 1, columns - 1, rows - 1);
  bins.columns = columns;
  bins.spare = edgeCount(block);
  bins.latest = allocateTable<Run>(columns * rows);
  bins.latest.clear(columns * rows);
  for (let span = spans; span < end && bins.spare >= 0; span = span.next) {
    const leftBottom = pointAt(span.left, span.leftStep, span.y0);
    const rightBottom = pointAt(span.right, span.rightStep, span.y0);
    binEdge(leftBottom, rightBottom, 1);
    const rightTop = binSide(rightBottom, span.right, span.rightStep, span.y1, 1);
    binEdge(rightTop, binSide(leftBottom, span.left, span.leftStep, span.y1, -1), 1);
  }
  return bins.spare >= 0;
}

// @inline
function pointAt(low: Point, step: i32, y: f64): v128 {
  return f64x2(xAt(low, low.plus(step), y), y);
}

/** Follows a chain from a point on the edge that starts at `low`, up to the height `top`. Returns its point there. */
function binSide(from: v128, low: Point, step: i32, top: f64, way: i32): v128 {
  while (low.plus(step).y < top) {
    binEdge(from, low.plus(step).vector, way);
    low = binRun(low.plus(step), step, top, way);
    from = low.vector;
  }
  const to = pointAt(low, step, top);
  binEdge(from, to, way);
  return to;
}

/** Takes the edges from a point on that stay in its tile and below `top`. Returns the point where they end. */
// @inline
function binRun(first: Point, step: i32, top: f64, way: i32): Point {
  const range = tilesOf(first.vector, first.vector);
  const low = f64x2.sub(f64x2.mul(f64x2.convert_low_i32x4_s(range), f64x2.splat(TILE)), f64x2.splat(HALF));
  const high = f64x2.pmin(f64x2.add(low, f64x2.splat(TILE)), f64x2(Infinity, top));
  let last = first;
  while (
    i64x2.bitmask(v128.and(f64x2.ge(last.plus(step).vector, low), f64x2.lt(last.plus(step).vector, high))) === 0b11
  ) {
    spend(1);
    last = last.plus(step);
  }
  if (last !== first) link(first, last, step, way, range);
  return last;
}

/** The first and last column and row of the tiles that an edge touches. If it lies between two, the last is before the first. */
// @inline
function tilesOf(a: v128, b: v128): v128 {
  const perTile = f64x2.splat(1.0 / TILE);
  const low = f64x2.add(f64x2.floor(f64x2.mul(f64x2.pmin(a, b), perTile)), f64x2.splat(ROUNDER + HALF / TILE));
  const high = f64x2.add(f64x2.ceil(f64x2.mul(f64x2.pmax(a, b), perTile)), f64x2.splat(ROUNDER + HALF / TILE - 1));
  return i32x4.min_s(i32x4.max_s(i32x4.shuffle(low, high, 0, 2, 4, 6), i32x4.splat(0)), bins.last);
}

// @inline
function spansTiles(range: v128): bool {
  return v128.any_true(i32x4.gt_s(highCorner(range), range));
}

// @inline
function link(first: Point, last: Point, step: i32, way: i32, range: v128): void {
  const index = i32x4.extract_lane(range, 0) + i32x4.extract_lane(range, 1) * bins.columns;
  const run = allocate<Run>();
  run.first = first;
  run.last = last;
  run.step = i16(step);
  run.way = i16(way);
  run.earlier = bins.latest[index];
  bins.latest[index] = run;
}

/** Takes a single edge. It is cut where it leaves its first column of tiles, or else its first row, until each part lies in one tile. */
function binEdge(from: v128, to: v128, way: i32): void {
  spend(1);
  // A vertical edge has nothing above it.
  if (f64x2.extract_lane(from, 0) === f64x2.extract_lane(to, 0)) return;
  const range = tilesOf(from, to);
  if (!spansTiles(range)) {
    const ends = allocate<Point>(2);
    ends.vector = from;
    ends.next.vector = to;
    link(ends, ends.next, 1, way, range);
    return;
  }
  if (--bins.spare < 0) return;
  const across = i32x4.extract_lane(range, 2) > i32x4.extract_lane(range, 0);
  const first = across ? i32x4.extract_lane(range, 0) : i32x4.extract_lane(range, 1);
  const border = f64x2.splat(f64((first + 1) * TILE - HALF));
  const step = f64x2.sub(to, from);
  const shares = f64x2.div(f64x2.sub(border, from), step);
  const share = across ? f64x2.extract_lane(shares, 0) : f64x2.extract_lane(shares, 1);
  // Held to the edge's box, so that each part touches fewer tiles whatever the rounding.
  const near = f64x2.add(from, f64x2.mul(step, f64x2.splat(share)));
  const held = f64x2.pmin(f64x2.pmax(near, f64x2.pmin(from, to)), f64x2.pmax(from, to));
  const middle = across ? i64x2.shuffle(border, held, 0, 3) : i64x2.shuffle(held, border, 0, 3);
  binEdge(from, middle, way);
  binEdge(middle, to, way);
}

/** Adds the edges of the tile in hand, which has this index. */
export function addBinnedEdges(index: i32): void {
  const corner = tileCorner();
  for (let run = bins.latest[index]; run.exists; run = run.earlier) {
    const weight = f64x2.splat(ink() * f64(run.way));
    const step = i32(run.step);
    let from = inTile(run.first.vector, corner);
    for (let point = run.first, last = run.last; point !== last; ) {
      point = point.plus(step);
      const to = inTile(point.vector, corner);
      addEdge(from, to, weight);
      from = to;
    }
  }
}
