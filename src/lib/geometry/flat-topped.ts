import type {Shapes} from "../layout/shapes.js";
import type {TrapezoidSink} from "./kernel/kernel.js";

/**
 * Emits the polygons that are flat-topped trapezoids already and lie inside the stamp, as nearly all of a fractured layer
 * do. Returns the shapes without them.
 */
export function takeTrapezoids(shapes: Shapes, emit: TrapezoidSink): Shapes {
  const {points, starts} = shapes;
  const others: number[] = [];
  let size = 0;
  for (let i = 0; i + 1 < starts.length; i++) {
    if (emitTrapezoid(shapes, 2 * starts[i], 2 * starts[i + 1], emit)) continue;
    others.push(i);
    size += starts[i + 1] - starts[i];
  }
  if (others.length === starts.length - 1) return shapes;
  const rest = {...shapes, points: new Float64Array(2 * size), starts: new Uint32Array(others.length + 1)};
  for (const [to, i] of others.entries()) {
    rest.points.set(points.subarray(2 * starts[i], 2 * starts[i + 1]), 2 * rest.starts[to]);
    rest.starts[to + 1] = rest.starts[to] + starts[i + 1] - starts[i];
  }
  return rest;
}

/** A polygon is a trapezoid if one of its edges rises, one falls, and those two do not cross. */
function emitTrapezoid({points, width, height}: Shapes, first: number, end: number, emit: TrapezoidSink): boolean {
  if (end - first > 8) return false;
  let rising = -1;
  let falling = -1;
  for (let at = first, before = end - 2; at < end; before = at, at += 2) {
    const x = points[at];
    const y = points[at + 1];
    if (!(x >= 0 && x <= width && y >= 0 && y <= height)) return false;
    if (y === points[before + 1]) continue;
    if (y > points[before + 1] ? rising >= 0 : falling >= 0) return false;
    if (y > points[before + 1]) rising = at;
    else falling = at;
  }
  if (rising < 0) return true;
  const a0 = points[(rising === first ? end : rising) - 2];
  const b1 = points[(falling === first ? end : falling) - 2];
  const a1 = points[rising];
  const b0 = points[falling];
  if (a0 <= b0 && a1 <= b1) emit(points[falling + 1], points[rising + 1], a0, b0, a1, b1);
  else if (b0 <= a0 && b1 <= a1) emit(points[falling + 1], points[rising + 1], b0, a0, b1, a1);
  else return false;
  return true;
}
