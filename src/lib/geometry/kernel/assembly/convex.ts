// Convex polygons, which cannot cross themselves and are easy to tell apart.
import {spend} from "./debug";
import {toPixels} from "./fixed";
import {Point, Polygon} from "./polygons";
import {Rect} from "./rect";

/**
 * 1 for a convex polygon that runs counter-clockwise, −1 for one that runs clockwise, and otherwise 0.
 *
 * A polygon is convex if it turns the same way at every vertex, and goes round once: then its edges change between rising
 * and not rising just twice. One with a vertex at which it does not turn is not taken for convex, as that may be a spike.
 */
// @inline
export function convexTurn(polygon: Polygon): i32 {
  const last = polygon.last;
  let before = f64x2.sub(last.vector, last.previous.vector);
  let rose = f64x2.extract_lane(before, 1) > 0;
  let left = true;
  let right = true;
  let changes = 0;
  for (let point = polygon.first; point < last; point = point.next) {
    spend(1);
    const edge = f64x2.sub(point.next.vector, point.vector);
    const turn = cross(before, edge);
    left &= turn > 0;
    right &= turn < 0;
    if (!(left | right)) return 0;
    const rises = f64x2.extract_lane(edge, 1) > 0;
    changes += i32(rises !== rose);
    rose = rises;
    before = edge;
  }
  return changes === 2 ? i32(left) - i32(right) : 0;
}

/** Positive if b points to the left of a. */
// @inline
export function cross(a: v128, b: v128): f64 {
  const products = f64x2.mul(a, i64x2.shuffle(b, b, 1, 0));
  return f64x2.extract_lane(products, 0) - f64x2.extract_lane(products, 1);
}

/** Comparing every edge with every vertex is worth it up to this many pairs of them. */
const MOST_PAIRS = 256;
/** Leeways: how far shapes may reach into one another, in pixels, and count as apart. Clipping a shared edge leaves noise. */
export const ABUTTING: f64 = 1e-12;
/** This one asks for a gap, wider than any that the sweep closes. */
export const CLEAR: f64 = -1e-7;

/**
 * Two convex shapes share no area exactly if one lies wholly outside an edge of the other. Axis-aligned edges are left to
 * the caller's test of their boxes. Each polygon comes with its `convexTurn`. False may also mean that it is not known.
 */
// @inline
export function areApart(a: Polygon, turnA: i32, b: Polygon, turnB: i32, leeway: f64): bool {
  if (u64(a.edgeCount) * u64(b.edgeCount) > u64(MOST_PAIRS)) return false;
  return separates(a, turnA, b.first, b.last, leeway) || separates(b, turnB, a.first, a.last, leeway);
}

const CORNERS = changetype<Point>(memory.data(4 * 16, 16));

/** `areApart` for a rectangle and a polygon. */
export function isOutsideAnEdge(rect: Rect, polygon: Polygon, turn: i32, leeway: f64): bool {
  if (4 * polygon.edgeCount > MOST_PAIRS) return false;
  const low = f64x2(toPixels(rect.x0), toPixels(rect.y0));
  const high = f64x2(toPixels(rect.x1), toPixels(rect.y1));
  CORNERS.vector = low;
  CORNERS.plus(1).vector = high;
  CORNERS.plus(2).vector = i64x2.shuffle(low, high, 0, 3);
  CORNERS.plus(3).vector = i64x2.shuffle(low, high, 2, 1);
  return separates(polygon, turn, CORNERS, CORNERS.plus(4), leeway);
}

/** Whether the polygon is convex, and has a sloped edge with all the points outside it. */
function separates(polygon: Polygon, turn: i32, first: Point, end: Point, leeway: f64): bool {
  if (turn === 0) return false;
  const inwards = f64x2.splat(f64(turn));
  for (let from = polygon.first, last = polygon.last; from < last; from = from.next) {
    const edge = f64x2.mul(f64x2.sub(from.next.vector, from.vector), inwards);
    if (!i64x2.all_true(f64x2.ne(edge, f64x2.splat(0)))) continue;
    const noise = leeway * (abs(f64x2.extract_lane(edge, 0)) + abs(f64x2.extract_lane(edge, 1)));
    let inside = false;
    for (let point = first; point < end; point = point.next) {
      spend(1);
      inside |= cross(edge, f64x2.sub(point.vector, from.vector)) > noise;
    }
    if (!inside) return true;
  }
  return false;
}
