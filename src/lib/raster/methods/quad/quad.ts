import {PARAMETERS} from "../parameters.js";
import type {Notes} from "../shared/area/area-cpu.js";
import {areaMethod} from "../shared/area/area-method.js";
import {UNIT} from "../shared/trapezoid/records.js";
import {distanceTo, NORMAL} from "../shared/trapezoid/side.js";
import type {Trap} from "../shared/trapezoid/trap.js";

// #region shade
function withinPixel(distance: number): number {
  if (distance > 0.5) return 0.5;
  if (distance < -0.5) return -0.5;
  return distance;
}

/** Takes coverage to be linear in the distance to each edge. That holds only for edges along the axes. */
function shade(trap: Trap, x: number, y: number, notes?: Notes): number {
  const across =
    withinPixel(distanceTo(trap.left, x, y) / NORMAL) + withinPixel(-distanceTo(trap.right, x, y) / NORMAL);
  const up = withinPixel(y + 0.5 - trap.y0 / UNIT) + withinPixel(trap.y1 / UNIT - y - 0.5);
  if (notes) explain(notes, across, up);
  return across > 0 ? across * up : 0;
}
// #endregion

function explain(notes: Notes, across: number, up: number): void {
  notes.debug = `${across.toFixed(3)} × ${up.toFixed(3)}`;
  notes.steps.push({label: "Distance to the left side plus the right", value: across});
  notes.steps.push({label: "Times distance to the bottom plus the top", value: up});
}

const SHADE = `
float shade(Trap trap, ivec2 pixel) {
  vec2 sides = clamp(vec2(insideSides(trap, pixel)) / float(NORMAL), -0.5, 0.5);
  vec2 band = clamp(heightsFrom(trap, pixel), 0.0, 1.0);
  return max(sides.x + sides.y, 0.0) * (band.y - band.x);
}
`;

export const quad = areaMethod({
  name: "quad",
  thesis: "ImplicitQuad",
  description:
    "Multiplies the clamped distances to opposite edges. Exact for rectangles, and only roughly right on slopes.",
  chapter: "area-sampling",
  parameters: [PARAMETERS.supersample],
  shader: () => ({shade}),
  glsl: {shade: SHADE},
});
