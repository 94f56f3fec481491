// The GPU's side of trap.ts: compact records are uploaded, and transform feedback expands each of them once.
import type {Kit, Texture} from "../../../gl/kit.js";
import {HEADER} from "../../../gl/program.js";
import {RECORDS_GLSL, type Records} from "./records.js";
import {SET_SIDE_GLSL, SIDE_GLSL} from "./side.js";

/** What the expansion writes for each primitive, one texel each. */
export const FIELDS = ["heights", "ends", "leftLine", "rightLine", "cornerBits"] as const;

/** The `Trap` type and `touches`. It needs RECORDS_GLSL or its UNIT before it. */
export const TRAP_GLSL = `${SIDE_GLSL}
// In fixed-point sub-pixels. The ends are the left and right x at y0, then at y1.
struct Trap { int y0; int y1; ivec4 ends; Side left; Side right; vec4 corners; };

Trap makeTrap(ivec4 heights, ivec4 ends, ivec4 leftLine, ivec4 rightLine, ivec4 cornerBits) {
  return Trap(heights.x, heights.y, ends,
    Side(leftLine.xy, leftLine.z, leftLine.w, ivec2(ends.x, heights.x)),
    Side(rightLine.xy, rightLine.z, rightLine.w, ivec2(ends.y, heights.x)),
    intBitsToFloat(cornerBits));
}

bool touches(Trap trap, ivec2 pixel) {
  ivec2 low = pixel * UNIT;
  return low.y < trap.y1 && low.y + UNIT > trap.y0
    && low.x < max(trap.ends.y, trap.ends.w) && low.x + UNIT > min(trap.ends.x, trap.ends.z)
    && distanceTo(trap.left, pixel) > -reach(trap.left) && distanceTo(trap.right, pixel) < reach(trap.right);
}
`;

/** `field(index, n)` reads the expanded texture. A record with no area has both heights 0, and touches nothing. */
export const FIELD_GLSL = `
uniform highp isampler2D expanded;

ivec4 field(int index, int n) {
  return texelFetch(expanded, place(${FIELDS.length} * index + n), 0);
}
`;

const NO_CORNERS = "vec4 cornerShades(Trap trap) { return vec4(0.0); }";

function vertexShader(cornerShades: string): string {
  return `${HEADER}${RECORDS_GLSL}${TRAP_GLSL}${SET_SIDE_GLSL}${cornerShades}
uniform int supersample;
flat out ivec4 ${FIELDS.join(", ")};

// #region expand
void main() {
  ivec2 ys;
  ivec4 xs;
  if (gl_VertexID < rectCount) {
    ivec4 rect = rectRecord(gl_VertexID);
    ys = rect.yw;
    xs = rect.xzxz;
  } else {
    int first = 6 * gl_VertexID - 2 * rectCount;
    ys = numbers(first);
    xs = ivec4(numbers(first + 2), numbers(first + 4));
  }
  bool empty = ys.x >= ys.y || (xs.x >= xs.y && xs.z >= xs.w);
  int rise = max(ys.y - ys.x, 1);
  heights = empty ? ivec4(0) : ivec4(ys * supersample, 0, 0);
  ends = xs * supersample;
  Side left = makeSide(ivec2(ends.x, heights.x), ivec2(xs.z - xs.x, rise));
  Side right = makeSide(ivec2(ends.y, heights.x), ivec2(xs.w - xs.y, rise));
  leftLine = ivec4(left.normal, left.offset, left.angle);
  rightLine = ivec4(right.normal, right.offset, right.angle);
  cornerBits = floatBitsToInt(cornerShades(Trap(heights.x, heights.y, ends, left, right, vec4(0.0))));
  gl_PointSize = 1.0;
  gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
}
// #endregion
`;
}

/**
 * Uploads records and expands them into a texture for FIELD_GLSL. `cornerShades` is GLSL that defines a function of
 * that name, and `uniforms` are the integers that it reads.
 */
export function expand(
  kit: Kit,
  {numbers, rects, count}: Records,
  supersample: number,
  cornerShades = NO_CORNERS,
  uniforms: Record<string, number> = {},
): Texture {
  return kit.feedback({
    vertex: vertexShader(cornerShades),
    outputs: FIELDS,
    uniforms: {...uniforms, records: kit.data(numbers), rectCount: rects, supersample},
    count,
  });
}
