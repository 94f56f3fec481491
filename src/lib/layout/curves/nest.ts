// Which outlines are holes. One inside another is, one inside a hole is an island, and those that only overlap unite.
import {Clipper, FillRule} from "clipper2-ts";
import {unite} from "../query/boxes.js";
import {type Curve, fromPairs, NODE, reversed, withCuts} from "./curve.js";
import {flattened, signedArea, sizeOf} from "./flatten.js";
import {asCircle, boxHolds, grown, indexOfBoxes, Ring, TOUCHING} from "./ring.js";

export interface Nested {
  readonly ring: Ring;
  /** The outlines next around it. */
  readonly parents: Nested[];
  /** The length of the longest chain of outlines around it. Odd for a hole. */
  depth: number;
  /** Set if it is only a copy of that outline. */
  original?: Nested;
  /** The latest outline that it was found to lie around, by way of others. */
  isAround?: Nested;
}

/** One for each curve, in order. */
export function nest(curves: readonly Curve[]): Nested[] {
  const all = curves.map(
    (curve): Nested => ({ring: new Ring(curve), parents: [], depth: 0, original: undefined, isAround: undefined}),
  );
  if (all.length < 2) return all;
  const girth = ({ring: {box}}: Nested): number => box[2] - box[0] + box[3] - box[1];
  const bySize = all.toSorted((a, b) => girth(b) - girth(a));
  const reaches = bySize.map(({ring}) => grown(ring.box, TOUCHING));
  const index = indexOfBoxes(reaches);
  const begun = new Set<Nested>();

  function settle(inner: Nested): void {
    if (begun.has(inner)) return;
    begun.add(inner);
    const {box} = inner.ring;
    const mayHold = (i: number): boolean => {
      const outer = bySize[i];
      return outer !== inner && !outer.original && boxHolds(reaches[i], box);
    };
    // From the smallest up, so that whatever is around a parent needs no test.
    for (const i of Uint32Array.from(index.search(box[0], box[1], box[0], box[1], mayHold))
      .sort()
      .reverse()) {
      const outer = bySize[i];
      if (outer.isAround === inner || outer.original || !outer.ring.holds(inner.ring)) continue;
      if (inner.ring.holds(outer.ring)) {
        if (begun.has(outer)) inner.original = outer;
        else outer.original = inner;
        if (inner.original) return;
        begun.add(outer);
        continue;
      }
      settle(outer);
      if (outer.original) continue;
      inner.parents.push(outer);
      inner.depth = Math.max(inner.depth, outer.depth + 1);
      for (const waiting = [outer]; waiting.length > 0; ) {
        for (const parent of (waiting.pop() as Nested).parents) {
          if (parent.isAround !== inner) waiting.push(parent);
          parent.isAround = inner;
        }
      }
    }
  }
  for (const inner of bySize) settle(inner);
  return all;
}

/** Outlines whose union is what the curves enclose, each with its holes. Those deeper than `deepest` are left out. */
export function withHoles(curves: readonly Curve[], deepest = Infinity): Curve[] {
  const nested = nest(curves).filter(({original, depth}) => !original && depth <= deepest);
  const holes = new Map(nested.filter(({depth}) => depth % 2 === 0).map((filled) => [filled, [] as Ring[]]));
  for (const {ring, parents, depth} of nested) {
    for (const parent of parents) if (parent.depth === depth - 1) holes.get(parent)?.push(ring);
  }
  return [...holes].map(([{ring}, inside]) =>
    inside.length === 0 ? ring.curve : withCuts([anticlockwise(ring.curve), ...apart(inside).map(reversed)]),
  );
}

function anticlockwise(curve: Curve): Curve {
  const points = asCircle(curve) ? curve.filter((_, i) => i % NODE !== 2) : flattened(curve, {tolerance: Infinity});
  return signedArea(points) < 0 ? reversed(curve) : curve;
}

/** The rings in groups that overlap among themselves. Groups that lie close together are close in the list. */
function overlapping(rings: readonly Ring[], overlap: (a: Ring, b: Ring) => boolean): Ring[][] {
  const index = indexOfBoxes(rings.map(({box}) => box));
  const taken = new Uint8Array(rings.length);
  return index.search(-Infinity, -Infinity, Infinity, Infinity).flatMap((first) => {
    if (taken[first]++) return [];
    const group = [rings[first]];
    for (const ring of group) {
      for (const i of index.search(...ring.box)) {
        if (taken[i] || !overlap(ring, rings[i])) continue;
        taken[i] = 1;
        group.push(rings[i]);
      }
    }
    return [group];
  });
}

/** The union of rings, as outlines that wind around each of its points once, anticlockwise. */
function apart(rings: readonly Ring[]): Curve[] {
  return overlapping(rings, (a, b) => a.overlaps(b)).flatMap((group) =>
    group.length === 1 ? [anticlockwise(group[0].curve)] : clipped(group, FillRule.NonZero),
  );
}

/** What lies within an odd number of the curves, even where they cross. */
export function evenOdd(curves: readonly Curve[]): Curve[] {
  const rings = curves.map((curve) => new Ring(curve));
  const cross = (a: Ring, b: Ring): boolean => !a.holds(b) && !b.holds(a) && a.overlaps(b);
  if (overlapping(rings, cross).length === rings.length) return withHoles(curves);
  const outlines = clipped(rings, FillRule.EvenOdd);
  return outlines.length > 0 ? [withCuts(outlines)] : [];
}

/** Curves that cross become polygons, which keep within this share of each curve's size. */
const CROSSED_FLATNESS = 1e-6;
/** Clipper works in whole numbers. The box around the rings measures at most this many. */
const CLIPPER_STEPS = 2 ** 40;

function clipped(rings: readonly Ring[], rule: FillRule): Curve[] {
  const box = rings.map((ring) => ring.box).reduce(unite);
  const scale = 2 ** Math.floor(Math.log2(CLIPPER_STEPS / sizeOf(box)));
  const [left, bottom] = box.map(Math.floor);
  const paths = rings.map((ring) => {
    const points = flattened(anticlockwise(ring.curve), {tolerance: CROSSED_FLATNESS * sizeOf(ring.box)});
    return Array.from({length: points.length / 2}, (_, i) => ({
      x: Math.round((points[2 * i] - left) * scale),
      y: Math.round((points[2 * i + 1] - bottom) * scale),
    }));
  });
  return Clipper.union(paths, rule).map((path) =>
    fromPairs(path.flatMap(({x, y}) => [left + x / scale, bottom + y / scale])),
  );
}
