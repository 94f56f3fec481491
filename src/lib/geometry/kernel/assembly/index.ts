// The kernel's entry points. The host copies a stamp's shapes in, then asks for one block of it at a time.
// Comparisons stand in for min and max in the hot loops, because WebAssembly's own must look for NaN.
import {divide, Goal} from "./divide";
import {clipPolygons, describe, POLYGON} from "./polygons";
import {placeImage} from "./resolve";
import {release, reserve, top} from "./stack";
import {setDepth} from "./sweep";
import {ONE} from "./tile";

export {reserve, reset} from "./stack";

/** A block's side in pixels. Coordinates count from its centre, so that they fit 32 bits with 20 for the fraction. */
export const BLOCK = 2048;
const HALF = BLOCK / 2;

let inputRects: usize = 0;
let inputRectCount: usize = 0;
let inputPoints: usize = 0;
let inputStarts: usize = 0;
let inputPolygonCount: usize = 0;

/** Where the arrays of a `Shapes` value lie. */
export function setShapes(rects: usize, rectCount: usize, points: usize, starts: usize, polygonCount: usize): void {
  inputRects = rects;
  inputRectCount = rectCount;
  inputPoints = points;
  inputStarts = starts;
  inputPolygonCount = polygonCount;
}

/** Renders the block at (x, y) into an image of its own size: the union, or else the summed areas of rectangles. */
export function render(
  x: i32,
  y: i32,
  width: i32,
  height: i32,
  unite: bool,
  image: usize,
  stride: usize,
  float: bool,
): void {
  placeImage(image + usize(height - 1 - HALF) * stride + (usize(HALF) << (float ? 2 : 0)), stride, float);
  setDepth(1, i32.MAX_VALUE);
  run(unite ? Goal.Union : Goal.Sum, x, y, width, height, inputRectCount, 0, inputPolygonCount);
}

/** Emits disjoint trapezoids for where the number of shapes over a point is from `least` to `most`. */
export function merge(x: i32, y: i32, width: i32, height: i32, least: i32, most: i32): void {
  setDepth(least, most);
  run(Goal.Trapezoids, x, y, width, height, inputRectCount, 0, inputPolygonCount);
}

/** Emits the trapezoids of each polygon on its own. */
export function fractureEach(x: i32, y: i32, width: i32, height: i32): void {
  setDepth(1, i32.MAX_VALUE);
  for (let i: usize = 0; i < inputPolygonCount; i++) run(Goal.Trapezoids, x, y, width, height, 0, i, i + 1);
}

function run(goal: Goal, x: i32, y: i32, width: i32, height: i32, rectCount: usize, from: usize, to: usize): void {
  const mark = top;
  const centre = f64x2(x + HALF, y + HALF);
  const rects = reserve(rectCount << 4);
  const rectsEnd = takeRects(rectCount, centre, f64x2(width - HALF, height - HALF), rects);
  const polygons = reserve((to - from) * POLYGON);
  let end = takePolygons(from, to, centre, polygons);
  end = clipPolygons(polygons, end, 0, -HALF, 1, polygons);
  end = clipPolygons(polygons, end, 1, -HALF, 1, polygons);
  end = clipPolygons(polygons, end, 0, width - HALF, 0, polygons);
  end = clipPolygons(polygons, end, 1, height - HALF, 0, polygons);
  const cell = i32x4.mul(i32x4(-HALF, -HALF, width - HALF, height - HALF), i32x4.splat(i32(ONE)));
  divide(goal, cell, rects, rectsEnd, polygons, end);
  release(mark);
}

/** Clips the input's rectangles to the block and turns them to fixed point. */
function takeRects(count: usize, centre: v128, high: v128, out: usize): usize {
  const low = f64x2.splat(-HALF);
  // Adding this leaves the fixed-point value in the low 32 bits.
  const magic = f64x2.splat(f64(u64(3) << 51) / ONE);
  const end = inputRects + (count << 5);
  for (let at = inputRects; at < end; at += 32) {
    const a = f64x2.add(f64x2.pmin(f64x2.pmax(f64x2.sub(v128.load(at), centre), low), high), magic);
    const b = f64x2.add(f64x2.pmin(f64x2.pmax(f64x2.sub(v128.load(at, 16), centre), low), high), magic);
    v128.store(out, i32x4.shuffle(a, b, 0, 2, 4, 6));
    out += usize(i64x2.bitmask(f64x2.lt(a, b)) === 3) << 4;
  }
  return out;
}

function takePolygons(from: usize, to: usize, centre: v128, out: usize): usize {
  for (let i = from; i < to; i++) {
    const start = inputPoints + (load<usize>(inputStarts + (i << 2)) << 4);
    const size = inputPoints + (load<usize>(inputStarts + (i << 2), 4) << 4) - start;
    const first = reserve(size + 16);
    for (let at: usize = 0; at < size; at += 16) v128.store(first + at, f64x2.sub(v128.load(start + at), centre));
    if (describe(out, first, first + size)) out += POLYGON;
  }
  return out;
}
