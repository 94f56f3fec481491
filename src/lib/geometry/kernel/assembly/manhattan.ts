// Cuts polygons with no sloped edge, Manhattan polygons, into rectangles, which have a much faster union.
import {Cell} from "./cell";
import {spend, took} from "./debug";
import {toFixed} from "./fixed";
import {Polygon} from "./polygons";
import {copy, Item, none} from "./records";
import {Rect} from "./rect";
import {Route} from "./routes";
import {sort} from "./sort";
import {allocate, release} from "./stack";

/** The search in `toRects` is quadratic at worst. A longer polygon is tried again once cuts have shortened it. */
const MOST_EDGES = 512;

@unmanaged
class HorizontalEdge extends Item<HorizontalEdge> {
  /** 2 y for a bottom and 2 y + 1 for a top. Bottoms sort first, so that an edge which doubles back on itself cancels. */
  key: f64;
  x0: i32;
  x1: i32;
}

const EDGES = changetype<HorizontalEdge>(memory.data(MOST_EDGES * 16, 16));
/** Rectangles whose top is not known yet. */
const OPEN = changetype<Rect>(memory.data(MOST_EDGES * 16, 16));

// @inline
function isManhattan(polygon: Polygon): bool {
  return !polygon.sloped && polygon.edgeCount <= MOST_EDGES;
}

/** Replaces a cell's Manhattan polygons by rectangles. The longer list of rectangles goes on the stack. */
export function convertManhattan(cell: Cell): void {
  const end = cell.polygonsEnd;
  let room = 0;
  for (let polygon = cell.polygons; polygon < end; polygon = polygon.next) {
    if (isManhattan(polygon)) room += polygon.edgeCount;
  }
  if (room === 0) return;
  const count = cell.rectCount;
  const rects = allocate<Rect>(count + room);
  copy(rects, cell.rects, count);
  let rectsEnd = rects.plus(count);
  let kept = cell.polygons;
  for (let polygon = cell.polygons; polygon < end; polygon = polygon.next) {
    const longer = isManhattan(polygon) ? toRects(polygon, rectsEnd, rects.plus(count + room)) : none<Rect>();
    if (longer.exists) rectsEnd = longer;
    else {
      kept.copyFrom(polygon);
      kept = kept.next;
    }
  }
  cell.rects = rects;
  cell.rectsEnd = rectsEnd;
  cell.polygonsEnd = kept;
  release(rectsEnd.address);
}

/** Lists the horizontal edges from the lowest up, and returns the list's end. */
function sortEdges(polygon: Polygon): HorizontalEdge {
  const last = polygon.last;
  let area: f64 = 0;
  for (let point = polygon.first; point < last; point = point.next) area += (point.x - point.next.x) * point.y;
  // Going counter-clockwise, a top runs to the left.
  const clockwise = area < 0;
  let edge = EDGES;
  for (let point = polygon.first; point < last; point = point.next) {
    const from = toFixed(point.x);
    const to = toFixed(point.next.x);
    const isTop = to < from !== clockwise;
    edge.key = f64((i64(toFixed(point.y)) << 1) | i64(isTop));
    edge.x0 = min(from, to);
    edge.x1 = max(from, to);
    edge = edge.nextIf(from !== to);
  }
  sort(EDGES, edge);
  return edge;
}

/**
 * Writes rectangles whose union is the polygon, from `out` up to at most `limit`, and returns their end. Going up, each
 * bottom edge opens a rectangle and each top edge closes what lies under it.
 *
 * Returns none if there is too little room, or if a top finds nothing to close, which means that the polygon winds both
 * ways. It is then left to the general sweep.
 */
function toRects(polygon: Polygon, out: Rect, limit: Rect): Rect {
  let openEnd = OPEN;
  for (let edge = EDGES, end = sortEdges(polygon); edge < end; edge = edge.next) {
    const key = i64(edge.key);
    const y = i32(key >> 1);
    const x1 = edge.x1;
    if ((key & 1) === 0) {
      openEnd.vector = i32x4(edge.x0, y, x1, 0);
      openEnd = openEnd.next;
      continue;
    }
    for (let x = edge.x0; x < x1; ) {
      let under = OPEN;
      while (under < openEnd && (x < under.x0 || x >= under.x1)) under = under.next;
      spend(2 + OPEN.countTo(under));
      if (under === openEnd || out === limit) return none<Rect>();
      const left = under.x0;
      const bottom = under.y0;
      const right = under.x1;
      const closedTo = min(right, x1);
      out.vector = i32x4(x, bottom, closedTo, y);
      out = out.nextIf(bottom < y);
      // The open rectangle gives way to its parts on the left and the right of what was closed.
      openEnd = openEnd.previous;
      under.vector = openEnd.vector;
      openEnd.vector = i32x4(left, bottom, x, 0);
      openEnd = openEnd.nextIf(left < x);
      openEnd.vector = i32x4(closedTo, bottom, right, 0);
      openEnd = openEnd.nextIf(closedTo < right);
      assert(openEnd < OPEN.plus(MOST_EDGES), "each edge opens at most one more rectangle");
      x = closedTo;
    }
  }
  assert(openEnd === OPEN, "every rectangle that a polygon opens, it must close");
  took(Route.PolygonToRects);
  return out;
}
