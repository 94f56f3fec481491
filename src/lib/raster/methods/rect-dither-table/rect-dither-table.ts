import type {TextureData} from "../../gl/textures.js";
import {defineBuiltIn} from "../define.js";
import {ditherRenderer} from "../rect-dither/dither-gpu.js";
import {rectDither} from "../rect-dither/rect-dither.js";
import {ditherBit, PUBLISHED_BITS} from "../shared/mask/edges.js";

/** An 8×8 block of texels for each pair of patterns. */
const SIDE = 8 * PUBLISHED_BITS.length;

function ditherTable(): TextureData {
  const data = Uint8Array.from({length: SIDE * SIDE}, (_, i) => {
    const [x, y] = [i % SIDE, Math.floor(i / SIDE)];
    return Number(ditherBit(x >> 3, y & 7) && ditherBit(y >> 3, x & 7));
  });
  return {format: "r8ui", width: SIDE, height: SIDE, data};
}

const LIT = `
uniform highp usampler2D table;

bool lit(ivec2 eighths, ivec2 place) {
  return texelFetch(table, 8 * eighths + place, 0).r == 1u;
}
`;

export const rectDitherTable = defineBuiltIn({
  ...rectDither,
  name: "rect-dither-table",
  thesis: "ImplicitRectDitherTexture",
  description:
    "One fragment a micropixel, lit by the published bit table, with the AND of two patterns read from a texture.",
  gpu: ditherRenderer("rect-dither-table", LIT, (kit) => ({table: kit.table("dither", "", ditherTable)})),
  cost: (primitives, settings) => ({...rectDither.cost(primitives, settings), tableBytes: SIDE * SIDE}),
});
