import type {Coverage} from "../../base/grey-map.js";
import type {Kit} from "../../raster/gl/kit.js";
import {HEADER, WHOLE_TARGET} from "../../raster/gl/program.js";
import {readCoverage} from "../../raster/gl/read.js";
import {type FarScene, HEIGHT, WIDTH} from "./cancellation.js";

const FRAGMENT = `${HEADER}
uniform vec2 first, second, third, offset;
uniform bool subtractFirst;
out vec4 colour;

// Each of a pixel's four borders can add one vertex to the triangle's three.
vec2 polygon[7];
int count = 3;

// Keeps the part of the polygon on one side of a border.
void clipTo(int axis, float border, float side) {
  vec2 clipped[7];
  int kept = 0;
  vec2 from = polygon[max(count - 1, 0)];
  for (int i = 0; i < count; i++) {
    vec2 to = polygon[i];
    float a = side * (from[axis] - border);
    float b = side * (to[axis] - border);
    if ((a < 0.0) != (b < 0.0) && kept < 7) clipped[kept++] = from + (to - from) * (a / (a - b));
    if (b >= 0.0 && kept < 7) clipped[kept++] = to;
    from = to;
  }
  polygon = clipped;
  count = kept;
}

// #region cancel
void main() {
  vec2 pixel = offset + floor(gl_FragCoord.xy);
  // This line is the whole difference between the first picture and the second.
  vec2 origin = subtractFirst ? pixel : vec2(0.0);
  polygon[0] = first - origin;
  polygon[1] = second - origin;
  polygon[2] = third - origin;
  vec2 low = pixel - origin;
  for (int i = 0; i < 4; i++) clipTo(i / 2, low[i / 2] + float(i % 2), i % 2 == 0 ? 1.0 : -1.0);

  // The shoelace formula. Each product is about x times y, and their sum is at most 2.
  float twice = 0.0;
  vec2 from = polygon[max(count - 1, 0)];
  for (int i = 0; i < count; i++) {
    twice += from.x * polygon[i].y - polygon[i].x * from.y;
    from = polygon[i];
  }
  colour = vec4(clamp(0.5 * twice, 0.0, 1.0));
}
// #endregion
`;

export function drawFarOnGpu(kit: Kit, {corners: [first, second, third], offset, subtractFirst}: FarScene): Coverage {
  return kit.scope(() => {
    const target = kit.target("r32f", WIDTH, HEIGHT);
    const uniforms = {first, second, third, offset, subtractFirst};
    kit.draw({name: "cancellation", vertex: WHOLE_TARGET, fragment: FRAGMENT, uniforms, count: 3, target});
    return readCoverage(kit, target);
  });
}
