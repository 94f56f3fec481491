// Strict readers take one XY record an element, so a longer polygon is cut into several.
import {InputError, option} from "../../base/errors.js";
import {formatCount} from "../limits.js";

/** The points that an XY record holds. A boundary's last point repeats its first. */
export const RECORD_POINTS = 8191;

/**
 * Polygons that each fit a record and together fill what this one does. It is cut at the median of its vertices, across
 * whichever axis leaves the smaller halves, until the parts are short enough.
 */
export function splitPolygon(points: ArrayLike<number>): ArrayLike<number>[] {
  if (points.length < 2 * RECORD_POINTS) return [points];
  const longer = (halves: number[][]): number => Math.max(halves[0].length, halves[1].length);
  const [halves] = [0, 1].map((axis) => cutInTwo(points, axis)).sort((a, b) => longer(a) - longer(b));
  if (longer(halves) >= points.length) {
    throw new InputError(
      `A polygon of ${formatCount(points.length / 2)} points winds too densely to be cut into GDSII's ${formatCount(RECORD_POINTS)}. Export it with ${option("fractured")}.`,
    );
  }
  return halves.filter(({length}) => length >= 6).flatMap(splitPolygon);
}

function cutInTwo(points: ArrayLike<number>, axis: number): number[][] {
  const sorted = Float64Array.from({length: points.length / 2}, (_, i) => points[2 * i + axis]).sort();
  const median = sorted[sorted.length >> 1];
  // A cut along the polygon's very edge would divide nothing.
  const isInside = median > sorted[0] && median < sorted[sorted.length - 1];
  const cut = isInside ? median : (sorted[0] + sorted[sorted.length - 1]) / 2;
  return [-1, 1].map((side) => clipped(points, axis, cut, side));
}

/** The part on one side of a line (Sutherland and Hodgman), which keeps every winding number on that side. */
function clipped(points: ArrayLike<number>, axis: number, cut: number, side: number): number[] {
  const part: number[] = [];
  const add = (onAxis: number, across: number): void => {
    // Of a run of vertices on the line, only the ends matter.
    if (onAxis === cut && part.at(axis - 2) === cut && part.at(axis - 4) === cut) part.length -= 2;
    part.push(axis === 0 ? onAxis : across, axis === 0 ? across : onAxis);
  };
  for (let at = 0, before = points.length - 2; at < points.length; before = at, at += 2) {
    const [from, to] = [points[before + axis] - cut, points[at + axis] - cut];
    const [fromAcross, toAcross] = [points[before + 1 - axis], points[at + 1 - axis]];
    if (from * to < 0) add(cut, fromAcross + (from / (from - to)) * (toAcross - fromAcross));
    if (to * side >= 0) add(points[at + axis], toAcross);
  }
  return part;
}
