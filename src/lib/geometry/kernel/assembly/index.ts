// The exact kernel's entry points. The host announces a stamp's shapes, then asks for one block of it at a time.
// docs/kernels.md is the map of this folder.
import {takeAllRects} from "./host-rects";
import {newImage} from "./image";
import {input, takeBlock} from "./intake";
import {Goal, job} from "./job";
import {emitLoneShapesUpTo, setLoneShapesAside} from "./lone-pieces";
import {convertManhattan} from "./manhattan";
import {Table} from "./records";
import {mark, release} from "./stack";
import {renderBlock} from "./tiles";
import {flushTrapezoids} from "./trapezoids";
import {uniteShapes} from "./unite-shapes";

export {resetMeter, routeCount, workDone} from "./debug";
export {BLOCK} from "./intake";
export {QUANTIZE_AT, QUANTIZE_BATCH, quantizeToFloats, quantizeToIntegers} from "./quantize";
export {reserve, reset} from "./stack";

/** The size of a `Shapes` value and of the runs beside it, and where its `starts` lie. Each block fetches the coordinates from the host. */
export function setShapes(flatCount: i32, inRuns: i32, starts: usize, polygonCount: i32): void {
  input.rectCount = flatCount + inRuns;
  input.flatCount = flatCount;
  input.starts = changetype<Table<i32>>(starts);
  input.polygonCount = polygonCount;
}

function setGoal(goal: Goal, leastDepth: i32 = 1, mostDepth: i32 = i32.MAX_VALUE): void {
  assert(leastDepth >= 1 && leastDepth <= mostDepth, "the depths to cover must be a range from 1 up");
  job.goal = goal;
  job.leastDepth = leastDepth;
  job.mostDepth = mostDepth;
}

/** Renders the block at (x, y), band by band: the union, or else the summed areas of rectangles. */
export function render(x: i32, y: i32, width: i32, height: i32, unite: bool, floats: bool, inverted: bool): void {
  const start = mark();
  setGoal(unite ? Goal.Union : Goal.Sum);
  job.floats = floats;
  job.inverted = inverted;
  newImage(width);
  renderBlock(takeBlock(x, y, width, height, 0, input.polygonCount));
  release(start);
}

/** Emits disjoint trapezoids for where the number of shapes over a point is from `least` to `most`. */
export function merge(x: i32, y: i32, width: i32, height: i32, least: i32, most: i32): void {
  const start = mark();
  setGoal(Goal.Trapezoids, least, most);
  const block = takeBlock(x, y, width, height, 0, input.polygonCount);
  takeAllRects(block);
  if (job.isUnion) {
    convertManhattan(block);
    setLoneShapesAside(block);
  }
  uniteShapes(block);
  emitLoneShapesUpTo(Infinity);
  flushTrapezoids();
  release(start);
}

/** Emits the trapezoids of each polygon on its own. */
export function fractureEach(x: i32, y: i32, width: i32, height: i32): void {
  assert(input.rectCount === 0, "rectangles need no fracture");
  const start = mark();
  setGoal(Goal.Trapezoids);
  for (let i = 0; i < input.polygonCount; i++) {
    uniteShapes(takeBlock(x, y, width, height, i, i + 1));
    release(start);
  }
  flushTrapezoids();
}
