// A chain is a run of edges that only rises, or only falls. The sweep orders whole chains, so the many vertices of a
// curve are no events to it. Horizontal edges belong to no chain: the winding number along a horizontal line is the sum of
// the chains to the left, and they do not change it.
import {spend} from "./debug";
import {toPixels} from "./fixed";
import {Point, Polygon} from "./polygons";
import {Item} from "./records";
import {Rect} from "./rect";
import {allocate} from "./stack";

@unmanaged
export class Chain extends Item<Chain> {
  /** It may start and end in the middle of an edge, so cutting a chain makes no new vertex and rounds none. */
  bottom: f64;
  top: f64;
  /** It lies between these. */
  left: f64;
  right: f64;
  /** The lower end of its first edge. */
  point: Point;
  /** 1 if the upper end of an edge is the next point of the polygon, and −1 if it is the one before. */
  step: i32;
  /** What crossing it from left to right adds to the winding number. */
  winding: i32;
  /** Chains that share this number, unless it is 0, are known not to cross. */
  outline: i32;

  @inline copyFrom(other: Chain): void {
    v128.store(this.address, v128.load(other.address));
    v128.store(this.address, v128.load(other.address, 16), 16);
    v128.store(this.address, v128.load(other.address, 32), 32);
  }

  /** Drops the edges that end at or below y, and returns the lower end of the one that continues upwards. */
  @inline advance(y: f64): Point {
    assert(y < this.top, "a chain cannot be followed past its top");
    let point = this.point;
    const step = this.step;
    while (point.plus(step).y <= y) point = point.plus(step);
    this.point = point;
    return point;
  }
}

/** x at height y, on the edge between two points. */
// @inline
export function xAt(low: Point, high: Point, y: f64): f64 {
  return y === high.y ? high.x : low.x + (high.x - low.x) * ((y - low.y) / (high.y - low.y));
}

/** Puts a rectangle's two sides on top of the stack. `corners` is room for their four ends. */
export function pushRectChains(rect: Rect, corners: Point, outline: i32): void {
  for (let winding = 1; winding >= -1; winding -= 2, corners = corners.plus(2)) {
    const x = toPixels(winding > 0 ? rect.x0 : rect.x1);
    corners.vector = f64x2(x, toPixels(rect.y0));
    corners.next.vector = f64x2(x, toPixels(rect.y1));
    pushChain(corners, corners.next, x, x, winding, outline);
  }
}

/** Puts a polygon's chains on top of the stack. Those that fall get the winding `falling`, and the others its opposite. */
export function pushPolygonChains(polygon: Polygon, falling: i32, outline: i32): void {
  spend(polygon.edgeCount);
  const last = polygon.last;
  for (let point = polygon.first; point < last; ) {
    const start = point;
    const rise = point.next.y - point.y;
    if (rise === 0) {
      point = point.next;
      continue;
    }
    let low = point.vector;
    let high = low;
    do {
      point = point.next;
      low = f64x2.pmin(low, point.vector);
      high = f64x2.pmax(high, point.vector);
    } while (point < last && (point.next.y - point.y) * rise > 0);
    const left = f64x2.extract_lane(low, 0);
    const right = f64x2.extract_lane(high, 0);
    if (rise > 0) pushChain(start, point, left, right, -falling, outline);
    else pushChain(point, start, left, right, falling, outline);
  }
}

// @inline
function pushChain(low: Point, high: Point, left: f64, right: f64, winding: i32, outline: i32): void {
  assert(low.y < high.y, "a chain must rise");
  const chain = allocate<Chain>();
  chain.bottom = low.y;
  chain.top = high.y;
  chain.left = left;
  chain.right = right;
  chain.point = low;
  chain.step = high > low ? 1 : -1;
  chain.winding = winding;
  chain.outline = outline;
}
