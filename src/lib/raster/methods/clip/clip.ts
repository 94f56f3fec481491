// Sutherland–Hodgman in each pixel. It clips the pixel's square by the trapezoid's four edges, which gives the same
// polygon as the other way round, but keeps every coordinate within the pixel, where float32 is at its finest.

import type {Trapezoid} from "../../../geometry/primitives.js";
import {defineBuiltIn} from "../define.js";
import type {Step} from "../method.js";
import {UNTOUCHED} from "../shared/area/area-cpu.js";
import {areaRenderer} from "../shared/area/area-gpu.js";
import {addShades} from "../shared/area/kernel.js";
import {countFragments} from "../shared/trapezoid/trap.js";

const EDGE_NAMES = ["bottom", "top", "left side", "right side"];

/** x, y of each vertex. A convex polygon gains at most one from each clip, and the rest of the room is for rounding. */
interface Polygon {
  readonly xy: Float64Array;
  length: number;
}

const SQUARE: Polygon = {xy: Float64Array.of(0, 0, 1, 0, 1, 1, 0, 1), length: 8};
/** What is left of a pixel after each of the four edges. */
const STAGES = EDGE_NAMES.map((): Polygon => ({xy: new Float64Array(32), length: 0}));
const [ABOVE, BAND, RIGHT, INSIDE] = STAGES;

// #region clip
/** Makes `clipped` the part of a polygon where ax + by + c is not negative. */
function clipToLine({xy, length}: Polygon, a: number, b: number, c: number, clipped: Polygon): void {
  const out = clipped.xy;
  let kept = 0;
  for (let i = 0, j = length - 2; i < length; j = i, i += 2) {
    const from = a * xy[j] + b * xy[j + 1] + c;
    const to = a * xy[i] + b * xy[i + 1] + c;
    if (from * to < 0) {
      const t = from / (from - to);
      out[kept++] = xy[j] + (xy[i] - xy[j]) * t;
      out[kept++] = xy[j + 1] + (xy[i + 1] - xy[j + 1]) * t;
    }
    if (to >= 0) {
      out[kept++] = xy[i];
      out[kept++] = xy[i + 1];
    }
  }
  clipped.length = kept;
}

function area({xy, length}: Polygon): number {
  let twice = 0;
  for (let i = 0, j = length - 2; i < length; j = i, i += 2) twice += xy[j] * xy[i + 1] - xy[i] * xy[j + 1];
  return twice / 2;
}

/** Clips a pixel of row y by a trapezoid's bottom and top. Its position is subtracted first. */
function clipToBand(trapezoid: Trapezoid, y: number): void {
  clipToLine(SQUARE, 0, 1, y - trapezoid[0], ABOVE);
  clipToLine(ABOVE, 0, -1, trapezoid[1] - y, BAND);
}

/** Clips what is left of pixel (x, y) by the left side (`way` 1) or the right (−1). */
function clipToSide(polygon: Polygon, trapezoid: Trapezoid, way: 1 | -1, x: number, y: number, clipped: Polygon): void {
  const foot = trapezoid[way > 0 ? 2 : 3];
  const run = trapezoid[way > 0 ? 4 : 5] - foot;
  const rise = trapezoid[1] - trapezoid[0];
  clipToLine(polygon, way * rise, -way * run, way * (rise * (x - foot) - run * (y - trapezoid[0])), clipped);
}
// #endregion

const SHADE = `
// #region shade
// A convex polygon around the pixel's centre. Each of the two sides can add one vertex to the four of the band.
vec2 polygon[6];
int count;

// Keeps the part where dot(normal, p) + distance is not negative.
void clipToLine(vec2 normal, float distance) {
  vec2 clipped[6];
  int kept = 0;
  vec2 from = polygon[max(count - 1, 0)];
  for (int i = 0; i < count; i++) {
    vec2 to = polygon[i];
    float a = dot(normal, from) + distance;
    float b = dot(normal, to) + distance;
    if ((a < 0.0) != (b < 0.0) && kept < 6) clipped[kept++] = mix(from, to, a / (a - b));
    if (b >= 0.0 && kept < 6) clipped[kept++] = to;
    from = to;
  }
  polygon = clipped;
  count = kept;
}

float shade(Trap trap, ivec2 pixel) {
  vec2 band = clamp(heightsFrom(trap, pixel), 0.0, 1.0) - 0.5;
  polygon = vec2[](vec2(-0.5, band.x), vec2(0.5, band.x), vec2(0.5, band.y), vec2(-0.5, band.y), vec2(0.0), vec2(0.0));
  count = 4;
  vec2 inside = vec2(insideSides(trap, pixel)) / float(NORMAL);
  clipToLine(vec2(trap.left.normal) / float(NORMAL), inside.x);
  clipToLine(-vec2(trap.right.normal) / float(NORMAL), inside.y);
  float twice = 0.0;
  vec2 from = polygon[max(count - 1, 0)];
  for (int i = 0; i < count; i++) {
    twice += from.x * polygon[i].y - polygon[i].x * from.y;
    from = polygon[i];
  }
  return 0.5 * twice;
}
// #endregion
`;

export const clip = defineBuiltIn({
  name: "clip",
  thesis: "FullClipping, FullClippingSoftware",
  description:
    "Clips each trapezoid and pixel to one another and measures what is left. Exact for disjoint shapes, and slow.",
  baseline: true,
  chapter: "area-sampling",
  parameters: [],
  accepts: "trapezoids",
  disjoint: true,
  paint: (primitives, settings, target) => addShades(primitives, "clip", settings, target),
  gpu: areaRenderer("clip", {shade: SHADE}),
  explain(primitive, x, y) {
    clipToBand(primitive, y);
    clipToSide(BAND, primitive, 1, x, y, RIGHT);
    clipToSide(RIGHT, primitive, -1, x, y, INSIDE);
    const coverage = area(INSIDE);
    const steps = STAGES.map((stage, i): Step => {
      const polygon = [...stage.xy.subarray(0, stage.length)];
      return {label: `Clipped by the ${EDGE_NAMES[i]}`, value: area(stage), polygon};
    });
    return coverage > 0 ? {coverage, debug: `${INSIDE.length / 2} vertices`, steps} : UNTOUCHED;
  },
  cost: (primitives) => ({tableBytes: 0, fragments: countFragments(primitives)}),
});
