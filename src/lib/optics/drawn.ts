// How far the print lies from the shapes as they were drawn. Most of that is the optics' doing, and no rasterizer's.
import Flatbush from "flatbush";
import {type Primitives, primitiveAt, primitiveCount} from "../geometry/primitives.js";

type Segment = readonly [x0: number, y0: number, x1: number, y1: number];

/** The outline of disjoint primitives. Where two abut along an axis-aligned edge, that stretch lies inside, and cancels. */
function outlineOf(primitives: Primitives): Segment[] {
  const segments: Segment[] = [];
  const [horizontal, vertical] = [new Map<number, number[]>(), new Map<number, number[]>()];
  const addEnds = (lines: Map<number, number[]>, at: number, from: number, to: number): void => {
    (lines.get(at) ?? (lines.set(at, []).get(at) as number[])).push(from, to);
  };
  for (let i = 0; i < primitiveCount(primitives); i++) {
    const [y0, y1, left0, right0, left1, right1] = primitiveAt(primitives, i);
    addEnds(horizontal, y0, left0, right0);
    addEnds(horizontal, y1, left1, right1);
    for (const [x0, x1] of [
      [left0, left1],
      [right0, right1],
    ]) {
      if (x0 === x1) addEnds(vertical, x0, y0, y1);
      else segments.push([x0, y0, x1, y1]);
    }
  }
  for (const lines of [horizontal, vertical]) {
    for (const [at, ends] of lines) {
      // Sorted and taken in pairs, the ends bound the stretches that an odd number of edges cover.
      ends.sort((a, b) => a - b);
      for (let i = 0; i < ends.length; i += 2) {
        const [from, to] = [ends[i], ends[i + 1]];
        if (to > from) segments.push(lines === horizontal ? [from, at, to, at] : [at, from, at, to]);
      }
    }
  }
  return segments;
}

function distanceToSegment(x: number, y: number, [x0, y0, x1, y1]: Segment): number {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const along = Math.max(0, Math.min(1, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy)));
  return Math.hypot(x - x0 - along * dx, y - y0 - along * dy);
}

/**
 * From each point of the printed contours to the nearest drawn edge, in pixels. The merged `drawn` shapes reach `margin`
 * pixels past the contours' window on every side. Nothing where there is no contour, or no drawn edge.
 */
export function distanceToDrawn(contours: readonly Float64Array[], drawn: Primitives, margin: number) {
  const segments = outlineOf(drawn);
  if (segments.length === 0) return undefined;
  const tree = new Flatbush(segments.length);
  for (const [x0, y0, x1, y1] of segments) tree.add(Math.min(x0, x1), y0, Math.max(x0, x1), y1);
  tree.finish();
  let [max, sum, count] = [0, 0, 0];
  for (const contour of contours) {
    for (let i = 0; i < contour.length; i += 2) {
      const [x, y] = [contour[i] + margin, contour[i + 1] + margin];
      // Where the window cuts a contour off, there is no printed edge.
      if (Math.min(x, y, drawn.width - x, drawn.height - y) <= margin + 1e-9) continue;
      const nearest = (found: number[]) => Math.min(...found.map((index) => distanceToSegment(x, y, segments[index])));
      // The nearest box need not hold the nearest edge, but it bounds the search.
      const bound = nearest(tree.neighbors(x, y, 1));
      const distance = Math.min(bound, nearest(tree.search(x - bound, y - bound, x + bound, y + bound)));
      [max, sum, count] = [Math.max(max, distance), sum + distance, count + 1];
    }
  }
  return count > 0 ? {max, mean: sum / count} : undefined;
}
