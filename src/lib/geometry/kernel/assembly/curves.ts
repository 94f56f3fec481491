// A block of a few long curves, such as waveguides, is united as a whole, and only the union's edges are sorted into tiles.
// That spares clipping each polygon again and again, and a sweep for each tile. An edge stands for everything above it, so
// what it adds to higher tiles is carried there by the sums of the columns.
import {Cell} from "./cell";
import {xAt} from "./chains";
import {spend} from "./debug";
import {ROUNDER} from "./fixed";
import {addEdge, ink, inTile, tileCorner} from "./floats";
import {HALF} from "./intake";
import {outlineEach, spansAtOnce} from "./outlines";
import {Span} from "./pairing";
import {Point} from "./polygons";
import {Item, none, Table} from "./records";
import {highCorner} from "./rect";
import {allocate, allocateTable, mark} from "./stack";
import {TILE} from "./tile";

/** Shapes count as curves from this many edges each, on average. */
const EDGES_PER_SHAPE = 32;
/** More shapes than this are cheaper to sweep tile by tile. */
const MOST_SHAPES = 1024;
/** The crossings that the sweep may meet, for each edge. */
const CROSSINGS: f64 = 0.125;

@unmanaged
class Edge extends Item<Edge> {
  from: v128;
  to: v128;
  /** The one before it in its tile's list. */
  earlier: Edge;
}

@unmanaged
class Bins {
  /** The last column and row of tiles, twice. */
  last: v128;
  /** The latest edge of each tile, row by row. */
  latest: Table<Edge>;
  columns: i32;
  /** How many more times an edge may be cut. */
  spare: i32;
}

const bins = changetype<Bins>(memory.data(offsetof<Bins>(), 16));

/** Whether a block is made of curves, given that it is to get this many more rectangles. */
export function isCurved(block: Cell, moreRects: i32): bool {
  const shapes = block.polygonCount + block.rectCount + moreRects;
  return block.polygonCount > 0 && shapes <= MOST_SHAPES && edgeCount(block) >= EDGES_PER_SHAPE * shapes;
}

function edgeCount(block: Cell): i32 {
  let edges = 0;
  for (let polygon = block.polygons; polygon < block.polygonsEnd; polygon = polygon.next) edges += polygon.edgeCount;
  return edges;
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
  bins.latest = allocateTable<Edge>(columns * rows);
  bins.latest.clear(columns * rows);
  for (let span = spans; span < end && bins.spare >= 0; span = span.next) {
    const leftBottom = pointAt(span.left, span.leftStep, span.y0);
    const rightBottom = pointAt(span.right, span.rightStep, span.y0);
    binEdge(leftBottom, rightBottom);
    const rightTop = binSide(rightBottom, span.right, span.rightStep, span.y1, true);
    binEdge(rightTop, binSide(leftBottom, span.left, span.leftStep, span.y1, false));
  }
  return bins.spare >= 0;
}

// @inline
function pointAt(low: Point, step: i32, y: f64): v128 {
  return f64x2(xAt(low, low.plus(step), y), y);
}

/** Follows a chain from a point on the edge that starts at `low`, up to the height `top`. Returns its point there. */
// @inline
function binSide(from: v128, low: Point, step: i32, top: f64, rising: bool): v128 {
  for (let reached = false; !reached; low = low.plus(step)) {
    reached = low.plus(step).y >= top;
    const to = reached ? pointAt(low, step, top) : low.plus(step).vector;
    binEdge(rising ? from : to, rising ? to : from);
    from = to;
  }
  return from;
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
function binEdge(from: v128, to: v128): void {
  spend(1);
  const range = tilesOf(from, to);
  if (spansTiles(range)) cutEdge(from, to);
  else link(from, to, range);
}

// @inline
function link(from: v128, to: v128, range: v128): void {
  const index = i32x4.extract_lane(range, 0) + i32x4.extract_lane(range, 1) * bins.columns;
  const edge = allocate<Edge>();
  edge.from = from;
  edge.to = to;
  edge.earlier = bins.latest[index];
  bins.latest[index] = edge;
}

/** Cuts an edge where it leaves its first column of tiles, or else its first row, until each part lies in one tile. */
function cutEdge(from: v128, to: v128): void {
  spend(1);
  const range = tilesOf(from, to);
  if (!spansTiles(range)) {
    link(from, to, range);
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
  cutEdge(from, middle);
  cutEdge(middle, to);
}

/** Adds the edges of the tile in hand, which has this index. */
export function addBinnedEdges(index: i32): void {
  const corner = tileCorner();
  const weight = ink();
  for (let edge = bins.latest[index]; edge.exists; edge = edge.earlier) {
    addEdge(inTile(edge.from, corner), inTile(edge.to, corner), weight);
  }
}
