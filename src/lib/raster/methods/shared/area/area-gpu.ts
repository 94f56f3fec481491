// What the area methods share on the GPU: a quad around each primitive, and additive blending of its shades.
import type {Kit, Pass} from "../../../gl/kit.js";
import {HEADER} from "../../../gl/program.js";
import type {GpuRenderer} from "../../method.js";
import type {Settings} from "../../parameters.js";
import {expand, FIELD_GLSL, FIELDS, TRAP_GLSL} from "../trapezoid/expand.js";
import {RECORDS_GLSL, toRecords, UNIT} from "../trapezoid/records.js";

const READ_FIELDS = FIELDS.map((name, n) => `${name} = field(index, ${n});`).join("\n  ");

const VERTEX = `${HEADER}${RECORDS_GLSL}${FIELD_GLSL}
uniform vec2 size;
uniform int supersample;
flat out ivec4 ${FIELDS.join(", ")};

// #region conservative
// The rasterizer only shades pixels whose centres are inside, and snaps vertices to as little as 1/16 pixel. So the
// quad takes in the centre of every pixel that the trapezoid touches, with 1/8 pixel to spare.
const float SPARE = 0.125;

// x of a side moved outwards along its worst-case semidiagonal, at the quad's bottom and top. Near an acute corner
// that would take in many needless pixels, and then the bounding box is the better bound. Rows count from y0.
vec2 moveOut(vec2 xs, float rise, vec2 rows, float outwards) {
  float slope = (xs.y - xs.x) / rise;
  vec2 moved = outwards * (xs.x + rows * slope) + (0.5 + SPARE) * (1.0 + abs(slope));
  float box = max(outwards * xs.x, outwards * xs.y) + 0.5 + SPARE;
  return outwards * (moved.x + moved.y < 2.0 * box ? moved : vec2(box));
}

void main() {
  int index = gl_VertexID / 6;
  ${READ_FIELDS}
  int unit = UNIT * supersample;
  vec2 rows = vec2(heights.x / unit, (heights.y + unit - 1) / unit) + vec2(0.5 - SPARE, SPARE - 0.5);
  float y0 = float(heights.x) / float(unit);
  float rise = float(heights.y - heights.x) / float(unit);
  int corner = int[](0, 1, 2, 2, 1, 3)[gl_VertexID % 6];
  bool right = (corner & 1) == 1;
  vec2 xs = moveOut(vec2(right ? ends.yw : ends.xz) / float(unit), rise, rows - y0, right ? 1.0 : -1.0);
  vec2 position = heights.x == heights.y ? vec2(0.0) : vec2(xs[corner >> 1], rows[corner >> 1]);
  gl_Position = vec4(2.0 * position / size - 1.0, 0.0, 1.0);
}
// #endregion
`;

/** Wraps GLSL that defines `float shade(Trap trap, ivec2 pixel)`. */
function fragmentShader(shade: string): string {
  return `${HEADER}const int UNIT = ${UNIT};
${TRAP_GLSL}
// The trapezoid's bottom and top, in pixels from a pixel's bottom.
vec2 heightsFrom(Trap trap, ivec2 pixel) {
  return vec2(ivec2(trap.y0, trap.y1) - pixel.y * UNIT) / float(UNIT);
}

// How far a pixel's centre lies inside the left side and inside the right one.
ivec2 insideSides(Trap trap, ivec2 pixel) {
  return ivec2(distanceTo(trap.left, pixel), -distanceTo(trap.right, pixel));
}
${shade}
uniform int supersample;
flat in ivec4 ${FIELDS.join(", ")};
out vec4 colour;

void main() {
  Trap trap = makeTrap(${FIELDS.join(", ")});
  float sum = 0.0;
  for (int i = 0; i < supersample * supersample; i++) {
    ivec2 pixel = ivec2(gl_FragCoord.xy) * supersample + ivec2(i % supersample, i / supersample);
    if (touches(trap, pixel)) sum += shade(trap, pixel);
  }
  colour = vec4(sum / float(supersample * supersample));
}
`;
}

export interface AreaShaders {
  /** GLSL that defines `float shade(Trap trap, ivec2 pixel)`. */
  readonly shade: string;
  /** GLSL that defines `vec4 cornerShades(Trap trap)`, and may read `uniform int cornerCases`. */
  readonly cornerShades?: string;
  uniforms?(kit: Kit, settings: Settings): Pass["uniforms"];
}

export function areaRenderer(name: string, {shade, cornerShades, uniforms}: AreaShaders): GpuRenderer {
  return {
    fragment: fragmentShader(shade),
    draw(kit, primitives, settings, fragment) {
      const {width, height} = primitives;
      const {supersample, corners} = settings;
      const records = toRecords(primitives);
      const expanded = expand(kit, records, supersample, cornerShades, {cornerCases: corners});
      const target = kit.target("r32f", width, height);
      kit.draw({
        name,
        vertex: VERTEX,
        fragment,
        uniforms: {...uniforms?.(kit, settings), expanded, supersample, size: [width, height]},
        count: 6 * records.count,
        target,
        blend: "add",
      });
      return target;
    },
  };
}
