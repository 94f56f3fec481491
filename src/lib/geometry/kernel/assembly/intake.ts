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

/** The arrays of a `Shapes` value, which the host has copied onto the stack. */
@unmanaged
class Input {
  /** The low and then the high corner of each rectangle. */
  corners: Point;
  rectCount: i32;
  points: Point;
  starts: Table<i32>;
  polygonCount: i32;
}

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
  const end = input.corners.plus(2 * input.rectCount);
  for (let corner = input.corners; corner < end; corner = corner.plus(2)) {
    const a = f64x2.add(f64x2.pmin(f64x2.pmax(f64x2.sub(corner.vector, centre), low), high), rounder);
    const b = f64x2.add(f64x2.pmin(f64x2.pmax(f64x2.sub(corner.next.vector, centre), low), high), rounder);
    out.vector = i32x4.shuffle(a, b, 0, 2, 4, 6);
    const hasArea = i64x2.bitmask(f64x2.lt(a, b)) === 0b11;
    out = out.nextIf(hasArea);
  }
  return out;
}

function takePolygons(from: i32, to: i32, centre: v128, high: v128, out: Polygon): Polygon {
  for (let i = from; i < to; i++) {
    const given = input.points.plus(input.starts[i]);
    const count = input.starts[i + 1] - input.starts[i];
    assert(count >= 0, "the starts of polygons must not fall");
    spend(count);
    const first = allocate<Point>(count + 1);
    for (let k = 0; k < count; k++) first.plus(k).vector = f64x2.sub(given.plus(k).vector, centre);
    if (!closePolygon(out, first, first.plus(count))) continue;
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
