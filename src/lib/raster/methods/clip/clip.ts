// Sutherland–Hodgman in each pixel. It clips the pixel's square by the trapezoid's four edges, which gives the same
// polygon as the other way round, but keeps every coordinate within the pixel, where float32 is at its finest.

import type {GreyMap} from "../../../base/grey-map.js";
import {type Primitives, primitiveAt, primitiveCount, type Trapezoid} from "../../../geometry/primitives.js";
import {defineBuiltIn} from "../define.js";
import type {Step} from "../method.js";
import {UNTOUCHED} from "../shared/area/area-cpu.js";
import {areaRenderer} from "../shared/area/area-gpu.js";
import {roundShade, Sums} from "../shared/area/sums.js";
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

/** A pixel is clipped only by the sides that pass through it. Between them, each pixel has the row's band. */
function addTrapezoid(sums: Sums, trapezoid: Trapezoid, width: number, height: number): void {
  const {0: y0, 1: y1, 2: left0, 3: right0, 4: left1, 5: right1} = trapezoid;
  const leftSlope = (left1 - left0) / (y1 - y0);
  const rightSlope = (right1 - right0) / (y1 - y0);
  for (let y = Math.max(Math.floor(y0), 0) | 0; y < y1 && y < height; y++) {
    const low = Math.max(y, y0) - y0;
    const high = Math.min(y + 1, y1) - y0;
    const isWhole = y >= y0 && y + 1 <= y1;
    if (!isWhole) clipToBand(trapezoid, y);
    const band = isWhole ? SQUARE : BAND;
    const bandShade = isWhole ? 1 : area(BAND);
    const start = Math.max(Math.floor(left0 + leftSlope * (leftSlope > 0 ? low : high)), 0) | 0;
    const pastLeft = Math.ceil(left0 + leftSlope * (leftSlope > 0 ? high : low)) | 0;
    const atRight = Math.floor(right0 + rightSlope * (rightSlope > 0 ? low : high)) | 0;
    const end = Math.min(Math.ceil(right0 + rightSlope * (rightSlope > 0 ? high : low)), width) | 0;
    if (start >= end) continue;
    let before = 0;
    for (let x = start; x < end; ) {
      const isMiddle = x >= pastLeft && x < atRight;
      if (x < pastLeft) clipToSide(band, trapezoid, 1, x, y, RIGHT);
      if (x >= atRight) clipToSide(x < pastLeft ? RIGHT : band, trapezoid, -1, x, y, INSIDE);
      const shade = roundShade(isMiddle ? bandShade : area(x >= atRight ? INSIDE : RIGHT));
      sums.addStep(x, y, shade - before);
      before = shade;
      x = isMiddle ? atRight : x + 1;
    }
    sums.addStep(end, y, -before);
  }
}

function cpu(primitives: Primitives, target: GreyMap): void {
  const {width, height, rects} = primitives;
  const sums = new Sums(width, height, 1);
  // Clipped to a rectangle, a pixel keeps a rectangle, whose area follows from the four corners alone.
  const addCorner = (cornerX: number, cornerY: number, sign: number): void => {
    const x = Math.min(Math.max(cornerX, 0), width);
    const y = Math.min(Math.max(cornerY, 0), height);
    sums.addCorner(x | 0, y | 0, x - (x | 0), y - (y | 0), sign);
  };
  for (let i = 0; i < rects.length; i += 4) {
    addCorner(rects[i], rects[i + 1], 1);
    addCorner(rects[i + 2], rects[i + 1], -1);
    addCorner(rects[i], rects[i + 3], -1);
    addCorner(rects[i + 2], rects[i + 3], 1);
  }
  for (let i = rects.length / 4; i < primitiveCount(primitives); i++) {
    addTrapezoid(sums, primitiveAt(primitives, i), width, height);
  }
  sums.store(target);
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
  baseline: true,
  chapter: "area-sampling",
  parameters: [],
  accepts: "trapezoids",
  disjoint: true,
  paint: (primitives, _, target) => cpu(primitives, target),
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
