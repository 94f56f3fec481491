// How far the print lies from the shapes as they were drawn. Most of that is the optics' doing, and no rasterizer's.
import Flatbush from "flatbush";
import {type Primitives, primitiveAt, primitiveCount} from "../geometry/primitives.js";

type Segment = Readonly<Record<"x0" | "y0" | "x1" | "y1", number>>;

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
      else segments.push({x0, y0, x1, y1});
    }
  }
  for (const lines of [horizontal, vertical]) {
    for (const [at, ends] of lines) {
      // Sorted and taken in pairs, the ends bound the stretches that an odd number of edges cover.
      ends.sort((a, b) => a - b);
      for (let i = 0; i < ends.length; i += 2) {
        const [from, to] = [ends[i], ends[i + 1]];
        if (to > from)
          segments.push(lines === horizontal ? {x0: from, y0: at, x1: to, y1: at} : {x0: at, y0: from, x1: at, y1: to});
      }
    }
  }
  return segments;
}

function squaredDistance(x: number, y: number, {x0, y0, x1, y1}: Segment): number {
  const dx = x1 - x0;
  const dy = y1 - y0;
  const along = Math.max(0, Math.min(1, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy)));
  return (x - x0 - along * dx) ** 2 + (y - y0 - along * dy) ** 2;
}

/** Points of a contour that share one search for the edges near them. */
const RUN = 24;

/**
 * From each point of the printed contours to the nearest drawn edge, in pixels. The merged `drawn` shapes reach `margin`
 * pixels past the contours' window on every side. Nothing where there is no contour, or no drawn edge.
 */
export function distanceToDrawn(contours: readonly Float64Array[], drawn: Primitives, margin: number) {
  const segments = outlineOf(drawn);
  if (segments.length === 0) return undefined;
  const tree = new Flatbush(segments.length);
  for (const {x0, y0, x1, y1} of segments) tree.add(Math.min(x0, x1), y0, Math.max(x0, x1), y1);
  tree.finish();
  function nearest(x: number, y: number, among: readonly number[]): number {
    let least = Infinity;
    for (const index of among) least = Math.min(least, squaredDistance(x, y, segments[index]));
    return Math.sqrt(least);
  }
  let [max, sum, count] = [0, 0, 0];
  // Printed edges are all about as far from the drawn ones, so the search starts as wide as the last one had to be.
  let reach = 1;
  for (const contour of contours) {
    for (let start = 0; start < contour.length; start += 2 * RUN) {
      const end = Math.min(contour.length, start + 2 * RUN);
      let [x0, y0, x1, y1] = [Infinity, Infinity, -Infinity, -Infinity];
      for (let i = start; i < end; i += 2) {
        x0 = Math.min(x0, contour[i] + margin);
        x1 = Math.max(x1, contour[i] + margin);
        y0 = Math.min(y0, contour[i + 1] + margin);
        y1 = Math.max(y1, contour[i + 1] + margin);
      }
      const search = () => tree.search(x0 - reach, y0 - reach, x1 + reach, y1 + reach);
      let near = search();
      let farthest = 0;
      for (let i = start; i < end; i += 2) {
        const x = contour[i] + margin;
        const y = contour[i + 1] + margin;
        // Where the window cuts a contour off, there is no printed edge.
        if (Math.min(x, y, drawn.width - x, drawn.height - y) <= margin + 1e-9) continue;
        let distance = nearest(x, y, near);
        while (distance > reach) {
          reach = Math.min(2 * reach, 2 * distance);
          near = search();
          distance = nearest(x, y, near);
        }
        farthest = Math.max(farthest, distance);
        sum += distance;
        count++;
      }
      max = Math.max(max, farthest);
      reach = Math.max(1, 1.5 * farthest);
    }
  }
  return count > 0 ? {max, mean: sum / count} : undefined;
}
