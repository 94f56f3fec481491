// The steps of the stages as fragment shaders. cpu.ts, profile.ts and lines.ts explain them.

import {LEVELS} from "../../base/levels.js";
import {HALF_PLANE_GLSL} from "../../geometry/half-plane.js";
import {HEADER} from "../gl/program.js";

/** Wraps the body of a function that gives `vec4` for `ivec2 pixel`. */
const shader = (declarations: string, body: string): string => `${HEADER}${HALF_PLANE_GLSL}
const float LEVELS = ${LEVELS}.0;
uniform highp sampler2D image;
out vec4 colour;

ivec2 within(ivec2 pixel) { return clamp(pixel, ivec2(0), textureSize(image, 0) - 1); }
float pixelAt(ivec2 pixel) { return texelFetch(image, within(pixel), 0).r; }
float greyAt(ivec2 pixel) { return clamp(pixelAt(pixel), 0.0, 1.0); }
${declarations}
vec4 shade(ivec2 pixel) {${body}
}

void main() { colour = shade(ivec2(gl_FragCoord.xy)); }
`;

const PROFILE = `
uniform ivec2 along;
struct Profile { float low, high, share, lean, peak; };

float narrowHeight(float c, vec4 row, float beside) {
  float wide = min(c, max(max(min(row.x, row.y), min(row.y, row.z)), min(row.z, row.w)));
  return c + (c - wide) / max(c, beside) - (c - wide);
}

Profile profileAt(ivec2 pixel) {
  float c = pixelAt(pixel);
  if (c <= 1e-20 || c >= 1.0) return Profile(c, c, 0.0, 0.0, 0.0);
  vec4 row = vec4(greyAt(pixel - 2 * along), greyAt(pixel - along), greyAt(pixel + along), greyAt(pixel + 2 * along));
  float p = greyAt(pixel + along.yx), q = greyAt(pixel - along.yx);
  float high = max(max(row.y, row.z), narrowHeight(c, row, max(p, q)));
  float low = min(min(row.y, row.z), 1.0 - narrowHeight(1.0 - c, 1.0 - row, 1.0 - min(p, q)));
  vec3 shares = vec3(c - low, row.z - row.y, 2.0 * c - row.y - row.z) / max(high - low, 1e-12);
  return Profile(low, high, clamp(shares.x, 0.0, 1.0), LEVELS * shares.y, clamp(8.0 * shares.z, -1.0, 1.0));
}

float lightAtEnd(Profile p, float width, float nearness) {
  float near = clamp(0.5 + 0.5 * nearness, 0.0, 1.0);
  return p.low * width + (p.high - p.low) * mix(max(0.0, width + p.share - 1.0), min(width, p.share), near);
}
`;

export const TONE = shader(
  "uniform bool invert;",
  `
  return vec4(invert ? 1.0 - greyAt(pixel) : greyAt(pixel));`,
);

export const FIT_LINES = shader(
  `
float distanceFor(float coverage, vec2 n) {
  float lesser = min(coverage, 1.0 - coverage), most = max(n.x, n.y);
  float size = 2.0 * lesser * most < min(n.x, n.y) ? n.x + n.y - sqrt(8.0 * n.x * n.y * lesser) : (1.0 - 2.0 * lesser) * most;
  return coverage > 0.5 ? size : -size;
}
vec3 largest(mat3 m) { return max(max(m[0], m[1]), m[2]); }
float cornerError(mat3 seen) {
  mat3 errors = seen - outerProduct(largest(seen), largest(transpose(seen)));
  vec3 sizes = max(largest(errors), largest(-errors));
  return LEVELS * max(max(sizes.x, sizes.y), sizes.z);
}
ivec2 neighbour(int i) { return ivec2(i % 3, i / 3) - 1; }
vec2 sobel(int i) { return vec2(neighbour(i) * (2 - abs(neighbour(i).yx))); }`,
  `
  float c = pixelAt(pixel);
  if (c <= 0.0 || c >= 1.0) return vec4(0.0);
  float seen[9];
  vec2 gradient = vec2(0.0);
  for (int i = 0; i < 9; i++) gradient += sobel(i) * (seen[i] = greyAt(pixel + neighbour(i)));
  if (length(gradient) < 1.0) return vec4(0.0);
  vec2 normal = normalize(gradient);
  float inside, error;
  for (int turn = 0; turn < 4; turn++) {
    vec2 sides = 0.5 * abs(normal), modelled = vec2(0.0);
    inside = distanceFor(c, sides);
    error = 0.0;
    for (int i = 0; i < 9; i++) {
      float model = halfPlaneCoverage(inside + dot(normal, vec2(neighbour(i))), sides.x, sides.y);
      modelled += sobel(i) * model;
      error = max(error, LEVELS * abs(model - seen[i]));
    }
    if (turn < 3) normal = normalize(normal + normalize(gradient) - normalize(modelled));
  }
  mat3 light = mat3(seen[0], seen[1], seen[2], seen[3], seen[4], seen[5], seen[6], seen[7], seen[8]);
  float axisAligned = min(cornerError(light), cornerError(1.0 - light));
  return vec4(normal, inside, clamp((16.0 - error) / 6.0, 0.0, 1.0) * clamp(axisAligned - 1.5 * error, 0.0, 1.0));`,
);

export const GROW = shader(
  `${PROFILE}uniform float reach;`,
  `
  Profile own = profileAt(pixel);
  float grown = pixelAt(pixel), top = own.high;
  for (int side = -1; side <= 1; side += 2) {
    Profile behind = profileAt(pixel - side * along);
    float enters = lightAtEnd(behind, reach, float(side) * behind.lean + behind.peak);
    float leaves = lightAtEnd(own, reach, float(side) * own.lean + own.peak);
    grown += max(0.0, enters - leaves);
    top = max(top, behind.high);
  }
  return vec4(min(grown, top));`,
);

export const FOLLOW_LINES = shader(
  "uniform highp sampler2D grown, lines;\nuniform float reach;",
  `
  float c = pixelAt(pixel), axisAligned = texelFetch(grown, pixel, 0).r;
  float sum = 0.0, weights = 0.0, trust = 0.0;
  for (int i = 0; i < 9; i++) {
    ivec2 other = pixel + ivec2(i % 3, i / 3) - 1;
    if (other != within(other)) continue;
    vec4 line = texelFetch(lines, other, 0);
    if (line.w == 0.0) continue;
    float inside = line.z + dot(line.xy, vec2(pixel - other));
    float weight = line.w * pixelAt(other) * (1.0 - pixelAt(other));
    vec2 sides = 0.5 * abs(line.xy);
    float nearness = (other.x == pixel.x ? 16.0 : 1.0) * (other.y == pixel.y ? 16.0 : 1.0);
    float dark = max(halfPlaneCoverage(-inside, sides.x, sides.y), 1e-4);
    sum += nearness * weight * halfPlaneCoverage(-inside - reach, sides.x, sides.y) / dark;
    weights += nearness * weight;
    trust = max(trust, min(line.w, 256.0 * weight));
  }
  return vec4(weights > 1e-20 ? mix(axisAligned, 1.0 - (1.0 - c) * sum / weights, trust) : axisAligned);`,
);

export const MOVE = shader(
  `${PROFILE}
uniform highp sampler2D lines;
uniform vec2 centre, offset;
uniform float radius, scale, rotation, keystone, barrel;

vec2 shift(vec2 point) {
  vec2 q = (point - centre) / radius;
  return offset + (scale + keystone * q.y - barrel * dot(q, q)) * q + rotation * vec2(-q.y, q.x);
}

float border(ivec2 pixel) {
  vec2 point = vec2(pixel) + 0.5 * vec2(along.yx);
  if (along.y == 1) return shift(point).y;
  float row = point.y;
  for (int i = 0; i < 3; i++) row = point.y - shift(vec2(point.x, row)).y;
  return shift(vec2(point.x, row)).x;
}

float lightBefore(ivec2 pixel, float part) {
  Profile profile = profileAt(pixel);
  float axisAligned = lightAtEnd(profile, part, -profile.lean);
  vec4 line = texelFetch(lines, within(pixel), 0);
  if (line.w == 0.0) return axisAligned;
  vec2 n = along.y == 1 ? line.yx : line.xy;
  float sloped = part * halfPlaneCoverage(line.z + 0.5 * n.x * (part - 1.0), 0.5 * part * abs(n.x), 0.5 * abs(n.y));
  return mix(axisAligned, sloped, line.w);
}`,
  `
  float from = border(pixel), to = border(pixel + along);
  int first = int(floor(from)), last = int(floor(to)) + 1;
  float light = lightBefore(pixel + last * along, to - floor(to));
  for (int n = first; n < last; n++) light += pixelAt(pixel + n * along);
  return vec4(light - lightBefore(pixel + first * along, from - floor(from)));`,
);

export const LOOK_UP = shader(
  "uniform highp sampler2D table;\nfloat entry(int level) { return texelFetch(table, ivec2(level, 0), 0).r; }",
  `
  float level = LEVELS * greyAt(pixel);
  int below = min(int(LEVELS) - 1, int(level));
  return vec4(mix(entry(below), entry(below + 1), level - float(below)) / LEVELS);`,
);
