// The same pipeline in GLSL. project.ts, ellipse.ts, formats.ts and render.ts say why each step is as it is.
import {HEADER} from "../../raster/gl/program.js";
import {CUTOFF} from "./cloud.js";
import {MANTISSA_BITS} from "./formats.js";
import {NEAR, NO_AREA} from "./project.js";

/** A splat takes three texels. */
export const SPLATS_PER_ROW = 512;

const COMMON = `${HEADER}
const float CUTOFF = float(${CUTOFF});
`;

const CHIP = `
uniform highp sampler2D tangents;

float shortFloat(float value) {
  const uint LAST = 1u << ${23 - MANTISSA_BITS};
  return uintBitsToFloat((floatBitsToUint(value) + LAST / 2u) & ~(LAST - 1u));
}

float arctangent(vec2 direction) {
  float slope = abs(direction.y) / max(abs(direction.x), 1e-30);
  int entries = textureSize(tangents, 0).x, index = 0;
  for (int bit = entries >> 1; bit > 0; bit >>= 1) {
    if (texelFetch(tangents, ivec2(index | bit, 0), 0).r <= slope) index |= bit;
  }
  return (direction.x * direction.y < 0.0 ? -1.0 : 1.0) * (float(index) + 0.5) * radians(90.0) / float(entries);
}

void storeAsAxes(float A, float B, float C, float det, out vec3 stored, out vec2 extent) {
  float lean = 0.5 * (A - C), gap = length(vec2(lean, B)), larger = 0.5 * (A + C) + gap;
  vec2 axes = vec2(shortFloat(CUTOFF * sqrt(larger)), shortFloat(CUTOFF * sqrt(det / larger)));
  float angle = arctangent(lean >= 0.0 ? vec2(gap + lean, B) : vec2(B, gap - lean));
  // GLSL promises little of sin and cos, so at least keep the two a unit vector.
  vec2 turn = normalize(vec2(cos(angle), sin(angle))), inverses = 1.0 / (axes * axes), squares = turn * turn;
  stored = vec3(dot(inverses, squares), (inverses.x - inverses.y) * turn.x * turn.y, dot(inverses, squares.yx));
  extent = vec2(length(axes * turn), length(axes * turn.yx));
}
`;

/** Six vertices a splat, which cover its box. The matrices come row by row, so vectors multiply from the left. */
export const SET_UP = `${COMMON}${CHIP}
uniform highp sampler2D splats;
uniform mat4 world, screen;
uniform vec3 eye, light;
uniform vec2 size;
uniform float ambient, prefilter, tolerance;
uniform bool cull, chip;
flat out vec3 centre, conic;
flat out vec4 colourAndGain, slopeReachSlack;

void main() {
  // Until it has passed every test, a splat lies outside the screen.
  gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  int index = gl_VertexID / 6, corner = gl_VertexID % 6;
  ivec2 at = ivec2(3 * (index % ${SPLATS_PER_ROW}), index / ${SPLATS_PER_ROW});
  vec4 first = texelFetch(splats, at, 0);
  vec4 second = texelFetch(splats, at + ivec2(1, 0), 0);
  vec4 third = texelFetch(splats, at + ivec2(2, 0), 0);
  vec3 c = (vec4(first.xyz, 1.0) * world).xyz;
  vec3 u = (vec4(first.w, second.xy, 0.0) * world).xyz;
  vec3 v = (vec4(second.zw, third.x, 0.0) * world).xyz;

  vec3 normal = cross(u, v);
  float side = sign(dot(normal, eye - c)), radius = sqrt(0.5 * (dot(u, u) + dot(v, v)));
  if (!(dot(normal, normal) > ${NO_AREA} && (cull ? side > 0.0 : side != 0.0))) return;
  float brightness = mix(max(0.0, side * dot(normalize(normal), light)), 1.0, ambient);

  c = (vec4(c, 1.0) * screen).xyz;
  u = (vec4(u, 0.0) * screen).xyz;
  v = (vec4(v, 0.0) * screen).xyz;
  vec2 depths = vec2(u.z, v.z);
  float reach = CUTOFF * length(depths);
  if (!(c.z - reach > ${NEAR})) return;
  c.xy /= c.z;
  u.xy = (u.xy - c.xy * u.z) / c.z;
  v.xy = (v.xy - c.xy * v.z) / c.z;

  vec2 xs = vec2(u.x, v.x), ys = vec2(u.y, v.y);
  float A = dot(xs, xs) + prefilter, B = dot(xs, ys), C = dot(ys, ys) + prefilter;
  float area = abs(u.x * v.y - u.y * v.x), det = area * area + prefilter * (A + dot(ys, ys));
  if (!(area * area > ${NO_AREA}) || isinf(det)) return;
  vec3 stored = vec3(C, -B, A) / (CUTOFF * CUTOFF * det);
  vec2 extent = CUTOFF * sqrt(vec2(A, C));
  if (chip) storeAsAxes(A, B, C, det, stored, extent);

  vec2 slope = mat2(C, -B, -B, A) * vec2(dot(xs, depths), dot(ys, depths)) / det;
  float gathered = 2.0 * sqrt(prefilter) * length(cross(u, v).xy) / area;
  centre = c;
  conic = stored;
  colourAndGain = vec4(third.yzw * brightness, area * inversesqrt(det));
  slopeReachSlack = vec4(slope, reach, tolerance * CUTOFF * (radius + gathered));

  // The corners are whole pixels, so it does not matter how vertices are snapped.
  bvec2 upper = bvec2(corner % 2 == 1, corner >= 2 && corner <= 4);
  vec2 pixel = mix(ceil(c.xy - extent - 0.5), floor(c.xy + extent + 0.5), upper);
  gl_Position = vec4(2.0 * clamp(pixel / size, 0.0, 1.0) - 1.0, 0.0, 1.0);
}
`;

/**
 * Both passes are one program, so that they agree on each depth to the last bit. Depths are kept as their inverses:
 * a new target holds zeros, and the nearest is then the largest.
 */
export const SPLAT = `${COMMON}
uniform highp sampler2D limits;
uniform bool accumulate;
flat in vec3 centre, conic;
flat in vec4 colourAndGain, slopeReachSlack;
out vec4 result;

void main() {
  vec2 d = gl_FragCoord.xy - centre.xy;
  float q = dot(conic, vec3(d.x * d.x, 2.0 * d.x * d.y, d.y * d.y));
  if (!(q <= 1.0)) discard;
  float depth = centre.z + clamp(dot(slopeReachSlack.xy, d), -slopeReachSlack.z, slopeReachSlack.z);
  float nearness = 1.0 / (depth + (accumulate ? 0.0 : slopeReachSlack.w));
  if (accumulate && nearness < texelFetch(limits, ivec2(gl_FragCoord.xy), 0).r) discard;
  float weight = colourAndGain.a * exp(-0.5 * CUTOFF * CUTOFF * max(q, 0.0));
  result = accumulate ? weight * vec4(colourAndGain.rgb, 1.0) : vec4(nearness);
}
`;

/** Also turns the rows over. */
export const NORMALIZE = `${HEADER}
uniform highp sampler2D sums;
out vec4 colour;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 sum = texelFetch(sums, ivec2(pixel.x, textureSize(sums, 0).y - 1 - pixel.y), 0);
  colour = sum.a > 0.0 ? vec4(sum.rgb / sum.a, 1.0) : vec4(0.0);
}
`;
