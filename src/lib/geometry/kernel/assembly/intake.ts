// Takes the host's shapes into a cell for one block. Coordinates then count from the block's centre.
import {Cell, newCell} from "./cell";
import {dropCopies} from "./copies";
import {spend} from "./debug";
import {PIXEL} from "./fixed";
import {job} from "./job";
import {clipPolygons, closePolygon, Point, Polygon} from "./polygons";
import {Table} from "./records";
import {Axis, Side} from "./rect";
import {allocate} from "./stack";

/** A block's side in pixels: the most for which any difference of two fixed-point coordinates fits 32 bits. */
export const BLOCK = 2048;
export const HALF = BLOCK / 2;

/** Points that are fetched at a time: few enough to be still in the cache when they are converted. */
const BATCH = 1024;

/** Has the host copy `count` points, from the index `first` on, out of a `Shapes` value's `points`. */
declare function fetchVertices(first: i32, count: i32, to: usize): void;

@unmanaged
class Input {
  /** The block's centre in the stamp, and its high corner counted from there. */
  centre: v128;
  high: v128;
  /** All the rectangles, and those of them that are flat. The others are in runs. */
  rectCount: i32;
  flatCount: i32;
  starts: Table<i32>;
  polygonCount: i32;
}

export const input = changetype<Input>(memory.data(offsetof<Input>(), 16));

/** The block whose low corner is the pixel (x, y), with the polygons from `from` up to `to`. It has no rectangles yet. */
export function takeBlock(x: i32, y: i32, width: i32, height: i32, from: i32, to: i32): Cell {
  assert(width > 0 && width <= BLOCK && height > 0 && height <= BLOCK, "a block must fit fixed point");
  const cell = newCell(i32x4.mul(i32x4(-HALF, -HALF, width - HALF, height - HALF), i32x4.splat(PIXEL)));
  input.centre = f64x2(x + HALF, y + HALF);
  input.high = f64x2(width - HALF, height - HALF);
  cell.polygons = allocate<Polygon>(to - from);
  cell.polygonsEnd = takePolygons(from, to, cell.polygons);
  if (job.isUnion && cell.polygonCount > 1) dropCopies(cell);
  return cell;
}

function takePolygons(from: i32, to: i32, out: Polygon): Polygon {
  const starts = input.starts;
  for (let next = from; from < to; from = next) {
    do {
      assert(starts[next + 1] >= starts[next], "the starts of polygons must not fall");
      next++;
    } while (next < to && starts[next] - starts[from] < BATCH);
    out = takeBatch(from, next, out);
  }
  return out;
}

/** The vertices arrive at the end of their room, and move towards its start as each polygon gains its closing one. */
function takeBatch(from: i32, to: i32, out: Polygon): Polygon {
  const starts = input.starts;
  const centre = input.centre;
  const high = input.high;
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
