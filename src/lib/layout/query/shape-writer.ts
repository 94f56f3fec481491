import {isAxisAligned} from "../cell-builder.js";
import {Doubles} from "../doubles.js";
import type {Grid} from "../grid.js";
import {LIMITS, stampTooFull} from "../limits.js";
import {type Shapes, SUBPIXELS} from "../shapes.js";
import {pointBounds} from "./boxes.js";
import type {RectRuns} from "./rect-runs.js";
import {type Linear, lowXOf, lowYOf} from "./transform.js";

// Queries are synchronous, so all can share the room that earlier ones grew.
const rects = new Doubles();
const points = new Doubles();
const starts = new Doubles();

/** A list longer than this is handed over, not copied and kept. */
const LARGE = 1 << 22;

function take(list: Doubles, borrow: boolean): Float64Array {
  if (list.values.length < LARGE) return borrow ? list.view() : list.copy();
  const values = list.view();
  list.values = new Float64Array(0);
  return values;
}

/** Fewer rectangles are quicker to place than to hand over. */
const SHORTEST_RUN = 16;

/** What `placeRects` applies. V8 knows a typed array's numbers for doubles, where it would check arguments at every turn of the loop. */
const placement = new Float64Array(9);
const [X, Y, SCALE_X, SCALE_Y, STEPS, LEFT, BOTTOM, WIDTH, HEIGHT] = placement.keys();

/** The query's inner loop. `lowX` and `lowY` are the sides of a box that become its low ones. Gives the new length of `out`. */
function placeRects(
  boxes: Float64Array,
  first: number,
  end: number,
  list: Uint32Array | undefined,
  lowX: number,
  lowY: number,
  out: Float64Array,
  oldLength: number,
): number {
  const x = placement[X];
  const y = placement[Y];
  const scaleX = placement[SCALE_X];
  const scaleY = placement[SCALE_Y];
  const steps = placement[STEPS];
  const left = placement[LEFT];
  const bottom = placement[BOTTOM];
  const width = placement[WIDTH];
  const height = placement[HEIGHT];
  const step = 1 / SUBPIXELS;
  const sideX = lowX & 3;
  const sideY = lowY & 3;
  let length = oldLength | 0;
  for (let k = first | 0, last = end | 0; k < last; k++) {
    const at = list ? list[k] << 2 : k << 2;
    const x0 = Math.floor((x + scaleX * boxes[at | sideX]) * steps + 0.5) * step - left;
    const x1 = Math.floor((x + scaleX * boxes[at | (sideX ^ 2)]) * steps + 0.5) * step - left;
    const y0 = Math.floor((y + scaleY * boxes[at | sideY]) * steps + 0.5) * step - bottom;
    const y1 = Math.floor((y + scaleY * boxes[at | (sideY ^ 2)]) * steps + 0.5) * step - bottom;
    out[length] = x0;
    out[length | 1] = y0;
    out[length | 2] = x1;
    out[length | 3] = y1;
    if (x0 < width && x1 > 0 && x0 < x1 && y0 < height && y1 > 0 && y0 < y1) length = (length + 4) | 0;
  }
  return length;
}

/**
 * Turns shapes in a frame's database units into a stamp's pixels, and keeps those whose boxes overlap the stamp. The
 * loops spell out `snap`: a call that the compiler fails to inline would allocate for each coordinate.
 */
export class ShapeWriter {
  private outlineStart = 0;

  /** `steps` is subpixels a database unit. `runs`, if given, gets the long runs of rectangles. Only one writer may be in use at a time. */
  constructor(
    private readonly grid: Grid,
    private readonly steps: number,
    private readonly runs?: RectRuns,
  ) {
    rects.length = points.length = starts.length = 0;
    starts.push(0);
    placement.set([steps, grid.left, grid.bottom, grid.width, grid.height], STEPS);
  }

  /** Adds boxes `first` up to `end`, or those at these places of a list, under a transform that keeps the axes. */
  addRects(boxes: Float64Array, first: number, end: number, linear: Linear, x: number, y: number, list?: Uint32Array) {
    if (!list && end - first >= SHORTEST_RUN && this.runs?.add({boxes, first, end, linear, x, y})) return;
    placement[X] = x;
    placement[Y] = y;
    placement[SCALE_X] = linear.a + linear.c;
    placement[SCALE_Y] = linear.b + linear.d;
    const out = rects.reserve(4 * (end - first));
    rects.length = placeRects(boxes, first, end, list, lowXOf(linear), lowYOf(linear), out, rects.length);
  }

  /** Adds vertices `start` up to `end` of a list of x, y pairs to the open outline. */
  addVertices(values: Float64Array, start: number, end: number, {a, b, c, d}: Linear, x: number, y: number): void {
    const {steps} = this;
    const step = 1 / SUBPIXELS;
    const {left, bottom} = this.grid;
    const out = points.reserve(end - start);
    let length = points.length;
    for (let at = start; at < end; at += 2) {
      out[length++] = Math.floor((x + (a * values[at] + c * values[at + 1])) * steps + 0.5) * step - left;
      out[length++] = Math.floor((y + (b * values[at] + d * values[at + 1])) * steps + 0.5) * step - bottom;
    }
    points.length = length;
  }

  closeOutline(): void {
    const start = this.outlineStart;
    const box = pointBounds(points.values, start, points.length);
    const x0 = box[0];
    const y0 = box[1];
    const x1 = box[2];
    const y1 = box[3];
    if (!(x0 < x1 && y0 < y1 && x0 < this.grid.width && y0 < this.grid.height && x1 > 0 && y1 > 0)) {
      points.length = start;
    } else if (points.length - start === 8 && isAxisAligned(points.values, start)) {
      // Rotations that add up to a quarter turn leave a rectangle axis-aligned.
      points.length = start;
      rects.pushPair(x0, y0);
      rects.pushPair(x1, y1);
    } else {
      if (points.length > 2 * LIMITS.stampVertices) throw stampTooFull(LIMITS.stampVertices, "vertices");
      starts.push(points.length / 2);
      this.outlineStart = points.length;
    }
  }

  finish(borrow: boolean): Shapes {
    const {width, height} = this.grid;
    return {
      width,
      height,
      rects: take(rects, borrow),
      points: take(points, borrow),
      starts: new Uint32Array(starts.view()),
    };
  }
}
