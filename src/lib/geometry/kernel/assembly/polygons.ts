// Lists of polygons, and clipping them to one side of a cut. Coordinates are float64 pixels.
import {spend} from "./debug";
import {Item} from "./records";
import {Axis, Side} from "./rect";
import {allocate, release} from "./stack";

@unmanaged
export class Point extends Item<Point> {
  x: f64;
  y: f64;

  @inline along(axis: Axis): f64 {
    return load<f64>(this.address + (usize(axis) << 3));
  }

  @inline setAlong(axis: Axis, value: f64): void {
    store<f64>(this.address + (usize(axis) << 3), value);
  }
}

@unmanaged
export class Polygon extends Item<Polygon> {
  /** The bounding box. */
  x0: f64;
  y0: f64;
  x1: f64;
  y1: f64;
  /** The vertices. `last` repeats `first`, so every point before it starts an edge that ends at the next point. */
  first: Point;
  last: Point;
  /** Whether any edge is neither horizontal nor vertical. */
  sloped: bool;
  /** The next in its tile's bin. */
  link: Polygon;

  @inline get low(): Point {
    return changetype<Point>(this);
  }

  @inline get high(): Point {
    return this.low.next;
  }

  @inline get edgeCount(): i32 {
    return this.first.countTo(this.last);
  }

  /** The vertices are shared, not copied. */
  @inline copyFrom(other: Polygon): void {
    v128.store(this.address, v128.load(other.address));
    v128.store(this.address, v128.load(other.address, 16), 16);
    v128.store(this.address, v128.load(other.address, 32), 32);
  }
}

/** For the edge that starts at a point. */
// @inline
function isSloped(point: Point): bool {
  return i64x2.bitmask(f64x2.ne(point.vector, point.next.vector)) === 0b11;
}

/**
 * Makes a polygon of the points from `first` up to `end`, where there must be room for one more. Returns false if they
 * cannot enclose any area.
 */
// @inline
export function closePolygon(polygon: Polygon, first: Point, end: Point): bool {
  if (first.countTo(end) < 3) return false;
  end.vector = first.vector;
  let low = first.vector;
  let high = low;
  // Taking two vertices a turn halves the chain of comparisons that wait for one another.
  for (let point = first.next; point < end; point = point.plus(2)) {
    low = f64x2.pmin(low, f64x2.pmin(point.vector, point.next.vector));
    high = f64x2.pmax(high, f64x2.pmax(point.vector, point.next.vector));
  }
  let sloped = false;
  for (let point = first; point < end; point = point.plus(2)) {
    sloped = isSloped(point) | isSloped(point.nextIf(point.next < end));
    if (sloped) break;
  }
  polygon.low.vector = low;
  polygon.high.vector = high;
  polygon.first = first;
  polygon.last = end;
  polygon.sloped = sloped;
  return i64x2.all_true(f64x2.lt(low, high));
}

/** Writes to `out`, which may be the list itself, what lies on one side of a cut. Returns the end of the new list. */
export function clipPolygons(first: Polygon, end: Polygon, axis: Axis, cut: f64, side: Side, out: Polygon): Polygon {
  spend(first.countTo(end));
  for (let polygon = first; polygon < end; polygon = polygon.next) {
    const reachesLow = polygon.low.along(axis) < cut;
    const reachesHigh = polygon.high.along(axis) > cut;
    if (reachesLow && reachesHigh) out = out.nextIf(clip(polygon, axis, cut, side, out));
    else if (side === Side.High ? reachesHigh : reachesLow) {
      out.copyFrom(polygon);
      out = out.next;
    }
  }
  return out;
}

/**
 * Sutherland–Hodgman: keeps each run of vertices that is inside, and replaces each run that is outside by the two points
 * where it crosses the cut. That keeps the winding number of every point inside, even if the polygon crosses itself.
 */
export function clip(polygon: Polygon, axis: Axis, cut: f64, side: Side, result: Polygon): bool {
  spend(polygon.edgeCount);
  // At worst every second vertex gives way to two crossings.
  const first = allocate<Point>(((3 * polygon.edgeCount) >> 1) + 2);
  const end =
    side === Side.High ? keepSide(polygon, axis, cut, true, first) : keepSide(polygon, axis, cut, false, first);
  release(end.next.address);
  return closePolygon(result, first, end);
}

// @inline
function isInside(point: Point, axis: Axis, cut: f64, high: bool): bool {
  return high ? point.along(axis) > cut : point.along(axis) < cut;
}

// @inline
function keepSide(polygon: Polygon, axis: Axis, cut: f64, high: bool, out: Point): Point {
  const last = polygon.last;
  for (let point = polygon.first; point < last; ) {
    const inside = isInside(point, axis, cut, high);
    if (inside) {
      do {
        out.vector = point.vector;
        out = out.next;
        point = point.next;
        if (point === last) break;
      } while (isInside(point, axis, cut, high));
    } else {
      do {
        point = point.next;
        if (point === last) break;
      } while (!isInside(point, axis, cut, high));
    }
    if (isInside(point, axis, cut, high) === inside) break;
    // Measuring from the outer end makes an edge that two shapes share cross at one point, whichever way they run.
    const outer = inside ? point : point.previous;
    const inner = inside ? point.previous : point;
    const share = (cut - outer.along(axis)) / (inner.along(axis) - outer.along(axis));
    out.vector = f64x2.add(outer.vector, f64x2.mul(f64x2.sub(inner.vector, outer.vector), f64x2.splat(share)));
    out.setAlong(axis, cut);
    out = out.next;
  }
  return out;
}
