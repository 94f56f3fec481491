import {defineBuiltIn} from "../define.js";
import {PARAMETERS} from "../parameters.js";
import {edgeMasks} from "../shared/mask/edges.js";
import {edgeTableBytes, gatherRenderer} from "../shared/mask/gather.js";
import {maskCpu} from "../shared/mask/mask-cpu.js";
import {toRecords} from "../shared/trapezoid/records.js";
import {countFragments} from "../shared/trapezoid/trap.js";

const SHAPE_MASK = `
uvec2 shapeMask(int index, ivec2 pixel) {
  return boxMask(rectRecord(index) * supersample, pixel);
}
`;

export const rectMask = defineBuiltIn({
  name: "rect-mask",
  thesis: "ImplicitRectDitherLogicOp",
  description: "ANDs the 64-bit masks of each rectangle's edges, ORs the rectangles together and counts the bits.",
  chapter: "corner-equalization",
  parameters: [PARAMETERS.supersample, PARAMETERS.equalize],
  accepts: "rectangles",
  disjoint: false,
  ...maskCpu(),
  gpu: gatherRenderer("rect-mask", {
    shapeMask: SHAPE_MASK,
    uniforms: (kit, primitives) => ({records: kit.data(toRecords(primitives).numbers)}),
  }),
  cost: (primitives, {equalize, supersample}) => ({
    tableBytes: edgeTableBytes(edgeMasks(equalize)),
    fragments: countFragments(primitives, supersample),
  }),
});
