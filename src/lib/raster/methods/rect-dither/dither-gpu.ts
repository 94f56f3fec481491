// What the two methods with one fragment a micropixel share on the GPU. A whole stamp's micropixels would not fit in
// a texture, so they are drawn a block at a time, and each block is gathered into masks or counts before the next.

import {LEVELS} from "../../../base/levels.js";
import type {Primitives} from "../../../geometry/primitives.js";
import type {Box} from "../../../layout/grid.js";
import type {Kit, Pass, Target} from "../../gl/kit.js";
import {HEADER} from "../../gl/program.js";
import type {GpuRenderer} from "../method.js";
import type {Settings} from "../parameters.js";
import {BITS_GLSL} from "../shared/mask/bits.js";
import {type Frame, frameOf, writeBoxes} from "../shared/mask/boxes.js";
import {edgeMasks} from "../shared/mask/edges.js";
import {RECORDS_GLSL} from "../shared/trapezoid/records.js";

/** A block's side in sub-pixels: 2048 micropixels, which every WebGL 2 allows. */
const BLOCK = 256;

const QUAD_GLSL = `
uniform vec2 size;

void emitCorner(ivec4 box) {
  int corner = int[](0, 1, 2, 2, 1, 3)[gl_VertexID % 6];
  vec2 position = vec2((corner & 1) == 0 ? box.x : box.z, corner < 2 ? box.y : box.w);
  gl_Position = vec4(2.0 * position / size - 1.0, 0.0, 1.0);
}
`;

// Records count eighths of a micropixel from the block's corner.
const RECT_VERTEX = `${HEADER}${RECORDS_GLSL}${QUAD_GLSL}
flat out ivec4 rect;

void main() {
  rect = rectRecord(gl_VertexID / 6);
  emitCorner(ivec4(rect.xy, rect.zw + 7) / 8);
}
`;

const BLOCK_VERTEX = `${HEADER}${QUAD_GLSL}
uniform ivec4 block;

void main() {
  emitCorner(block);
}
`;

const MASK_GLSL = `${HEADER}${BITS_GLSL}
uniform highp sampler2D micropixels;
uniform ivec4 block;

uvec2 maskAt(ivec2 pixel) {
  uvec2 mask = uvec2(0u);
  for (int bit = 0; bit < 32; bit++) {
    ivec2 at = 8 * pixel + ivec2(bit & 7, bit >> 3);
    mask |= uvec2(texelFetch(micropixels, at, 0).r > 0.5, texelFetch(micropixels, at + ivec2(0, 4), 0).r > 0.5) << bit;
  }
  return mask;
}
`;

const COUNT = `${MASK_GLSL}
uniform int supersample;
out vec4 colour;

void main() {
  ivec2 first = (ivec2(gl_FragCoord.xy) - block.xy) * supersample;
  int lit = 0;
  for (int i = 0; i < supersample * supersample; i++) {
    lit += countLit(maskAt(first + ivec2(i % supersample, i / supersample)));
  }
  colour = vec4(float(lit) / float(${LEVELS} * supersample * supersample));
}
`;

const KEEP = `${MASK_GLSL}
out uvec2 mask;

void main() {
  mask = maskAt(ivec2(gl_FragCoord.xy) - block.xy);
}
`;

/** Wraps GLSL that defines `bool lit(ivec2 eighths, ivec2 place)`. */
function fragmentShader(lit: string): string {
  return `${HEADER}${lit}
flat in ivec4 rect;
out vec4 colour;

void main() {
  ivec2 micropixel = ivec2(gl_FragCoord.xy);
  ivec4 inside = clamp(rect - 8 * micropixel.xyxy, 0, 8);
  colour = vec4(lit(inside.zw - inside.xy, micropixel & 7));
}
`;
}

/** The rectangles that reach a block, as records. */
function recordsIn(primitives: Primitives, settings: Settings, block: Frame): Int32Array {
  const boxes = new Int32Array(primitives.rects.length);
  writeBoxes(primitives, {...settings, edges: edgeMasks("both-sides")}, block, boxes, new Float64Array(0));
  let end = 0;
  for (let i = 0; i < boxes.length; i += 4) {
    if (boxes[i] >= boxes[i + 2] || boxes[i + 1] >= boxes[i + 3]) continue;
    boxes.copyWithin(end, i, i + 4);
    end += 4;
  }
  return boxes.subarray(0, end);
}

export function ditherRenderer(name: string, lit: string, tables?: (kit: Kit) => Pass["uniforms"]): GpuRenderer {
  const own = fragmentShader(lit);

  function drawBlocks(
    kit: Kit,
    primitives: Primitives,
    settings: Settings,
    box: Box,
    fragment: string,
    counted: boolean,
  ): Target {
    const {supersample} = settings;
    const frame = frameOf(box, supersample);
    const shrink = counted ? supersample : 1;
    const target = kit.target(counted ? "r32f" : "rg32ui", frame.width / shrink, frame.height / shrink);
    const fine = kit.target("r8", 8 * Math.min(frame.width, BLOCK), 8 * Math.min(frame.height, BLOCK));
    for (let y = 0; y < frame.height; y += BLOCK) {
      for (let x = 0; x < frame.width; x += BLOCK) {
        const [width, height] = [Math.min(BLOCK, frame.width - x), Math.min(BLOCK, frame.height - y)];
        const records = recordsIn(primitives, settings, {x: frame.x + x, y: frame.y + y, width, height});
        kit.regl.clear({color: [0, 0, 0, 0], framebuffer: fine.framebuffer});
        kit.draw({
          name,
          vertex: RECT_VERTEX,
          fragment,
          uniforms: {...tables?.(kit), records: kit.data(records), size: [fine.width, fine.height]},
          count: (6 * records.length) / 4,
          target: fine,
          // The greater of two bits is their OR.
          blend: "max",
        });
        const block = [x, y, x + width, y + height].map((n) => n / shrink);
        kit.draw({
          name: counted ? "count micropixels" : "pack micropixels",
          vertex: BLOCK_VERTEX,
          fragment: counted ? COUNT : KEEP,
          uniforms: {micropixels: fine.texture, block, supersample, size: [target.width, target.height]},
          count: 6,
          target,
        });
      }
    }
    return target;
  }

  return {
    fragment: own,
    draw: (kit, primitives, settings, fragment) =>
      drawBlocks(kit, primitives, settings, [0, 0, primitives.width, primitives.height], fragment, true),
    micropixels: (kit, primitives, settings, box) => drawBlocks(kit, primitives, settings, box, own, false),
  };
}
