import {defineBuiltIn} from "../define.js";
import {PARAMETERS} from "../parameters.js";
import {PUBLISHED_BITS} from "../shared/mask/edges.js";
import {maskCpu} from "../shared/mask/mask-cpu.js";
import {countFragments} from "../shared/trapezoid/trap.js";
import {ditherRenderer} from "./dither-gpu.js";

const LIT = `
const int BITS[9] = int[](${PUBLISHED_BITS.map((bits) => `0x${bits.toString(16).padStart(2, "0")}`).join(", ")});

// #region lit
// The eighths of the micropixel that are covered, across and up, each choose a pattern. The place along the edge
// chooses its bit.
bool lit(ivec2 eighths, ivec2 place) {
  return ((BITS[eighths.x] >> place.y) & (BITS[eighths.y] >> place.x) & 1) == 1;
}
// #endregion
`;

export const rectDither = defineBuiltIn({
  name: "rect-dither",
  thesis: "ImplicitRectDither",
  description:
    "One fragment a micropixel, lit by the published bit table. Shapes that abut halfway through one leave a seam.",
  chapter: "micropixels",
  parameters: [PARAMETERS.supersample],
  accepts: "rectangles",
  disjoint: false,
  // The CPU finds the same bits 64 at a time.
  ...maskCpu("both-sides"),
  gpu: ditherRenderer("rect-dither", LIT),
  cost: (primitives, {supersample}) => ({
    tableBytes: PUBLISHED_BITS.length,
    fragments: countFragments(primitives, 8 * supersample),
  }),
});
