import type {Shapes} from "../layout/shapes.js";
import {Collector} from "./collector.js";
import {takeTrapezoids} from "./flat-topped.js";
import {sweepAll, sweepEach} from "./kernel/kernel.js";
import type {Primitives} from "./primitives.js";

/**
 * Cuts shapes into rectangles and flat-topped trapezoids, and clips them to the stamp. With `merge`, the pieces are
 * disjoint and cover the union. Without it each shape is cut on its own, and the pieces overlap as the shapes do.
 */
export function fracture(shapes: Shapes, {merge = true}: {merge?: boolean} = {}): Primitives {
  const {rects, points, starts, ...stamp} = shapes;
  if (!merge && starts.length < 2) return {...stamp, rects: clipRects(shapes), traps: new Float64Array(0)};
  const pieces = new Collector(merge ? undefined : clipRects(shapes));
  if (merge) sweepAll(shapes, pieces.add);
  else {
    const rest = takeTrapezoids(shapes, pieces.add);
    if (rest.starts.length > 1) sweepEach(rest, pieces.add);
  }
  return {...stamp, ...pieces.finish()};
}

function clipRects({rects, width, height}: Shapes): Float64Array {
  const clipped = new Float64Array(rects.length);
  let n = 0;
  for (let i = 0; i < rects.length; i += 4) {
    clipped[n] = Math.max(rects[i], 0);
    clipped[n + 1] = Math.max(rects[i + 1], 0);
    clipped[n + 2] = Math.min(rects[i + 2], width);
    clipped[n + 3] = Math.min(rects[i + 3], height);
    if (clipped[n] < clipped[n + 2] && clipped[n + 1] < clipped[n + 3]) n += 4;
  }
  return clipped.subarray(0, n);
}
