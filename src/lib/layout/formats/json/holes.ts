import {type Curve, fromPairs, reversed, withCuts} from "../../curves/curve.js";
import {signedArea} from "../../curves/flatten.js";
import {indexOfBoxes, Ring} from "../../curves/ring.js";

/** One outline from a polygon and then its holes, each as x, y pairs. Or else the first hole that is none, and why. */
export function holedPolygon(rings: readonly number[][]): {outline: Curve} | {ring: number; fault: string} {
  if (rings.length === 1) return {outline: fromPairs(rings[0])};
  const [outer, ...holes] = rings.map(
    (points) => new Ring(signedArea(points) < 0 ? reversed(fromPairs(points)) : fromPairs(points)),
  );
  const index = indexOfBoxes(holes.map(({box}) => box));
  for (const [i, hole] of holes.entries()) {
    if (!outer.holds(hole)) return {ring: i + 1, fault: "a hole must lie within its polygon"};
    if (index.search(...hole.box).some((k) => k < i && (hole.overlaps(holes[k]) || hole.holds(holes[k])))) {
      return {ring: i + 1, fault: "a hole overlaps another. Draw the two as one"};
    }
  }
  // The index lists neighbours together, which keeps the cuts between the holes short.
  const order = index.search(-Infinity, -Infinity, Infinity, Infinity);
  return {outline: withCuts([outer.curve, ...order.map((i) => reversed(holes[i].curve))])};
}
