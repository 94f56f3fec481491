// The synthesis engine in WebGL, in fixed point. It gives the CPU's bytes.
import {checkContext} from "../../../raster/gl/errors.js";
import type {Kit} from "../../../raster/gl/kit.js";
import {HEADER, WHOLE_TARGET} from "../../../raster/gl/program.js";
import {BOX, fromRgba, panelFor, type RgbImage, type StereoPair, toRgba} from "../picture.js";
import {checkArithmetic} from "./arithmetic.js";
import {fixedShift} from "./interpolate.js";
import {checkLens, fixedMapping, type Lens, placeOf} from "./lens.js";

/** The views lie in one texture, so many side by side. */
const ABREAST = 3;

// A fragment cannot move, so it searches its row for the pixels that would land on it.
const INTERPOLATE = `${HEADER}
uniform sampler2D leftAndCode, right;
// For each view: the slope and base of its shift, and its least and greatest shift.
uniform highp isampler2D shifts;
uniform int bits;
out vec4 colour;

int codeAt(int x, int y) {
  return int(255.0 * texelFetch(leftAndCode, ivec2(x, y), 0).a + 0.5);
}

int shiftOf(ivec4 shift, int code) {
  return (shift.x * code + shift.y) >> bits;
}

void main() {
  ivec2 size = textureSize(right, 0);
  ivec2 tile = ivec2(gl_FragCoord.xy) / size;
  ivec2 at = ivec2(gl_FragCoord.xy) - tile * size;
  int view = tile.y * ${ABREAST} + tile.x;
  if (view == 0 || view >= textureSize(shifts, 0).x) {
    colour = texelFetch(right, at, 0);
    return;
  }
  ivec4 shift = texelFetch(shifts, ivec2(view, 0), 0);
  int last = size.x - 1;
  // The first pixel to land beyond a hole is the one that fills it.
  int filler = last;
  int first = clamp(at.x + shift.z, 0, last);
  for (int x = clamp(at.x + shift.w + 1, 0, last); x >= first; x--) {
    int to = x - shiftOf(shift, codeAt(x, at.y));
    if (to > at.x) filler = x;
    if (to != at.x) continue;
    colour = texelFetch(leftAndCode, ivec2(x, at.y), 0);
    return;
  }
  int code = codeAt(filler, at.y);
  int from = at.x - (shiftOf(texelFetch(shifts, ivec2(0), 0), code) - shiftOf(shift, code));
  colour = texelFetch(right, ivec2(clamp(from, 0, last), at.y), 0);
}
`;

const MULTIPLEX = `${HEADER}
uniform sampler2D views;
uniform ivec2 size;
uniform int across, down, start, period, bits;
out vec4 colour;

// A product modulo the period, in two steps that each fit 31 bits: a constant has 25, and a count 12.
int times(int constant, int count) {
  return ((constant * (count >> 6)) % period * 64 % period + (constant * (count & 63)) % period) % period;
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  int phase = times(across, 3 * pixel.x) + times(down, pixel.y) + start;
  vec4 gathered = vec4(1.0);
  for (int i = 0; i < 3; i++) {
    int view = ((phase + i * across) % period) >> bits;
    gathered[i] = texelFetch(views, ivec2(view % ${ABREAST}, view / ${ABREAST}) * size + pixel / ${BOX}, 0)[i];
  }
  colour = gathered;
}
`;

function shiftConstants({disparity}: StereoPair, views: number, bits: number): Int32Array {
  const least = disparity.codes.reduce((a, b) => Math.min(a, b));
  const most = disparity.codes.reduce((a, b) => Math.max(a, b));
  const constants = Array.from({length: views}, (_, view) => {
    const {slope, base} = fixedShift(disparity, placeOf(view, views), bits);
    return [slope, base, (slope * least + base) >> bits, (slope * most + base) >> bits];
  });
  return new Int32Array(constants.flat());
}

export function synthesizeOnGpu(kit: Kit, pair: StereoPair, lens: Lens, bits: number): RgbImage {
  checkLens(lens);
  checkArithmetic(bits);
  const size = panelFor(pair);
  const {width, height} = pair.left;
  return kit.scope(() => {
    const upload = (rgba: Uint8ClampedArray) => kit.texture({format: "rgba8", width, height, data: rgba});
    const views = kit.target("rgba8", ABREAST * width, Math.ceil(lens.views / ABREAST) * height);
    const panel = kit.target("rgba8", size.width, size.height);
    const sources = {
      leftAndCode: upload(toRgba(pair.left, pair.disparity.codes)),
      right: upload(toRgba(pair.right)),
      shifts: kit.texture({
        format: "rgba32i",
        width: lens.views,
        height: 1,
        data: shiftConstants(pair, lens.views, bits),
      }),
      bits,
    };
    const mapping = {...fixedMapping(lens, bits), bits, views: views.texture, size: [width, height]};
    const pass = {vertex: WHOLE_TARGET, count: 3};
    kit.draw({...pass, name: "interpolate", fragment: INTERPOLATE, uniforms: sources, target: views});
    kit.draw({...pass, name: "multiplex", fragment: MULTIPLEX, uniforms: mapping, target: panel});
    const rgba = kit.regl.read({framebuffer: panel.framebuffer});
    checkContext(kit.gl);
    return fromRgba(size, rgba);
  });
}
