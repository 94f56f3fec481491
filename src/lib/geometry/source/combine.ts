// Boolean operations on one stamp's shapes. Once each operand is merged, every operation is a rule on how many shapes
// lie over a point, which the sweep already counts.
import {type Shapes, shapeCount, shapesOf} from "../../layout/shapes.js";
import {Collector} from "../collector.js";
import {fracture} from "../fracture.js";
import {sweepAll} from "../kernel/kernel.js";
import {toShapes} from "../primitives.js";
import type {Operator} from "./expression.js";

function join(parts: readonly Shapes[]): Shapes {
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

function atDepth(depth: number, parts: readonly Shapes[]): Shapes {
  const pieces = new Collector();
  sweepAll(join(parts), pieces.add, depth, depth);
  return toShapes({width: parts[0].width, height: parts[0].height, ...pieces.finish()});
}

export function combine(a: Shapes, operator: Operator, b: Shapes): Shapes {
  if (operator === "union") return join([a, b]);
  if (shapeCount(b) === 0) return operator === "intersection" ? b : a;
  if (shapeCount(a) === 0) return operator === "xor" ? b : a;
  const [left, right] = [a, b].map((shapes) => toShapes(fracture(shapes)));
  if (operator === "difference") return atDepth(1, [left, right, right]);
  return atDepth(operator === "xor" ? 1 : 2, [left, right]);
}

/** The rest of the stamp. */
export function complement(shapes: Shapes): Shapes {
  const {width, height} = shapes;
  const stamp = shapesOf(width, height, {rects: [[0, 0, width, height]]});
  // Any shape adds to the depth of the stamp's own rectangle, so these need no merging.
  return shapeCount(shapes) === 0 ? stamp : atDepth(1, [stamp, shapes]);
}
