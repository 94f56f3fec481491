import type {Coverage} from "../../base/grey-map.js";
import {checkCalls} from "./errors.js";
import type {Kit, Target} from "./kit.js";
import {HEADER, WHOLE_TARGET} from "./program.js";

// RGBA is the only layout that every WebGL reads back, so four pixels share a texel. The rows are turned over on the way.
const PACK = `${HEADER}
uniform highp sampler2D coverage;
out vec4 four;

void main() {
  ivec2 last = textureSize(coverage, 0) - 1;
  ivec2 first = ivec2(4 * int(gl_FragCoord.x), last.y - int(gl_FragCoord.y));
  vec4 values;
  for (int i = 0; i < 4; i++) values[i] = texelFetch(coverage, min(first + ivec2(i, 0), last), 0).r;
  four = values;
}
`;

export function readTarget({gl}: Kit, target: Target, format: number, type: number, into: ArrayBufferView): void {
  target.framebuffer.use(() => gl.readPixels(0, 0, target.width, target.height, format, type, into));
  checkCalls(gl);
}

export function readCoverage(kit: Kit, {width, height, texture}: Target): Coverage {
  const target = kit.target("rgba32f", Math.ceil(width / 4), height);
  kit.draw({name: "pack", vertex: WHOLE_TARGET, fragment: PACK, uniforms: {coverage: texture}, count: 3, target});
  const stride = target.width * 4;
  const rows = new Float32Array(stride * height);
  readTarget(kit, target, kit.gl.RGBA, kit.gl.FLOAT, rows);
  if (stride === width) return {width, height, values: rows};
  const values = new Float32Array(width * height);
  for (let row = 0; row < height; row++) values.set(rows.subarray(row * stride, row * stride + width), row * width);
  return {width, height, values};
}

/** The two words of each texel of an "rg32ui" target, rows from the bottom. */
export function readWords(kit: Kit, target: Target): Uint32Array {
  const texels = new Uint32Array(target.width * target.height * 4);
  readTarget(kit, target, kit.gl.RGBA_INTEGER, kit.gl.UNSIGNED_INT, texels);
  const words = new Uint32Array(texels.length / 2);
  for (let i = 0; i < words.length; i++) words[i] = texels[2 * i - (i & 1)];
  return words;
}
