import {HALF_PLANE_GLSL, halfPlaneCoverage} from "../../../geometry/half-plane.js";
import {accumulate} from "../../../geometry/kernel/kernel.js";
import {type Trapezoid, toShapes} from "../../../geometry/primitives.js";
import {defineBuiltIn} from "../define.js";
import type {Explanation} from "../method.js";
import {UNTOUCHED} from "../shared/area/area-cpu.js";
import {areaRenderer} from "../shared/area/area-gpu.js";
import {countFragments} from "../shared/trapezoid/trap.js";

const SHADE = `${HALF_PLANE_GLSL}
// #region shade
// The share of a band of the pixel that lies inside one side.
float insideSide(ivec2 normal, int distance, vec2 band) {
  vec2 n = vec2(normal) / float(NORMAL);
  float atCentre = float(distance) / float(NORMAL) + n.y * 0.5 * (band.x + band.y - 1.0);
  return halfPlaneCoverage(atCentre, 0.5 * abs(n.x), 0.5 * abs(n.y) * (band.y - band.x));
}

// Between the trapezoid's bottom and top, what lies outside its left side and what lies outside its right cannot meet.
float shade(Trap trap, ivec2 pixel) {
  vec2 band = clamp(heightsFrom(trap, pixel), 0.0, 1.0);
  ivec2 inside = insideSides(trap, pixel);
  float left = insideSide(trap.left.normal, inside.x, band);
  float right = insideSide(-trap.right.normal, inside.y, band);
  return (band.y - band.x) * max(left + right - 1.0, 0.0);
}
// #endregion
`;

/** The area of one trapezoid in one pixel, by the closed form that the shader uses. */
function explain([y0, y1, left0, right0, left1, right1]: Trapezoid, x: number, y: number): Explanation {
  const bottom = Math.max(y0, y);
  const band = Math.min(y1, y + 1) - bottom;
  if (band <= 0) return UNTOUCHED;
  const rightOf = (from: number, to: number): number => {
    const slope = (to - from) / (y1 - y0);
    return halfPlaneCoverage(x + 0.5 - from - slope * (bottom + band / 2 - y0), 0.5, (Math.abs(slope) * band) / 2);
  };
  const [left, right] = [band * (1 - rightOf(left0, left1)), band * rightOf(right0, right1)];
  const coverage = Math.max(0, band - left - right);
  if (coverage === 0) return UNTOUCHED;
  const steps = [
    {label: "Between bottom and top", value: band},
    {label: "Less what is outside the left side", value: left},
    {label: "Less what is outside the right side", value: right},
  ];
  return {coverage, debug: coverage === 1 ? "inside" : "closed form", steps};
}

export const exact = defineBuiltIn({
  name: "exact",
  description: "The true area of the union of the shapes in each pixel, at any angle and under any overlap.",
  baseline: true,
  chapter: "overlap",
  parameters: [],
  accepts: "trapezoids",
  // Only the GPU renderer needs merged shapes: it adds up their areas.
  disjoint: true,
  direct: (shapes, target) => accumulate(shapes, "union", target),
  paint: (primitives, _, target) => accumulate(toShapes(primitives), "union", target),
  gpu: areaRenderer("exact", {shade: SHADE}),
  explain,
  cost: (primitives) => ({tableBytes: 0, fragments: countFragments(primitives)}),
});
