// Each area method's `shade(trap, pixel)` in WGSL. The method's own folder explains it, beside its GLSL and its CPU model.
import {SPAN} from "../../../methods/shared/area/table.js";
import {NORMAL} from "../../../methods/shared/trapezoid/side.js";

export interface AreaShade {
  /** Defines `shade(trap, pixel) -> f32`. */
  readonly shade: string;
  /** Defines `cornerShades(trap) -> vec4f`, which runs once for each primitive. */
  readonly cornerShades?: string;
  /** Whether it reads the coverage table. */
  readonly table?: boolean;
}

const RECT = `
fn shade(trap: Expanded, pixel: vec2i) -> f32 {
  let across = saturate(vec2f(trap.ends.xy - pixel.x * UNIT) / UNIT);
  let band = saturate(heightsFrom(trap, pixel));
  return (across.y - across.x) * (band.y - band.x);
}
`;

const CLIP = `
// A convex polygon around the pixel's centre. Each of the two sides can add one vertex to the four of the band.
struct Polygon { vertices: array<vec2f, 6>, count: i32 }
var<private> polygon: Polygon;

// Keeps the part where dot(normal, p) + distance is not negative.
fn clipToLine(normal: vec2f, distance: f32) {
  var kept: Polygon;
  var start = polygon.vertices[max(polygon.count - 1, 0)];
  for (var i = 0; i < polygon.count; i++) {
    let end = polygon.vertices[i];
    let a = dot(normal, start) + distance;
    let b = dot(normal, end) + distance;
    if ((a < 0) != (b < 0) && kept.count < 6) { kept.vertices[kept.count] = mix(start, end, a / (a - b)); kept.count++; }
    if (b >= 0 && kept.count < 6) { kept.vertices[kept.count] = end; kept.count++; }
    start = end;
  }
  polygon = kept;
}

fn shade(trap: Expanded, pixel: vec2i) -> f32 {
  let band = saturate(heightsFrom(trap, pixel)) - 0.5;
  polygon = Polygon(
    array(vec2f(-0.5, band.x), vec2f(0.5, band.x), vec2f(0.5, band.y), vec2f(-0.5, band.y), vec2f(0), vec2f(0)), 4);
  let inside = vec2f(insideSides(trap, pixel)) / NORMAL;
  clipToLine(vec2f(trap.left.normal) / NORMAL, inside.x);
  clipToLine(-vec2f(trap.right.normal) / NORMAL, inside.y);
  var twice = 0.0;
  var start = polygon.vertices[max(polygon.count - 1, 0)];
  for (var i = 0; i < polygon.count; i++) {
    let end = polygon.vertices[i];
    twice += start.x * end.y - end.x * start.y;
    start = end;
  }
  return 0.5 * twice;
}
`;

const QUAD = `
fn shade(trap: Expanded, pixel: vec2i) -> f32 {
  let sides = clamp(vec2f(insideSides(trap, pixel)) / NORMAL, vec2f(-0.5), vec2f(0.5));
  let band = saturate(heightsFrom(trap, pixel));
  return max(sides.x + sides.y, 0) * (band.y - band.x);
}
`;

const LOOK_UP = `
fn entry(at: vec2i) -> f32 { return shades[at.y * job.distances + at.x]; }

fn lookUp(angle: i32, distance: i32) -> f32 {
  const span = vec2i(${SPAN}, QUARTER_TURN);
  let last = vec2i(job.distances, job.angles) - 1;
  let scaled = vec2i(clamp(((distance + ${NORMAL >> 16}) >> 11) + span.x / 2, 0, span.x), angle) * last;
  if (job.bilinear == 0) { return entry((scaled + span / 2) / span); }
  let at = min(scaled / span, last - 1);
  let share = vec2f(scaled - at * span) / vec2f(span);
  let low = mix(entry(at), entry(at + vec2i(1, 0)), share.x);
  let high = mix(entry(at + vec2i(0, 1)), entry(at + vec2i(1, 1)), share.x);
  return mix(low, high, share.y);
}
`;

const QUAD_TABLE = `${LOOK_UP}
fn shade(trap: Expanded, pixel: vec2i) -> f32 {
  let centre = pixel.y * UNIT + UNIT / 2;
  let flats = min(vec2i(centre - trap.heights.x, trap.heights.y - centre), vec2i(UNIT)) * (NORMAL / UNIT);
  let sides = insideSides(trap, pixel);
  let lost = 4 - lookUp(QUARTER_TURN, flats.x) - lookUp(QUARTER_TURN, flats.y)
    - lookUp(trap.left.angle, sides.x) - lookUp(trap.right.angle, sides.y);
  return max(1 - lost, 0);
}
`;

const TRAP_TABLE = `${LOOK_UP}
fn reaches(stretch: vec2i, low: i32) -> bool {
  return max(stretch.x, stretch.y) > low && min(stretch.x, stretch.y) < low + UNIT;
}

fn outside(side: Side, distance: i32) -> f32 {
  if (distance >= reach(side)) { return 0; }
  return 1 - lookUp(side.angle, distance);
}

fn shade(trap: Expanded, pixel: vec2i) -> f32 {
  let low = pixel * UNIT;
  let inBottomRow = trap.heights.x > low.y;
  let inTopRow = trap.heights.y < low.y + UNIT;
  if (inBottomRow && reaches(trap.ends.xx, low.x)) { return trap.corners.x; }
  if (inBottomRow && reaches(trap.ends.yy, low.x)) { return trap.corners.y; }
  if (inTopRow && reaches(trap.ends.zz, low.x)) { return trap.corners.z; }
  if (inTopRow && reaches(trap.ends.ww, low.x)) { return trap.corners.w; }

  let band = heightsFrom(trap, pixel);
  let inside = insideSides(trap, pixel);
  var area = 1.0;
  if (inBottomRow && reaches(trap.ends.xy, low.x)) { area -= band.x; }
  if (inTopRow && reaches(trap.ends.zw, low.x)) { area -= 1 - band.y; }
  if (reaches(trap.ends.xz, low.x)) { area -= outside(trap.left, inside.x); }
  if (reaches(trap.ends.yw, low.x)) { area -= outside(trap.right, inside.y); }
  return max(area, 0);
}
`;

const CORNER_SHADES = `
fn leftOf(top: f32, bottom: f32) -> f32 {
  if (bottom <= 0 && top <= 0) { return 0; }
  if (bottom <= 0) { return top * top / (2 * (top - bottom)); }
  if (bottom <= 1 && top > 0) { return 0.5 * (top + bottom); }
  if (bottom <= 1) { return bottom * bottom / (2 * (bottom - top)); }
  if (top > 0) { return 1 - (1 - top) * (1 - top) / (2 * (bottom - top)); }
  return (bottom - 0.5) / (bottom - top);
}

// ends: x of this corner, of the one beside it, and of the far ends of their two sides.
fn cornerShade(ends: vec4i, right: bool, room: i32, rise: i32) -> f32 {
  let pixel = ends.x & -UNIT;
  let local = vec4f(select(pixel + UNIT - ends, ends - pixel, right)) / UNIT;
  let height = f32(min(rise, room));
  let bottom = local.xy + (local.zw - local.xy) * (height / f32(rise));
  return height / UNIT * (leftOf(local.x, bottom.x) - select(0, leftOf(local.y, bottom.y), job.cornerCases == 12));
}

fn cornerShades(trap: Expanded) -> vec4f {
  let rise = trap.heights.y - trap.heights.x;
  let above = UNIT - trap.heights.x % UNIT;
  let below = trap.heights.y % UNIT;
  return vec4f(
    cornerShade(trap.ends.xyzw, false, above, rise), cornerShade(trap.ends.yxwz, true, above, rise),
    cornerShade(trap.ends.zwxy, false, below, rise), cornerShade(trap.ends.wzyx, true, below, rise));
}
`;

export const AREA_SHADES: Readonly<Record<string, AreaShade>> = {
  rect: {shade: RECT},
  clip: {shade: CLIP},
  quad: {shade: QUAD},
  "quad-table": {shade: QUAD_TABLE, table: true},
  "trap-table": {shade: TRAP_TABLE, cornerShades: CORNER_SHADES, table: true},
};
