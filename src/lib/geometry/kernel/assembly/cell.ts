// A cell is a box of the stamp, with the shapes that touch it, clipped to it. Most steps of the kernel take a cell, and
// either finish it or cut it into smaller ones. They may reorder and overwrite its lists as they do so.
import {DEBUG, spend} from "./debug";
import {toPixels} from "./fixed";
import {clipPolygons, Polygon} from "./polygons";
import {Item, none} from "./records";
import {Axis, areEqual, half, intersect, Rect, Side} from "./rect";
import {allocate, release} from "./stack";

@unmanaged
export class Cell extends Item<Cell> {
  /** The box, in fixed point. `vector` reads all four. */
  x0: i32;
  y0: i32;
  x1: i32;
  y1: i32;
  rects: Rect;
  rectsEnd: Rect;
  polygons: Polygon;
  polygonsEnd: Polygon;

  @inline get box(): Rect {
    return changetype<Rect>(this);
  }

  @inline get rectCount(): i32 {
    return this.rects.countTo(this.rectsEnd);
  }

  @inline get polygonCount(): i32 {
    return this.polygons.countTo(this.polygonsEnd);
  }
}

/** A cell with no shapes yet. */
export function newCell(box: v128): Cell {
  const cell = allocate<Cell>();
  cell.vector = box;
  cell.rects = cell.rectsEnd = none<Rect>();
  cell.polygons = cell.polygonsEnd = none<Polygon>();
  return cell;
}

/** Whether one of the rectangles fills the cell, and so hides every other shape. */
export function isSolid(cell: Cell): bool {
  const box = cell.vector;
  spend(cell.rectCount);
  const end = cell.rects.plus(cell.rectCount & ~3);
  // Four are first tested together, for whether any has the box's low corner and any its high one.
  for (let rect = cell.rects; rect < end; rect = rect.plus(4)) {
    const first = v128.or(i64x2.eq(rect.vector, box), i64x2.eq(rect.next.vector, box));
    const second = v128.or(i64x2.eq(rect.plus(2).vector, box), i64x2.eq(rect.plus(3).vector, box));
    if (i64x2.bitmask(v128.or(first, second)) === 0b11 && hasBox(rect, rect.plus(4), box)) return true;
  }
  return hasBox(end, cell.rectsEnd, box);
}

// @inline
function hasBox(first: Rect, end: Rect, box: v128): bool {
  for (let rect = first; rect < end; rect = rect.next) if (areEqual(rect.vector, box)) return true;
  return false;
}

/** Of the polygons alone. */
export function edgeCount(cell: Cell): i32 {
  let edges = 0;
  for (let polygon = cell.polygons; polygon < cell.polygonsEnd; polygon = polygon.next) edges += polygon.edgeCount;
  return edges;
}

/** Asserts the invariant of a cell: every shape lies inside it, and has a width and a height. */
// @inline
export function checkCell(cell: Cell): void {
  // The release build would drop the assertion but keep the call, as it cannot tell that the loops end.
  if (DEBUG) assert(holdsItsShapes(cell), "a cell must hold its shapes");
}

function holdsItsShapes(cell: Cell): bool {
  for (let rect = cell.rects; rect < cell.rectsEnd; rect = rect.next) {
    if (rect.x0 >= rect.x1 || rect.y0 >= rect.y1) return false;
    if (!areEqual(intersect(rect.vector, cell.vector), rect.vector)) return false;
  }
  // A point where a sloped edge was clipped is only as exact as float64.
  const slack = 1e-6;
  for (let polygon = cell.polygons; polygon < cell.polygonsEnd; polygon = polygon.next) {
    if (!(polygon.x0 >= toPixels(cell.x0) - slack && polygon.x1 <= toPixels(cell.x1) + slack)) return false;
    if (!(polygon.y0 >= toPixels(cell.y0) - slack && polygon.y1 <= toPixels(cell.y1) + slack)) return false;
  }
  return true;
}

/**
 * Cuts a cell in two, and returns the high side as a new cell. The cell itself becomes the low side, with its
 * rectangles clipped in place.
 */
export function split(cell: Cell, axis: Axis, cut: i32): Cell {
  assert(cell.box.low(axis) < cut && cut < cell.box.high(axis), "a cut must run through its cell");
  const high = newCell(half(cell.vector, axis, cut, Side.High));
  cell.vector = half(cell.vector, axis, cut, Side.Low);
  const polygons = cell.polygons;
  const polygonsEnd = cell.polygonsEnd;
  high.polygons = allocate<Polygon>(cell.polygonCount);
  high.polygonsEnd = clipPolygons(polygons, polygonsEnd, axis, toPixels(cut), Side.High, high.polygons);
  cell.polygonsEnd = clipPolygons(polygons, polygonsEnd, axis, toPixels(cut), Side.Low, polygons);

  // Each rectangle is written to both lists, and kept in those that it reaches.
  const ceiling = half(i32x4.splat(i32.MAX_VALUE), axis, cut, Side.Low);
  const floor = half(i32x4.splat(i32.MIN_VALUE), axis, cut, Side.High);
  spend(cell.rectCount);
  let lowEnd = cell.rects;
  let highEnd = allocate<Rect>(cell.rectCount);
  high.rects = highEnd;
  for (let rect = cell.rects, end = cell.rectsEnd; rect < end; rect = rect.next) {
    const box = rect.vector;
    const reachesLow = rect.low(axis) < cut;
    const reachesHigh = rect.high(axis) > cut;
    lowEnd.vector = i32x4.min_s(box, ceiling);
    highEnd.vector = i32x4.max_s(box, floor);
    lowEnd = lowEnd.nextIf(reachesLow);
    highEnd = highEnd.nextIf(reachesHigh);
  }
  cell.rectsEnd = lowEnd;
  high.rectsEnd = highEnd;
  release(highEnd.address);
  return high;
}
