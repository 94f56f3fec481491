import {PARAMETERS, type Settings} from "../parameters.js";
import type {Notes, Shader} from "../shared/area/area-cpu.js";
import {areaMethod} from "../shared/area/area-method.js";
import {
  coverageTable,
  describeLookup,
  lookUp,
  RANGE,
  TABLE_GLSL,
  TABLE_PARAMETERS,
  tableBytes,
  tableUniforms,
} from "../shared/area/table.js";
import {UNIT} from "../shared/trapezoid/records.js";
import {distanceTo, NORMAL, QUARTER_TURN} from "../shared/trapezoid/side.js";
import type {Trap} from "../shared/trapezoid/trap.js";

const PER_UNIT = (NORMAL / UNIT) | 0;
const OUT_OF_RANGE = (RANGE * NORMAL) | 0;

/** A fixed-point height as a distance. Past a pixel, its size no longer matters. */
function asDistance(height: number): number {
  return Math.min(height, UNIT) * PER_UNIT;
}

function shader(settings: Settings): Shader {
  const table = coverageTable(settings);
  const bilinear = settings.lookup === "bilinear";

  function outside(edge: string, angle: number, distance: number, notes?: Notes): number {
    if (distance >= OUT_OF_RANGE) return 0;
    const value = 1 - lookUp(table, bilinear, angle, distance);
    if (notes && value > 0) {
      notes.debug = describeLookup(table, angle, distance);
      notes.steps.push({label: `Less what is outside the ${edge} (${notes.debug})`, value});
    }
    return value;
  }

  // #region shade
  // Starts from a full pixel, and takes away what lies outside each edge's line. The lines have no ends, so where two
  // of them cut off the same part of a pixel, it is taken away twice. That is the fault which the thesis reports.
  function shade(trap: Trap, x: number, y: number, notes?: Notes): number {
    const centre = y * UNIT + UNIT / 2;
    const lost =
      outside("bottom", QUARTER_TURN, asDistance(centre - trap.y0), notes) +
      outside("top", QUARTER_TURN, asDistance(trap.y1 - centre), notes) +
      outside("left side", trap.left.angle, distanceTo(trap.left, x, y), notes) +
      outside("right side", trap.right.angle, 0 - distanceTo(trap.right, x, y), notes);
    if (notes) notes.debug ||= "inside";
    return Math.max(1 - lost, 0);
  }
  // #endregion

  return {shade};
}

const SHADE = `${TABLE_GLSL}
float shade(Trap trap, ivec2 pixel) {
  int centre = pixel.y * UNIT + UNIT / 2;
  ivec2 flats = min(ivec2(centre - trap.y0, trap.y1 - centre), UNIT) * (NORMAL / UNIT);
  ivec2 sides = insideSides(trap, pixel);
  float lost = 4.0 - lookUp(QUARTER_TURN, flats.x) - lookUp(QUARTER_TURN, flats.y)
    - lookUp(trap.left.angle, sides.x) - lookUp(trap.right.angle, sides.y);
  return max(1.0 - lost, 0.0);
}
`;

export const quadTable = areaMethod({
  name: "quad-table",
  thesis: "ImplicitQuadTexture",
  description:
    "Takes away what a table says each edge's line leaves uncovered. Too dark wherever two lines cut off the same part of a pixel.",
  chapter: "area-sampling",
  parameters: [...TABLE_PARAMETERS, PARAMETERS.supersample],
  shader,
  glsl: {shade: SHADE, uniforms: tableUniforms},
  tableBytes,
});
