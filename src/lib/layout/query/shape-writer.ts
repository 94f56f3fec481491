import {isUpright} from "../cell-builder.js";
import {Doubles} from "../doubles.js";
import type {Grid} from "../grid.js";
import {LIMITS, stampTooFull} from "../limits.js";
import {type Shapes, snap} from "../shapes.js";
import {pointBounds} from "./boxes.js";
import type {Linear} from "./transform.js";

// Queries are synchronous, so all can share the room that earlier ones grew.
const rects = new Doubles();
const points = new Doubles();
const starts = new Doubles();

/** A list longer than this is handed over, not copied and kept. */
const LARGE = 1 << 22;

function take(list: Doubles): Float64Array {
  if (list.values.length < LARGE) return list.copy();
  const values = list.view();
  list.values = new Float64Array(0);
  return values;
}

/** Turns shapes in a frame's database units into a stamp's pixels, and keeps those whose boxes overlap the stamp. */
export class ShapeWriter {
  private outlineStart = 0;

  /** `pixel` is in database units. Only one writer may be in use at a time. */
  constructor(
    private readonly grid: Grid,
    private readonly pixel: number,
  ) {
    rects.length = points.length = starts.length = 0;
    starts.push(0);
  }

  /** Adds boxes `first` up to `end`, under a transform that keeps the axes. This is the query's inner loop. */
  addRects(boxes: Float64Array, first: number, end: number, {a, b, c, d}: Linear, x: number, y: number): void {
    const {pixel} = this;
    const {left, bottom, width, height} = this.grid;
    const scaleX = a + c;
    const scaleY = b + d;
    // Which of a box's four numbers becomes the low x and the low y. The high ones are two further on, cyclically.
    const lowX = (a === 0 ? 1 : 0) + (scaleX < 0 ? 2 : 0);
    const lowY = (a === 0 ? 0 : 1) + (scaleY < 0 ? 2 : 0);
    const out = rects.reserve(4 * (end - first));
    let length = rects.length;
    for (let at = 4 * first; at < 4 * end; at += 4) {
      const x0 = snap((x + scaleX * boxes[at + lowX]) / pixel) - left;
      const x1 = snap((x + scaleX * boxes[at + (lowX ^ 2)]) / pixel) - left;
      if (x0 >= width || x1 <= 0 || x0 === x1) continue;
      const y0 = snap((y + scaleY * boxes[at + lowY]) / pixel) - bottom;
      const y1 = snap((y + scaleY * boxes[at + (lowY ^ 2)]) / pixel) - bottom;
      if (y0 >= height || y1 <= 0 || y0 === y1) continue;
      out[length] = x0;
      out[length + 1] = y0;
      out[length + 2] = x1;
      out[length + 3] = y1;
      length += 4;
    }
    rects.length = length;
  }

  /** Adds vertices `start` up to `end` of a list of x, y pairs to the open outline. */
  addVertices(values: Float64Array, start: number, end: number, {a, b, c, d}: Linear, x: number, y: number): void {
    const {pixel} = this;
    const {left, bottom} = this.grid;
    const out = points.reserve(end - start);
    let length = points.length;
    for (let at = start; at < end; at += 2) {
      out[length++] = snap((x + (a * values[at] + c * values[at + 1])) / pixel) - left;
      out[length++] = snap((y + (b * values[at] + d * values[at + 1])) / pixel) - bottom;
    }
    points.length = length;
  }

  closeOutline(): void {
    const start = this.outlineStart;
    const [x0, y0, x1, y1] = pointBounds(points.values, start, points.length);
    if (!(x0 < x1 && y0 < y1 && x0 < this.grid.width && y0 < this.grid.height && x1 > 0 && y1 > 0)) {
      points.length = start;
    } else if (points.length - start === 8 && isUpright(points.values, start)) {
      // Rotations that add up to a quarter turn leave a rectangle upright.
      points.length = start;
      rects.pushPair(x0, y0);
      rects.pushPair(x1, y1);
    } else {
      if (points.length > 2 * LIMITS.stampVertices) throw stampTooFull(LIMITS.stampVertices, "vertices");
      starts.push(points.length / 2);
      this.outlineStart = points.length;
    }
  }

  finish(): Shapes {
    const {width, height} = this.grid;
    return {width, height, rects: take(rects), points: take(points), starts: new Uint32Array(starts.view())};
  }
}
