import {accumulate} from "../../../geometry/kernel/kernel.js";
import {toShapes} from "../../../geometry/primitives.js";
import {hasSlopes} from "../../../layout/shapes.js";
import {HEADER} from "../../gl/program.js";
import {defineBuiltIn} from "../define.js";
import {UNTOUCHED} from "../shared/area/area-cpu.js";
import {RECORDS_GLSL, toRecords, UNIT} from "../shared/trapezoid/records.js";
import {countFragments} from "../shared/trapezoid/trap.js";

/** Four numbers need no separate expansion: each of the six vertices reads them itself. A fragment is `side` pixels wide. */
export const rectVertex = (side: number): string => `${HEADER}${RECORDS_GLSL}
const int FRAGMENT = ${side} * UNIT;
uniform vec2 size;
flat out ivec4 rect;

// #region vertex
void main() {
  rect = rectRecord(gl_VertexID / 6);
  // Conservative rasterization: grown to whole pixels, it holds the centre of every pixel that it touches.
  ivec4 grown = ivec4(rect.xy, rect.zw + FRAGMENT - 1) / FRAGMENT;
  int corner = int[](0, 1, 2, 2, 1, 3)[gl_VertexID % 6];
  vec2 position = vec2((corner & 1) == 0 ? grown.x : grown.z, corner < 2 ? grown.y : grown.w);
  gl_Position = vec4(2.0 * position / size - 1.0, 0.0, 1.0);
}
// #endregion
`;

const FRAGMENT = `${HEADER}
const int UNIT = ${UNIT};
flat in ivec4 rect;
out vec4 colour;

// #region shade
void main() {
  // The pixel's position is subtracted in integers, so float32 sees nothing larger than a pixel.
  ivec4 inside = clamp(rect - ivec2(gl_FragCoord.xy).xyxy * UNIT, 0, UNIT);
  vec2 extent = vec2(inside.zw - inside.xy) / float(UNIT);
  colour = vec4(extent.x * extent.y);
}
// #endregion
`;

export const rect = defineBuiltIn({
  name: "rect",
  thesis: "ImplicitRect",
  description: "Clamps each rectangle to the pixel and multiplies width by height. Exact for disjoint rectangles.",
  chapter: "area-sampling",
  parameters: [],
  accepts: "rectangles",
  disjoint: true,
  paint: (primitives, _, target) => accumulate(toShapes(primitives), "sum", target),
  shortcut(shapes, merge, target) {
    if (merge ? hasSlopes(shapes) : shapes.points.length > 0) return false;
    accumulate(shapes, merge ? "union" : "sum", target);
    return true;
  },
  gpu: {
    fragment: FRAGMENT,
    draw(kit, primitives, _, fragment) {
      const {width, height} = primitives;
      const {numbers, count} = toRecords(primitives);
      const uniforms = {records: kit.data(numbers), size: [width, height]};
      const target = kit.target("r32f", width, height);
      kit.draw({name: "rect", vertex: rectVertex(1), fragment, uniforms, count: 6 * count, target, blend: "add"});
      return target;
    },
  },
  explain([y0, y1, x0, x1], x, y) {
    const across = Math.min(x1, x + 1) - Math.max(x0, x);
    const up = Math.min(y1, y + 1) - Math.max(y0, y);
    if (across <= 0 || up <= 0) return UNTOUCHED;
    const steps = [
      {label: "Width inside the pixel", value: across},
      {label: "Times height inside the pixel", value: up},
    ];
    return {coverage: across * up, debug: `${across.toFixed(3)} × ${up.toFixed(3)}`, steps};
  },
  cost: (primitives) => ({tableBytes: 0, fragments: countFragments(primitives)}),
});
