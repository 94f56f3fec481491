// Sutherland–Hodgman in each pixel. It clips the pixel's square by the trapezoid's four edges, which gives the same
// polygon as the other way round, but keeps every coordinate within the pixel, where float32 is at its finest.

import {type GreyMap, storeCoverage} from "../../../base/grey-map.js";
import {type Primitives, primitiveAt, primitiveCount, type Trapezoid} from "../../../geometry/primitives.js";
import {defineBuiltIn} from "../define.js";
import type {Step} from "../method.js";
import {UNTOUCHED} from "../shared/area/area-cpu.js";
import {areaRenderer} from "../shared/area/area-gpu.js";
import {countFragments, forEachRow} from "../shared/trapezoid/trap.js";

const SQUARE = [0, 0, 1, 0, 1, 1, 0, 1];
const EDGE_NAMES = ["bottom", "top", "left side", "right side"];

// #region clip
/** The part of a polygon where ax + by + c is not negative. */
function clipToLine(polygon: readonly number[], a: number, b: number, c: number): readonly number[] {
  let whole = true;
  for (let i = 0; i < polygon.length; i += 2) whole &&= a * polygon[i] + b * polygon[i + 1] + c >= 0;
  if (whole) return polygon;
  const clipped: number[] = [];
  for (let i = 0, j = polygon.length - 2; i < polygon.length; j = i, i += 2) {
    const from = a * polygon[j] + b * polygon[j + 1] + c;
    const to = a * polygon[i] + b * polygon[i + 1] + c;
    if (from * to < 0) {
      const t = from / (from - to);
      clipped.push(polygon[j] + (polygon[i] - polygon[j]) * t, polygon[j + 1] + (polygon[i + 1] - polygon[j + 1]) * t);
    }
    if (to >= 0) clipped.push(polygon[i], polygon[i + 1]);
  }
  return clipped;
}

function area(polygon: readonly number[]): number {
  let twice = 0;
  for (let i = 0, j = polygon.length - 2; i < polygon.length; j = i, i += 2) {
    twice += polygon[j] * polygon[i + 1] - polygon[i] * polygon[j + 1];
  }
  return twice / 2;
}

/** What is left of pixel (x, y) after each of a trapezoid's edges. The pixel's position is subtracted first. */
function clipPixel([y0, y1, left0, right0, left1, right1]: Trapezoid, x: number, y: number): (readonly number[])[] {
  const [rise, leftRun, rightRun] = [y1 - y0, left1 - left0, right1 - right0];
  const above = clipToLine(SQUARE, 0, 1, y - y0);
  const band = clipToLine(above, 0, -1, y1 - y);
  const right = clipToLine(band, rise, -leftRun, rise * (x - left0) - leftRun * (y - y0));
  const inside = clipToLine(right, -rise, rightRun, rightRun * (y - y0) - rise * (x - right0));
  return [above, band, right, inside];
}
// #endregion

function cpu(primitives: Primitives, target: GreyMap): void {
  const {width, height} = primitives;
  const sums = new Float64Array(width * height);
  for (let i = 0; i < primitiveCount(primitives); i++) {
    const trapezoid = primitiveAt(primitives, i);
    forEachRow(trapezoid, (y, x0, x1) => {
      const row = (height - 1 - y) * width;
      for (let x = Math.max(x0, 0); x < Math.min(x1, width); x++) sums[row + x] += area(clipPixel(trapezoid, x, y)[3]);
    });
  }
  storeCoverage(sums, target);
}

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
  chapter: "area-sampling",
  parameters: [],
  accepts: "trapezoids",
  disjoint: true,
  paint: (primitives, _, target) => cpu(primitives, target),
  gpu: areaRenderer("clip", {shade: SHADE}),
  explain(primitive, x, y) {
    const stages = clipPixel(primitive, x, y);
    const coverage = area(stages[3]);
    const steps = stages.map(
      (polygon, i): Step => ({label: `Clipped by the ${EDGE_NAMES[i]}`, value: area(polygon), polygon}),
    );
    return coverage > 0 ? {coverage, debug: `${stages[3].length / 2} vertices`, steps} : UNTOUCHED;
  },
  cost: (primitives) => ({tableBytes: 0, fragments: countFragments(primitives)}),
});
