// A chain is a run of edges that only rises, or only falls. The sweep orders whole chains, so the many vertices of a
// curve are no events to it.
import {Cell} from "./cell";
import {spend} from "./debug";
import {toPixels} from "./fixed";
import {Point, Polygon} from "./polygons";
import {Item, none, Table} from "./records";
import {allocate, allocateTable, mark} from "./stack";

@unmanaged
export class Chain extends Item<Chain> {
  /** The bounding box. */
  bottom: f64;
  top: f64;
  left: f64;
  right: f64;
  /** The height up to which this chain is known to stay left of `neighbour`. */
  safe: f64;
  /** The height from which it has been the left side of a span whose right side is `partner`. */
  since: f64;
  /** The lower end of the edge in hand. */
  point: Point;
  /** 1 if the upper end of an edge is the next point of the polygon, and −1 if it is the one before. */
  step: i32;
  /** Its shape's winding number, where the sweep has got to on its way from left to right. */
  shapeWinding: Table<i32>;
  /** What crossing it from left to right adds to that. */
  winding: i32;
  neighbour: Chain;
  partner: Chain;
  /** `point` of this chain and of its partner, at `since`. */
  sincePoint: Point;
  partnerPoint: Point;
}

/** Edges that stay this close, in pixels, lie on one another. */
const COINCIDENT: f64 = 1e-9;
/** How many edges `orderedUntil` looks ahead. More would be wasted whenever the neighbours change. */
const LOOK_AHEAD = 128;

/** Puts the chains of all the cell's shapes on top of the stack, and returns the first. */
export function chainsOf(cell: Cell): Chain {
  const shapes = cell.rectCount + cell.polygonCount;
  let shapeWinding = allocateTable<i32>(shapes);
  shapeWinding.clear(shapes);
  let corners = allocate<Point>(4 * cell.rectCount);
  const chains = changetype<Chain>(mark());
  for (let rect = cell.rects; rect < cell.rectsEnd; rect = rect.next, shapeWinding = shapeWinding.from(1)) {
    for (let winding = 1; winding >= -1; winding -= 2, corners = corners.plus(2)) {
      const x = toPixels(winding > 0 ? rect.x0 : rect.x1);
      corners.vector = f64x2(x, toPixels(rect.y0));
      corners.next.vector = f64x2(x, toPixels(rect.y1));
      addChain(corners, corners.next, x, x, shapeWinding, winding);
    }
  }
  for (let polygon = cell.polygons; polygon < cell.polygonsEnd; polygon = polygon.next) {
    addChains(polygon, shapeWinding);
    shapeWinding = shapeWinding.from(1);
  }
  return chains;
}

function addChain(low: Point, high: Point, left: f64, right: f64, shapeWinding: Table<i32>, winding: i32): void {
  assert(low.y < high.y, "a chain must rise");
  const chain = allocate<Chain>();
  chain.bottom = low.y;
  chain.top = high.y;
  chain.left = left;
  chain.right = right;
  chain.point = low;
  chain.step = high > low ? 1 : -1;
  chain.shapeWinding = shapeWinding;
  chain.winding = winding;
  chain.neighbour = none<Chain>();
  chain.partner = none<Chain>();
}

function addChains(polygon: Polygon, shapeWinding: Table<i32>): void {
  spend(polygon.edgeCount);
  const first = changetype<Chain>(mark());
  const last = polygon.last;
  let area: f64 = 0;
  for (let point = polygon.first; point < last; ) {
    const start = point;
    const rise = point.next.y - point.y;
    if (rise === 0) {
      point = point.next;
      continue;
    }
    let left = point.x;
    let right = left;
    do {
      const x = point.next.x;
      area += (point.x + x) * (point.next.y - point.y);
      left = x < left ? x : left;
      right = x > right ? x : right;
      point = point.next;
    } while (point < last && (point.next.y - point.y) * rise > 0);
    if (rise > 0) addChain(start, point, left, right, shapeWinding, -1);
    else addChain(point, start, left, right, shapeWinding, 1);
  }
  // The non-zero rule does not mind the orientation, but coincident edges are ordered by which of them enters.
  if (area >= 0) return;
  for (let chain = first; chain.address < mark(); chain = chain.next) chain.winding *= -1;
}

/** Moves a chain on to the edge that continues upwards from y, and returns that edge's lower end. */
// @inline
export function advance(chain: Chain, y: f64): Point {
  assert(y < chain.top, "a chain cannot be followed past its top");
  let point = chain.point;
  const step = chain.step;
  while (point.plus(step).y <= y) point = point.plus(step);
  chain.point = point;
  return point;
}

/** x at height y, on the edge between two points. */
// @inline
export function xAt(low: Point, high: Point, y: f64): f64 {
  return y === high.y ? high.x : low.x + (high.x - low.x) * ((y - low.y) / (high.y - low.y));
}

/**
 * A height up to which chain a stays left of chain b, going up from y; y itself if it is not left of b there.
 *
 * Two edges are compared at the ends of the heights that they share, never at y. The answer for (b, a) is then the
 * exact opposite, whatever the rounding, so swapping neighbours always comes to an end. A pair that rounding puts in
 * the wrong order encloses no area to speak of.
 */
export function orderedUntil(a: Chain, b: Chain, y: f64, edges: i32 = LOOK_AHEAD): f64 {
  if (a.right < b.left) return Infinity;
  const end = a.top < b.top ? a.top : b.top;
  const stepA = a.step;
  const stepB = b.step;
  let lowA = advance(a, y);
  let lowB = advance(b, y);
  for (; edges > 0 && y < end; edges--) {
    spend(2);
    const highA = lowA.plus(stepA);
    const highB = lowB.plus(stepB);
    const high = highA.y < highB.y ? highA.y : highB.y;
    // Most edges are plainly apart: both ends of one are left of both ends of the other.
    const xsA = f64x2(lowA.x, highA.x);
    const apart = v128.and(f64x2.lt(xsA, f64x2.splat(lowB.x)), f64x2.lt(xsA, f64x2.splat(highB.x)));
    if (!i64x2.all_true(apart)) {
      const low = lowA.y > lowB.y ? lowA.y : lowB.y;
      const gapLow = xAt(lowB, highB, low) - xAt(lowA, highA, low);
      const gapHigh = xAt(lowB, highB, high) - xAt(lowA, highA, high);
      if (abs(gapLow) < COINCIDENT && abs(gapHigh) < COINCIDENT) {
        // Entering before leaving joins shapes that abut.
        if (a.winding < b.winding) return y;
      } else if (gapLow * gapHigh < 0 && abs(gapLow) >= COINCIDENT && abs(gapHigh) >= COINCIDENT) {
        // The gap is linear in y, so this is where it is zero.
        const crossing = min(high, low + (high - low) * (gapLow / (gapLow - gapHigh)));
        if (y < crossing) return gapLow > 0 ? crossing : y;
        if (gapHigh < 0) return y;
      } else if (gapLow + gapHigh < 0) return y;
    }
    y = high;
    lowA = select<Point>(highA, lowA, highA.y === high);
    lowB = select<Point>(highB, lowB, highB.y === high);
  }
  return y;
}
