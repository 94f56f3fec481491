// Takes the host's rectangles into a block, a batch at a time. The flat ones come first, which are already in pixels. Then come
// runs of a cell's own boxes, which are placed here: that is several times as fast as in the window query.
import {Cell} from "./cell";
import {spend} from "./debug";
import {ONE, ROUNDER} from "./fixed";
import {HALF, input} from "./intake";
import {Point} from "./polygons";
import {copy} from "./records";
import {Rect} from "./rect";
import {allocate} from "./stack";

/** Few enough to be still in the cache when they are converted. */
export const RECT_BATCH = 512;

/** Has the host copy `count` corners, from the index `first` on, out of a `Shapes` value's `rects`. */
declare function fetchCorners(first: i32, count: i32, to: usize): void;
/** Has it write a `Run`, or copy some of that run's boxes. */
declare function fetchRun(index: i32, to: usize): void;
declare function fetchBoxes(index: i32, skipped: i32, count: i32, to: usize): void;

/** A `RectRun` of layout/query/rect-runs.ts. Each vector is an x and a y. */
@unmanaged
class Run {
  /** Where the cell's origin lies, in database units, and its magnification, which is negative where it is mirrored. */
  origin: v128;
  scale: v128;
  /** The stamp's corner, in pixels. */
  corner: v128;
  /** Subpixels a database unit. */
  steps: f64;
  /** Which of a box's four numbers become its low x and y. */
  lowX: f64;
  lowY: f64;
  count: f64;
}

/** How far the taking has come. */
@unmanaged
class Cursor {
  taken: i32;
  /** The run in hand, and how much of it is taken. */
  run: i32;
  takenOfRun: i32;
}

const run = changetype<Run>(memory.data(offsetof<Run>(), 16));
const cursor = changetype<Cursor>(memory.data(offsetof<Cursor>(), 16));
/** The low and then the high corner of each rectangle in a batch. */
const CORNERS = changetype<Point>(memory.data(2 * RECT_BATCH * 16, 16));

export function rewindRects(): void {
  cursor.taken = cursor.run = cursor.takenOfRun = 0;
}

// @inline
export function hasMoreRects(): bool {
  return cursor.taken < input.rectCount;
}

/** Lengthens the block's list by all the host's rectangles that touch it. */
export function takeAllRects(block: Cell): void {
  const count = block.rectCount;
  const rects = allocate<Rect>(count + input.rectCount);
  copy(rects, block.rects, count);
  block.rects = rects;
  block.rectsEnd = rects.plus(count);
  for (rewindRects(); hasMoreRects(); ) block.rectsEnd = takeRects(block.rectsEnd);
}

/** Writes the next batch to `out`, clipped to the block and in fixed point. Returns the end of that list. */
export function takeRects(out: Rect): Rect {
  return cursor.taken < input.flatCount ? takeFlatRects(out) : takeFromRun(out);
}

function takeFlatRects(out: Rect): Rect {
  const count = min(RECT_BATCH, input.flatCount - cursor.taken);
  spend(count);
  fetchCorners(2 * cursor.taken, 2 * count, CORNERS.address);
  cursor.taken += count;
  const centre = input.centre;
  const low = f64x2.splat(-HALF);
  const high = input.high;
  const rounder = f64x2.splat(ROUNDER / ONE);
  for (let corner = CORNERS, end = corner.plus(2 * count); corner < end; corner = corner.plus(2)) {
    out = addClipped(out, f64x2.sub(corner.vector, centre), f64x2.sub(corner.next.vector, centre), low, high, rounder);
  }
  return out;
}

function takeFromRun(out: Rect): Rect {
  if (cursor.takenOfRun === 0) fetchRun(cursor.run, changetype<usize>(run));
  const count = min(RECT_BATCH, i32(run.count) - cursor.takenOfRun);
  spend(count);
  fetchBoxes(cursor.run, cursor.takenOfRun, count, CORNERS.address);
  cursor.taken += count;
  cursor.takenOfRun += count;
  if (cursor.takenOfRun === i32(run.count)) {
    cursor.run++;
    cursor.takenOfRun = 0;
  }
  const origin = run.origin;
  const scale = run.scale;
  const steps = f64x2.splat(run.steps);
  const centre = f64x2.mul(f64x2.add(run.corner, input.centre), f64x2.splat(ONE));
  const low = f64x2.splat(-HALF * ONE);
  const high = f64x2.mul(input.high, f64x2.splat(ONE));
  const rounder = f64x2.splat(ROUNDER);
  const half = f64x2.splat(0.5);
  const lowX = 8 * i32(run.lowX);
  const lowY = 8 * i32(run.lowY);
  // The same side of a box's other corner is 16 bytes away.
  const highX = lowX ^ 16;
  const highY = lowY ^ 16;
  for (let box = CORNERS, end = box.plus(2 * count); box < end; box = box.plus(2)) {
    const a = snapped(sidesOf(box, lowX, lowY), origin, scale, steps, half);
    const b = snapped(sidesOf(box, highX, highY), origin, scale, steps, half);
    out = addClipped(out, f64x2.sub(a, centre), f64x2.sub(b, centre), low, high, rounder);
  }
  return out;
}

// @inline
function sidesOf(box: Point, x: i32, y: i32): v128 {
  return v128.load64_lane(box.address + y, v128.load64_zero(box.address + x), 1);
}

/** A cell's point in the window's subpixels. These are the window query's own operations, so that both round alike. */
// @inline
function snapped(point: v128, origin: v128, scale: v128, steps: v128, half: v128): v128 {
  return f64x2.floor(f64x2.add(f64x2.mul(f64x2.add(origin, f64x2.mul(scale, point)), steps), half));
}

/** Adds the part of the rectangle from `a` to `b` that lies between `low` and `high`, and returns the list's end. */
// @inline
function addClipped(out: Rect, a: v128, b: v128, low: v128, high: v128, rounder: v128): Rect {
  // A rectangle that misses the block comes out with no area, even if each corner is held on one side only.
  const from = f64x2.add(f64x2.pmax(a, low), rounder);
  const to = f64x2.add(f64x2.pmin(b, high), rounder);
  out.vector = i32x4.shuffle(from, to, 0, 2, 4, 6);
  return out.nextIf(i64x2.bitmask(f64x2.lt(from, to)) === 0b11);
}
