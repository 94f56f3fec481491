// The thesis's guess (chapter 8) that `rect` would be faster with 2×2 pixels in the four channels of each fragment.

import type {Primitives} from "../../../geometry/primitives.js";
import type {Kit, Target} from "../../gl/kit.js";
import {HEADER} from "../../gl/program.js";
import {toRecords, UNIT} from "../shared/trapezoid/records.js";
import {rectVertex} from "./rect.js";

const FRAGMENT = `${HEADER}
const int UNIT = ${UNIT};
flat in ivec4 rect;
out vec4 colour;

// #region shade
// Two widths and two heights make four areas: lower left, lower right, upper left and upper right.
void main() {
  ivec4 pixels = (2 * ivec2(gl_FragCoord.xy).xxyy + ivec4(0, 1, 0, 1)) * UNIT;
  vec4 extent = vec4(clamp(rect.zzww - pixels, 0, UNIT) - clamp(rect.xxyy - pixels, 0, UNIT)) / float(UNIT);
  colour = extent.xyxy * extent.zzww;
}
// #endregion
`;

/** Draws into a new "rgba32f" target of half the stamp's width and height. */
export function drawRectsRgba(kit: Kit, primitives: Primitives): Target {
  const {numbers, count} = toRecords(primitives);
  const size = [Math.ceil(primitives.width / 2), Math.ceil(primitives.height / 2)];
  const target = kit.target("rgba32f", size[0], size[1]);
  const uniforms = {records: kit.data(numbers), size};
  kit.draw({
    name: "rect rgba",
    vertex: rectVertex(2),
    fragment: FRAGMENT,
    uniforms,
    count: 6 * count,
    target,
    blend: "add",
  });
  return target;
}
