// What rect-mask and trap-mask share on the GPU: one pass in which each sub-pixel ORs the masks of the shapes that
// tiles.ts lists for its tile.

import {LEVELS} from "../../../../base/levels.js";
import type {Primitives} from "../../../../geometry/primitives.js";
import type {Box} from "../../../../layout/grid.js";
import type {Kit, Pass, Target} from "../../../gl/kit.js";
import {HEADER, WHOLE_TARGET} from "../../../gl/program.js";
import type {GpuRenderer} from "../../method.js";
import type {Settings} from "../../parameters.js";
import {RECORDS_GLSL} from "../trapezoid/records.js";
import {BITS_GLSL, STEPS} from "./bits.js";
import {frameOf} from "./boxes.js";
import {PLACES} from "./corners.js";
import {type EdgeMasks, edgeMasks} from "./edges.js";
import {TILE, tileLists} from "./tiles.js";

/** Rows of PLACES masks: what lies left of each vertical edge, what lies below each horizontal one, and any corner tables. */
export function edgeTable(edges: EdgeMasks): Uint32Array {
  const steps = Array.from({length: PLACES}, (_, step) => step);
  const rows = [steps.map((step) => edges.across(0, step)), steps.map((step) => edges.up(0, step))];
  return new Uint32Array(BigUint64Array.from([...rows.flat(), ...(edges.flips ?? [])]).buffer);
}

export function edgeTableBytes({flips}: EdgeMasks): number {
  return BigUint64Array.BYTES_PER_ELEMENT * (2 * PLACES + (flips?.length ?? 0));
}

const BOX_GLSL = `
const int STEPS = ${STEPS};
uniform highp usampler2D edges;
uniform int rounding;
uniform int supersample;

uvec2 edge(int step, int row) {
  return texelFetch(edges, ivec2(step, row), 0).rg;
}

// #region box
// A box's mask in a sub-pixel. The box is its left, bottom, right and top, in fixed-point sub-pixels.
uvec2 boxMask(ivec4 box, ivec2 pixel) {
  ivec4 at = clamp(((box + rounding) >> 10) - pixel.xyxy * STEPS, 0, STEPS);
  if (at.x >= at.z || at.y >= at.w) return uvec2(0u);
  uvec2 mask = ~edge(at.x, 0) & edge(at.z, 0) & ~edge(at.y, 1) & edge(at.w, 1);
  bool cornerTables = textureSize(edges, 0).y > 2;
  if (!cornerTables || (at.x > 0 && at.z < STEPS) || (at.y > 0 && at.w < STEPS)) return mask;
  int quadrant = int(at.x > 0) + 2 * int(at.y > 0);
  return mask ^ edge(at.x > 0 ? at.x : at.z, 2 + quadrant * (STEPS + 1) + (at.y > 0 ? at.y : at.w));
}
// #endregion
`;

const GATHER_GLSL = `
const int TILE = ${TILE};
uniform highp isampler2D lists;
uniform ivec2 corner;
uniform int columns;

int listed(int index) {
  return texelFetch(lists, place(index), 0).r;
}

// #region gather
// The OR of every shape's mask in a sub-pixel, which counts from the corner of what is being drawn.
uvec2 gather(ivec2 pixel) {
  int tile = pixel.y / TILE * columns + pixel.x / TILE;
  uvec2 lit = uvec2(0u);
  for (int i = listed(tile), end = listed(tile + 1); i < end && lit != FULL; i++) {
    lit |= shapeMask(listed(i), corner + pixel);
  }
  return lit;
}
// #endregion
`;

const COUNT = `
out vec4 colour;

void main() {
  int lit = 0;
  for (int i = 0; i < supersample * supersample; i++) {
    lit += countLit(gather(ivec2(gl_FragCoord.xy) * supersample + ivec2(i % supersample, i / supersample)));
  }
  colour = vec4(float(lit) / float(${LEVELS} * supersample * supersample));
}
`;

const KEEP = `
out uvec2 mask;

void main() {
  mask = gather(ivec2(gl_FragCoord.xy));
}
`;

export interface MaskShaders {
  /** GLSL that defines `uvec2 shapeMask(int index, ivec2 pixel)`. */
  readonly shapeMask: string;
  uniforms(kit: Kit, primitives: Primitives, settings: Settings): Pass["uniforms"];
}

export function gatherRenderer(name: string, shaders: MaskShaders): GpuRenderer {
  const common = `${HEADER}${RECORDS_GLSL}${BITS_GLSL}${BOX_GLSL}${shaders.shapeMask}${GATHER_GLSL}`;

  function gather(
    kit: Kit,
    primitives: Primitives,
    settings: Settings,
    box: Box,
    pass: Pick<Pass, "name" | "fragment" | "target">,
  ): Target {
    const {supersample} = settings;
    const edges = edgeMasks(settings.equalize);
    const frame = frameOf(box, supersample);
    const uniforms = {
      ...shaders.uniforms(kit, primitives, settings),
      edges: kit.table("edge masks", edges.name, () => {
        const data = edgeTable(edges);
        return {format: "rg32ui", width: PLACES, height: data.length / 2 / PLACES, data};
      }),
      lists: kit.data(tileLists(primitives, {...settings, edges}, frame)),
      corner: [frame.x, frame.y],
      columns: Math.ceil(frame.width / TILE),
      rounding: edges.rounding,
      supersample,
    };
    kit.draw({...pass, vertex: WHOLE_TARGET, uniforms, count: 3});
    return pass.target;
  }

  return {
    fragment: common + COUNT,
    draw(kit, primitives, settings, fragment) {
      const {width, height} = primitives;
      const target = kit.target("r32f", width, height);
      return gather(kit, primitives, settings, [0, 0, width, height], {name, fragment, target});
    },
    micropixels(kit, primitives, settings, box) {
      const {width, height} = frameOf(box, settings.supersample);
      const target = kit.target("rg32ui", width, height);
      return gather(kit, primitives, settings, box, {name: `${name} micropixels`, fragment: common + KEEP, target});
    },
  };
}
