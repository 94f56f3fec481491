// The first half of an exact pixel: each shape that reaches it is cut down to a few segments inside it.
//
// The winding number at a point is the sum of the directions of the edges that pass to its left. So an edge right of the
// pixel does not count, and one left of it counts only by the heights that it spans: the winding number steps up at one
// of them and back at the other. Consecutive edges share a vertex, so their steps cancel, and however long an outline
// is, only those remain where it enters or leaves the pixel. A step is kept as a segment up the pixel's left side.
import {FRACTION_BITS} from "./exact-records.js";

/** A band that holds more segments than this is crowded. */
const MOST_SEGMENTS = 48;

export const SEGMENTS_WGSL = `
const UNIT = ${2 ** FRACTION_BITS};
const MOST_SEGMENTS = ${MOST_SEGMENTS};

// In pixels from the pixel's lower-left corner. Crossing it from left to right adds winding to its shape's number.
struct Segment { bottom: vec2f, top: vec2f, winding: i32, shape: i32 }

// The bottom and top of what is being measured: the whole pixel, unless that proved crowded.
var<private> band: vec2f;
var<private> crowded: bool;
// Edges and pairs of segments that have been looked at for this pixel.
var<private> effort: i32;

// Each shape's segments lie together. The place of its first one is its name.
var<private> segments: array<Segment, MOST_SEGMENTS>;
var<private> segmentCount: i32;
var<private> shapeStart: i32;
// The winding number of the shape in hand, just inside the band's lower-left corner.
var<private> backdrop: i32;

fn inPixels(fixed: vec2i) -> vec2f { return vec2f(fixed) * (1.0 / UNIT); }

fn addSegment(bottom: vec2f, top: vec2f, winding: i32) {
  if (bottom.y >= top.y) { return; }
  if (segmentCount == MOST_SEGMENTS) { crowded = true; return; }
  segments[segmentCount] = Segment(bottom, top, winding, shapeStart);
  segmentCount++;
}

// Changes the winding number from a height upwards, across the whole pixel.
fn addStep(y: f32, winding: i32) {
  if (y <= band.x) { backdrop += winding; return; }
  if (y >= band.y) { return; }
  for (var i = segmentCount - 1; i >= shapeStart; i--) {
    if (any(vec4f(segments[i].bottom, segments[i].top) != vec4f(0, y, 0, band.y))) { continue; }
    segments[i].winding += winding;
    if (segments[i].winding == 0) {
      segmentCount--;
      segments[i] = segments[segmentCount];
    }
    return;
  }
  addSegment(vec2f(0, y), vec2f(0, band.y), winding);
}

// Any path left of the pixel, by the heights at which it starts and ends.
fn addPathOnLeft(heights: vec2f, winding: i32) {
  if (heights.x == heights.y) { return; }
  addStep(heights.x, winding);
  addStep(heights.y, -winding);
}

// The 64 bits of a product, low word first.
fn wideProduct(a: i32, b: i32) -> vec2u {
  let low = vec2u(u32(a), u32(b)) & vec2u(0xffff);
  let high = vec2u(u32(a), u32(b)) >> vec2u(16);
  let first = high.x * low.y + ((low.x * low.y) >> 16);
  let second = low.x * high.y + (first & 0xffff);
  let forSigns = select(0, u32(b), a < 0) + select(0, u32(a), b < 0);
  return vec2u(u32(a) * u32(b), high.x * high.y + (first >> 16) + (second >> 16) - forSigns);
}

// In square pixels. For a long edge the two products nearly cancel, which float32 could not follow.
fn crossProduct(a: vec2i, b: vec2i) -> f32 {
  let plus = wideProduct(a.x, b.y);
  let minus = wideProduct(a.y, b.x);
  let low = plus.x - minus.x;
  let high = plus.y - minus.y - u32(plus.x < minus.x) + (low >> 31);
  return (f32(i32(high)) * 0x1p32f + f32(i32(low))) * (1.0 / UNIT / UNIT);
}

// Its ends are in fixed point, from the pixel's lower-left corner.
fn addEdge(start: vec2i, end: vec2i) {
  let rises = end.y > start.y;
  let winding = select(-1, 1, rises);
  let low = select(end, start, rises);
  let high = select(start, end, rises);
  let heights = clamp(inPixels(vec2i(low.y, high.y)), band.xx, band.yy);
  if (heights.x == heights.y || min(low.x, high.x) >= UNIT) { return; }
  if (max(low.x, high.x) <= 0) { addPathOnLeft(heights, winding); return; }
  if (low.x == high.x) {
    let x = inPixels(low).x;
    addSegment(vec2f(x, heights.x), vec2f(x, heights.y), winding);
    return;
  }
  // On the edge's line, x * direction.y - y * direction.x = offset.
  let direction = inPixels(high - low);
  let offset = crossProduct(low, high - low);
  let atSides = clamp((vec2f(0, direction.y) - offset) / direction.x, heights.xx, heights.yy);
  let leansRight = direction.x > 0;
  addPathOnLeft(select(vec2f(atSides.x, heights.y), vec2f(heights.x, atSides.x), leansRight), winding);
  let ys = select(atSides.yx, atSides, leansRight);
  let xs = saturate((offset + ys * direction.x) / direction.y);
  addSegment(vec2f(xs.x, ys.x), vec2f(xs.y, ys.y), winding);
}

// Ends the shape in hand, and tells whether it fills the band.
fn endShape() -> bool {
  let fills = backdrop != 0 && segmentCount == shapeStart;
  if (backdrop != 0 && !fills) { addSegment(vec2f(0, band.x), vec2f(0, band.y), backdrop); }
  backdrop = 0;
  shapeStart = segmentCount;
  return fills;
}
`;
