// Takes the host's shapes into a cell for one block. Coordinates then count from the block's centre.
import {Cell, newCell} from "./cell";
import {dropCopies} from "./copies";
import {spend} from "./debug";
import {ONE, PIXEL, ROUNDER} from "./fixed";
import {job} from "./job";
import {clipPolygons, closePolygon, Point, Polygon} from "./polygons";
import {Table} from "./records";
import {Axis, Rect, Side} from "./rect";
import {allocate} from "./stack";

/** A block's side in pixels: the most for which any difference of two fixed-point coordinates fits 32 bits. */
export const BLOCK = 2048;
export const HALF = BLOCK / 2;

/** Points that are fetched at a time: few enough to be still in the cache when they are converted. */
const BATCH = 1024;

/** Has the host copy `count` points, from the index `first` on, out of a `Shapes` value's `rects` or `points`. */
declare function fetchCorners(first: i32, count: i32, to: usize): void;
declare function fetchVertices(first: i32, count: i32, to: usize): void;

/** The rest of that value. */
@unmanaged
class Input {
  rectCount: i32;
  starts: Table<i32>;
  polygonCount: i32;
}

/** The low and then the high corner of each rectangle in a batch. */
const CORNERS = changetype<Point>(memory.data(BATCH * 16, 16));

export const input = changetype<Input>(memory.data(offsetof<Input>(), 16));

/** The block whose low corner is the pixel (x, y), with all the rectangles, and the polygons from `from` up to `to`. */
export function takeBlock(x: i32, y: i32, width: i32, height: i32, from: i32, to: i32): Cell {
  assert(width > 0 && width <= BLOCK && height > 0 && height <= BLOCK, "a block must fit fixed point");
  const cell = newCell(i32x4.mul(i32x4(-HALF, -HALF, width - HALF, height - HALF), i32x4.splat(PIXEL)));
  const centre = f64x2(x + HALF, y + HALF);
  const high = f64x2(width - HALF, height - HALF);
  cell.rects = allocate<Rect>(input.rectCount);
  cell.rectsEnd = takeRects(centre, high, cell.rects);
  const polygons = allocate<Polygon>(to - from);
  const end = takePolygons(from, to, centre, high, polygons);
  cell.polygons = polygons;
  cell.polygonsEnd = end;
  if (job.isUnion && cell.polygonCount > 1) dropCopies(cell);
  return cell;
}

/** Clips the rectangles to the block, whose high corner is given, and turns them into fixed point. */
function takeRects(centre: v128, high: v128, out: Rect): Rect {
  spend(input.rectCount);
  const low = f64x2.splat(-HALF);
  const rounder = f64x2.splat(ROUNDER / ONE);
  for (let first = 0; first < 2 * input.rectCount; first += BATCH) {
    const count = min(BATCH, 2 * input.rectCount - first);
    fetchCorners(first, count, CORNERS.address);
    for (let corner = CORNERS, end = corner.plus(count); corner < end; corner = corner.plus(2)) {
      const a = f64x2.add(f64x2.pmin(f64x2.pmax(f64x2.sub(corner.vector, centre), low), high), rounder);
      const b = f64x2.add(f64x2.pmin(f64x2.pmax(f64x2.sub(corner.next.vector, centre), low), high), rounder);
      out.vector = i32x4.shuffle(a, b, 0, 2, 4, 6);
      const hasArea = i64x2.bitmask(f64x2.lt(a, b)) === 0b11;
      out = out.nextIf(hasArea);
    }
  }
  return out;
}

function takePolygons(from: i32, to: i32, centre: v128, high: v128, out: Polygon): Polygon {
  const starts = input.starts;
  for (let next = from; from < to; from = next) {
    do {
      assert(starts[next + 1] >= starts[next], "the starts of polygons must not fall");
      next++;
    } while (next < to && starts[next] - starts[from] < BATCH);
    out = takeBatch(from, next, centre, high, out);
  }
  return out;
}

/** The vertices arrive at the end of their room, and move towards its start as each polygon gains its closing one. */
function takeBatch(from: i32, to: i32, centre: v128, high: v128, out: Polygon): Polygon {
  const starts = input.starts;
  const count = starts[to] - starts[from];
  spend(count);
  let point = allocate<Point>(count + to - from);
  let given = point.plus(to - from);
  fetchVertices(starts[from], count, given.address);
  for (let i = from; i < to; i++, point = point.next) {
    const first = point;
    for (const end = given.plus(starts[i + 1] - starts[i]); given < end; given = given.next, point = point.next) {
      point.vector = f64x2.sub(given.vector, centre);
    }
    if (!closePolygon(out, first, point)) continue;
    const inside = v128.and(f64x2.ge(out.low.vector, f64x2.splat(-HALF)), f64x2.le(out.high.vector, high));
    out = i64x2.all_true(inside) ? out.next : clipToBlock(out, high);
  }
  return out;
}

/** Clips a list of one polygon, and returns its new end. */
function clipToBlock(polygon: Polygon, high: v128): Polygon {
  let end = clipPolygons(polygon, polygon.next, Axis.X, -HALF, Side.High, polygon);
  end = clipPolygons(polygon, end, Axis.Y, -HALF, Side.High, polygon);
  end = clipPolygons(polygon, end, Axis.X, f64x2.extract_lane(high, 0), Side.Low, polygon);
  return clipPolygons(polygon, end, Axis.Y, f64x2.extract_lane(high, 1), Side.Low, polygon);
}
