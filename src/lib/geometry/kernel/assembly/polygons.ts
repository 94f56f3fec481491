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

/**
 * Makes a polygon of the points from `first` up to `end`, where there must be room for one more. Returns false if they
 * cannot enclose any area.
 */
// @inline
export function closePolygon(polygon: Polygon, first: Point, end: Point): bool {
  if (first.countTo(end) < 3) return false;
  let previous = first.vector;
  end.vector = previous;
  let low = previous;
  let high = previous;
  let sloped = i64x2.splat(0);
  for (let point = first; point < end; point = point.next) {
    const vertex = point.next.vector;
    // An edge is sloped if it moves in both lanes.
    const moved = f64x2.ne(vertex, previous);
    sloped = v128.or(sloped, v128.and(moved, i64x2.shuffle(moved, moved, 1, 0)));
    low = f64x2.pmin(low, vertex);
    high = f64x2.pmax(high, vertex);
    previous = vertex;
  }
  polygon.low.vector = low;
  polygon.high.vector = high;
  polygon.first = first;
  polygon.last = end;
  polygon.sloped = v128.any_true(sloped);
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
  const inwards: f64 = side === Side.High ? 1 : -1;
  const last = polygon.last;
  // At worst every second vertex gives way to two crossings.
  const first = allocate<Point>(((3 * polygon.edgeCount) >> 1) + 2);
  let out = first;
  let point = polygon.first;
  while (point < last) {
    const inside = (point.along(axis) - cut) * inwards > 0;
    if (inside) {
      do {
        out.vector = point.vector;
        out = out.next;
        point = point.next;
      } while (point < last && (point.along(axis) - cut) * inwards > 0);
    } else {
      do point = point.next;
      while (point < last && (point.along(axis) - cut) * inwards <= 0);
    }
    if ((point.along(axis) - cut) * inwards > 0 === inside) break;
    // Measuring from the outer end makes an edge that two shapes share cross at one point, whichever way they run.
    const outer = inside ? point : point.previous;
    const inner = inside ? point.previous : point;
    const share = (cut - outer.along(axis)) / (inner.along(axis) - outer.along(axis));
    out.vector = f64x2.add(outer.vector, f64x2.mul(f64x2.sub(inner.vector, outer.vector), f64x2.splat(share)));
    out.setAlong(axis, cut);
    out = out.next;
  }
  release(out.next.address);
  return closePolygon(result, first, out);
}
