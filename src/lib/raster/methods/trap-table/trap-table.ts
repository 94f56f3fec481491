import {PARAMETERS, type Settings} from "../parameters.js";
import type {Notes, Shader} from "../shared/area/area-cpu.js";
import {areaMethod} from "../shared/area/area-method.js";
import {
  coverageTable,
  describeLookup,
  lookUp,
  TABLE_GLSL,
  TABLE_PARAMETERS,
  tableBytes,
  tableUniforms,
} from "../shared/area/table.js";
import {UNIT} from "../shared/trapezoid/records.js";
import {distanceTo, reach, type Side} from "../shared/trapezoid/side.js";
import type {Trap} from "../shared/trapezoid/trap.js";
import {CORNER_NAMES, CORNER_SHADES_GLSL, cornerCase, cornerShade, cornerX} from "./corners.js";

/** Whether the stretch between two coordinates reaches into the pixel that starts at `low`, its border aside. */
function reaches(a: number, b: number, low: number): boolean {
  return Math.max(a, b) > low && Math.min(a, b) < low + UNIT;
}

function subtract(notes: Notes | undefined, edge: string, value: number, detail = ""): number {
  if (notes) noteEdge(notes, edge, value, detail);
  return value;
}

function noteEdge(notes: Notes, edge: string, value: number, detail: string): void {
  notes.debug += `${notes.debug ? "," : "subtract"} ${edge}`;
  notes.steps.push({label: `Less what is outside the ${edge} edge${detail && ` (${detail})`}`, value});
}

function noteCorner(notes: Notes, trap: Trap, corner: number, cases: number): void {
  const {number, own, other} = cornerCase(trap, corner);
  const ignored = cases === 3 && other !== "passes by" ? ", which the 3-case solver ignores" : "";
  notes.debug = `${CORNER_NAMES[corner]} corner, case ${number} of 12`;
  notes.steps.push({label: `Corner (own side: ${own}; other side: ${other}${ignored})`, value: trap.corners[corner]});
}

function shader(settings: Settings): Shader {
  const table = coverageTable(settings);
  const bilinear = settings.lookup === "bilinear";

  function outside(edge: string, side: Side, distance: number, notes?: Notes): number {
    if (distance >= reach(side)) return 0;
    const value = 1 - lookUp(table, bilinear, side.angle, distance);
    return subtract(notes, edge, value, notes && describeLookup(table, side.angle, distance));
  }

  // #region shade
  // An edge counts only in pixels that the edge itself, and not just its line, passes through. Where there is no corner,
  // such edges run from border to border without meeting, so the parts that they cut off are apart and can be added.
  function shade(trap: Trap, x: number, y: number, notes?: Notes): number {
    const left = x * UNIT;
    const bottom = y * UNIT;
    const inBottomRow = trap.y0 > bottom;
    const inTopRow = trap.y1 < bottom + UNIT;
    for (let corner = inBottomRow ? 0 : 2; corner < (inTopRow ? 4 : 2); corner++) {
      if (!reaches(cornerX(trap, corner), cornerX(trap, corner), left)) continue;
      if (notes) noteCorner(notes, trap, corner, settings.corners);
      return trap.corners[corner];
    }
    let area = 1;
    if (inBottomRow && reaches(trap.left0, trap.right0, left)) area -= subtract(notes, "bottom", trap.y0 / UNIT - y);
    if (inTopRow && reaches(trap.left1, trap.right1, left)) area -= subtract(notes, "top", y + 1 - trap.y1 / UNIT);
    if (reaches(trap.left0, trap.left1, left)) area -= outside("left", trap.left, distanceTo(trap.left, x, y), notes);
    if (reaches(trap.right0, trap.right1, left))
      area -= outside("right", trap.right, 0 - distanceTo(trap.right, x, y), notes);
    if (notes) notes.debug ||= "inside";
    return Math.max(area, 0);
  }
  // #endregion

  function prepare(trap: Trap): void {
    for (let corner = 0; corner < 4; corner++) trap.corners[corner] = cornerShade(trap, corner, settings.corners);
  }

  return {prepare, shade};
}

const SHADE = `${TABLE_GLSL}
bool reaches(ivec2 stretch, int low) {
  return max(stretch.x, stretch.y) > low && min(stretch.x, stretch.y) < low + UNIT;
}

float outside(Side side, int distance) {
  return distance >= reach(side) ? 0.0 : 1.0 - lookUp(side.angle, distance);
}

float shade(Trap trap, ivec2 pixel) {
  ivec2 low = pixel * UNIT;
  bool inBottomRow = trap.y0 > low.y;
  bool inTopRow = trap.y1 < low.y + UNIT;
  // Corner pixels were solved when the record was expanded.
  if (inBottomRow && reaches(trap.ends.xx, low.x)) return trap.corners.x;
  if (inBottomRow && reaches(trap.ends.yy, low.x)) return trap.corners.y;
  if (inTopRow && reaches(trap.ends.zz, low.x)) return trap.corners.z;
  if (inTopRow && reaches(trap.ends.ww, low.x)) return trap.corners.w;

  vec2 band = heightsFrom(trap, pixel);
  ivec2 inside = insideSides(trap, pixel);
  float area = 1.0;
  if (inBottomRow && reaches(trap.ends.xy, low.x)) area -= band.x;
  if (inTopRow && reaches(trap.ends.zw, low.x)) area -= 1.0 - band.y;
  if (reaches(trap.ends.xz, low.x)) area -= outside(trap.left, inside.x);
  if (reaches(trap.ends.yw, low.x)) area -= outside(trap.right, inside.y);
  return max(area, 0.0);
}
`;

export const trapTable = areaMethod({
  name: "trap-table",
  thesis: "ImplicitTrapTexture",
  description:
    "Takes away the part outside each edge that crosses the pixel, sides by table, and solves corner pixels in advance.",
  chapter: "table-quantization",
  parameters: [...TABLE_PARAMETERS, PARAMETERS.corners, PARAMETERS.supersample],
  shader,
  glsl: {shade: SHADE, cornerShades: CORNER_SHADES_GLSL, uniforms: tableUniforms},
  tableBytes,
});
