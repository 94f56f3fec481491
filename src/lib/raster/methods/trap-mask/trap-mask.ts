import {defineBuiltIn} from "../define.js";
import {PARAMETERS} from "../parameters.js";
import {edgeMasks} from "../shared/mask/edges.js";
import {edgeTableBytes, gatherRenderer} from "../shared/mask/gather.js";
import {maskCpu} from "../shared/mask/mask-cpu.js";
import {SLOPES_GLSL, slopeTableBytes, slopeTexture} from "../shared/mask/slopes.js";
import {expand, FIELD_GLSL} from "../shared/trapezoid/expand.js";
import {toRecords} from "../shared/trapezoid/records.js";
import {SIDE_GLSL} from "../shared/trapezoid/side.js";
import {countFragments} from "../shared/trapezoid/trap.js";

const SHAPE_MASK = `${SIDE_GLSL}${FIELD_GLSL}${SLOPES_GLSL}
Side sideOf(ivec4 line, int x, int y) {
  return Side(line.xy, line.z, line.w, ivec2(x, y));
}

// #region shape
uvec2 shapeMask(int index, ivec2 pixel) {
  ivec2 heights = field(index, 0).xy;
  ivec4 ends = field(index, 1);
  // A vertical side is an edge of the box. A sloped one is only bounded by it, in whole sub-pixels.
  bvec2 vertical = equal(ends.xy, ends.zw);
  int left = vertical.x ? ends.x : min(ends.x, ends.z) & -UNIT;
  int right = vertical.y ? ends.y : (max(ends.y, ends.w) + UNIT - 1) & -UNIT;
  uvec2 mask = boxMask(ivec4(left, heights.x, right, heights.y), pixel);
  if (mask == uvec2(0u)) return mask;
  if (!vertical.x) mask &= ~leftOfSide(sideOf(field(index, 2), ends.x, heights.x), pixel);
  if (!vertical.y) mask &= leftOfSide(sideOf(field(index, 3), ends.y, heights.x), pixel);
  return mask;
}
// #endregion
`;

export const trapMask = defineBuiltIn({
  name: "trap-mask",
  thesis: "ImplicitTrapDitherLogicOp",
  description:
    "ANDs the 64-bit masks of each trapezoid's edges, ORs the trapezoids and counts the bits. A sloped side's mask comes from a table.",
  chapter: "micropixels",
  parameters: [PARAMETERS.table, PARAMETERS.angles, PARAMETERS.distances, PARAMETERS.supersample, PARAMETERS.equalize],
  accepts: "trapezoids",
  disjoint: false,
  ...maskCpu(),
  gpu: gatherRenderer("trap-mask", {
    shapeMask: SHAPE_MASK,
    uniforms: (kit, primitives, settings) => ({
      expanded: expand(kit, toRecords(primitives), settings.supersample),
      slopes: slopeTexture(kit, settings),
    }),
  }),
  cost: (primitives, settings) => ({
    tableBytes: edgeTableBytes(edgeMasks(settings.equalize)) + slopeTableBytes(settings),
    fragments: countFragments(primitives, settings.supersample),
  }),
});
