// Boolean operations on one stamp's shapes. Once each operand is merged, every operation is a rule on how many shapes
// lie over a point, which the sweep already counts.
import {type Shapes, shapeCount} from "../../layout/shapes.js";
import {shapesOf} from "../../layout/shapes-of.js";
import {Collector} from "../collector.js";
import {sweepAll, type TrapezoidSink} from "../kernel/kernel.js";
import {toShapes} from "../primitives.js";
import type {Operator} from "./expression.js";

/** The shapes of all the parts, whose union is the union of the parts. */
export function join(parts: readonly Shapes[]): Shapes {
  if (parts.length === 1) return parts[0];
  const total = (size: (part: Shapes) => number): number => parts.reduce((sum, part) => sum + size(part), 0);
  const rects = new Float64Array(total((part) => part.rects.length));
  const points = new Float64Array(total((part) => part.points.length));
  const starts = new Uint32Array(total((part) => part.starts.length - 1) + 1);
  let [rect, point, polygon] = [0, 0, 0];
  for (const part of parts) {
    rects.set(part.rects, rect);
    points.set(part.points, point);
    for (let i = 1; i < part.starts.length; i++) starts[++polygon] = point / 2 + part.starts[i];
    rect += part.rects.length;
    point += part.points.length;
  }
  return {...parts[0], rects, points, starts};
}

/** Thrown by an operation that would make more pieces than it was allowed. */
export class TooManyPieces extends Error {}

const ANY_DEPTH = 2 ** 31 - 1;

/** Where from `least` to `most` shapes lie over a point. */
function atDepths(least: number, most: number, parts: readonly Shapes[], allowance = Infinity): Shapes {
  const pieces = new Collector();
  let left = allowance;
  const add: TrapezoidSink = (y0, y1, left0, right0, left1, right1) => {
    if (--left < 0) throw new TooManyPieces();
    pieces.add(y0, y1, left0, right0, left1, right1);
  };
  sweepAll(join(parts), add, least, most);
  return toShapes({width: parts[0].width, height: parts[0].height, ...pieces.finish()});
}

/** `allowance` is the most pieces that any step may make. */
export function combine(a: Shapes, operator: Operator, b: Shapes, allowance = Infinity): Shapes {
  if (operator === "union") return join([a, b]);
  if (shapeCount(b) === 0) return operator === "intersection" ? b : a;
  if (shapeCount(a) === 0) return operator === "xor" ? b : a;
  const [left, right] = [a, b].map((shapes) => atDepths(1, ANY_DEPTH, [shapes], allowance));
  const depth = operator === "intersection" ? 2 : 1;
  return atDepths(depth, depth, operator === "difference" ? [left, right, right] : [left, right], allowance);
}

/**
 * About how often the edges of some shapes cross in their stamp. Lines that run a distance X across a box and a distance
 * Y up it, evenly spread, cross X Y / area times. Shapes that crowd into parts of the box cross more often.
 */
export function likelyCrossings(operands: readonly Shapes[]): number {
  const {width, height} = operands[0];
  const clamp = (value: number, most: number): number => Math.min(Math.max(value, 0), most);
  let [across, up, left, bottom, right, top] = [0, 0, width, height, 0, 0];
  const addEdges = (times: number, x0: number, y0: number, x1: number, y1: number): void => {
    const low = clamp(Math.min(y0, y1), height);
    const high = clamp(Math.max(y0, y1), height);
    const start = clamp(Math.min(x0, x1), width);
    const end = clamp(Math.max(x0, x1), width);
    if (high > 0 && low < height) across += times * (end - start);
    if (end > 0 && start < width) up += times * (high - low);
    left = Math.min(left, start);
    right = Math.max(right, end);
    bottom = Math.min(bottom, low);
    top = Math.max(top, high);
  };
  for (const {rects, points, starts} of operands) {
    for (let i = 0; i < rects.length; i += 4) addEdges(2, rects[i], rects[i + 1], rects[i + 2], rects[i + 3]);
    for (let i = 1; i < starts.length; i++) {
      for (let at = 2 * starts[i - 1], before = 2 * starts[i] - 2; at < 2 * starts[i]; before = at, at += 2) {
        addEdges(1, points[before], points[before + 1], points[at], points[at + 1]);
      }
    }
  }
  return across * up > 0 ? (across * up) / ((right - left) * (top - bottom)) : 0;
}

/** The rest of the stamp. */
export function complement(shapes: Shapes): Shapes {
  const {width, height} = shapes;
  const stamp = shapesOf(width, height, {rects: [[0, 0, width, height]]});
  // Any shape adds to the depth of the stamp's own rectangle, so these need no merging.
  return shapeCount(shapes) === 0 ? stamp : atDepths(1, 1, [stamp, shapes]);
}
