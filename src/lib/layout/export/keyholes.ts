// GDSII has no holes. A boundary reaches each of its own along a cut of no width, and comes back the same way.

import {signedArea} from "../curves/flatten.js";
import {indexOfBoxes} from "../curves/ring.js";
import type {Box} from "../grid.js";

interface Cut {
  readonly hole: Ring;
  /** The hole's leftmost vertex, as an index into its points. */
  readonly entry: number;
  /** Where the cut meets the edge that it starts from, and how far along that edge. */
  readonly x: number;
  readonly share: number;
}

interface Ring {
  readonly points: ArrayLike<number>;
  /** By the index of the edge's first point. */
  readonly cuts: Map<number, Cut[]>;
}

/**
 * Polygons from contours that do not cross, with outlines anticlockwise and holes clockwise. Each cut runs from a hole's
 * leftmost vertex to the nearest edge on its left, which is of its outline or of another hole. So no cut crosses anything.
 */
export function keyholed(contours: readonly ArrayLike<number>[]): number[][] {
  const rings = contours.map((points): Ring => ({points, cuts: new Map()}));
  const edges = rings.flatMap((ring) => Array.from({length: ring.points.length / 2}, (_, i) => ({ring, at: 2 * i})));
  if (edges.length === 0) return [];
  const endsOf = ({ring: {points}, at}: (typeof edges)[number]): Box => {
    const next = (at + 2) % points.length;
    return [points[at], points[at + 1], points[next], points[next + 1]];
  };
  const index = indexOfBoxes(
    edges
      .map(endsOf)
      .map(([x0, y0, x1, y1]) => [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)]),
  );
  for (const hole of rings.filter(({points}) => signedArea(points) < 0)) {
    let entry = 0;
    for (let at = 2; at < hole.points.length; at += 2) if (hole.points[at] < hole.points[entry]) entry = at;
    const [holeX, y] = [hole.points[entry], hole.points[entry + 1]];
    let nearest: {edge: (typeof edges)[number]; x: number; share: number} | undefined;
    for (const edge of index.search(-Infinity, y, holeX, y).map((i) => edges[i])) {
      const [x0, y0, x1, y1] = endsOf(edge);
      // An edge that has the filled side on its right runs downwards.
      if (edge.ring === hole || y1 >= y0) continue;
      const share = (y - y0) / (y1 - y0);
      const x = x0 + share * (x1 - x0);
      if (x <= holeX && x > (nearest?.x ?? -Infinity)) nearest = {edge, x, share};
    }
    if (!nearest) throw new RangeError("A hole lies in no outline.");
    const {ring, at} = nearest.edge;
    ring.cuts.set(at, [...(ring.cuts.get(at) ?? []), {...nearest, hole, entry}]);
  }
  return rings.filter(({points}) => signedArea(points) > 0).map((outline) => trace(outline, 0, []));
}

function trace({points, cuts}: Ring, start: number, polygon: number[]): number[] {
  for (let step = 0; step < points.length; step += 2) {
    const at = (start + step) % points.length;
    polygon.push(points[at], points[at + 1]);
    for (const {hole, entry, x} of cuts.get(at)?.sort((a, b) => a.share - b.share) ?? []) {
      const y = hole.points[entry + 1];
      polygon.push(x, y);
      trace(hole, entry, polygon).push(hole.points[entry], y, x, y);
    }
  }
  return polygon;
}
