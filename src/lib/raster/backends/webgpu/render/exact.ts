// `exact` as a tile kernel: the union of overlapping shapes is found in each pixel, on the GPU.
import type {Shapes} from "../../../../layout/shapes.js";
import {FRACTION_BITS, packShapes, STRETCH} from "./exact-records.js";
import {SEGMENTS_WGSL} from "./exact-segments.js";
import {UNION_WGSL} from "./exact-union.js";
import type {TileKernel} from "./kernel.js";

const RECORDS = `
struct Stretch { firstVertex: i32, edges: i32, polygon: i32, right: i32 }

fn pairAt(at: i32) -> vec2i { return vec2i(records[at], records[at + 1]); }
fn rectAt(item: i32) -> vec4i { return vec4i(pairAt(4 * item), pairAt(4 * item + 2)); }
fn vertexOf(stretch: Stretch, index: i32) -> vec2i { return pairAt(stretch.firstVertex + 2 * index); }

fn stretchAt(item: i32) -> Stretch {
  let at = 4 * job.rects + ${STRETCH.words} * (item - job.rects);
  return Stretch(
    records[at + ${STRETCH.firstVertex}], records[at + ${STRETCH.edges}],
    records[at + ${STRETCH.polygon}], records[at + ${STRETCH.right}]);
}
`;

const SET_UP = `${RECORDS}
fn pixelsOf(box: vec4i) -> vec4i {
  return (box + vec4i(0, 0, 1, 1) * ${2 ** FRACTION_BITS - 1}) >> vec4u(${FRACTION_BITS});
}

// A stretch changes the winding number of all that lies to its right, as far as its polygon goes.
fn setUp(item: i32) -> vec4i {
  if (item < job.rects) { return pixelsOf(rectAt(item)); }
  let stretch = stretchAt(item);
  var box = vertexOf(stretch, 0).xyxy;
  for (var i = 1; i <= stretch.edges; i++) {
    let vertex = vertexOf(stretch, i);
    box = vec4i(min(box.xy, vertex), max(box.zw, vertex));
  }
  boxes[item] = box;
  return pixelsOf(vec4i(box.xy, stretch.right, box.w));
}
`;

const SHADE = `${RECORDS}${SEGMENTS_WGSL}${UNION_WGSL}
fn addRect(box: vec4f) {
  addSegment(box.xy, box.xw, 1);
  if (box.z < 1) { addSegment(box.zy, box.zw, -1); }
  endShape();
}

fn addStretch(item: i32, corner: vec2i) {
  let stretch = stretchAt(item);
  var start = vertexOf(stretch, 0) - corner;
  if (boxes[item].z <= corner.x) {
    addPathOnLeft(inPixels(vec2i(start.y, vertexOf(stretch, stretch.edges).y - corner.y)), 1);
    return;
  }
  effort += stretch.edges;
  for (var i = 1; i <= stretch.edges; i++) {
    let end = vertexOf(stretch, i) - corner;
    addEdge(start, end);
    start = end;
  }
}

// #region pixel
fn bandArea(corner: vec2i) -> f32 {
  segmentCount = 0;
  shapeStart = 0;
  rewindItems();
  var item = nextItem();
  for (; item >= 0 && item < job.rects; item = nextItem()) {
    let whole = vec4f(0, band.x, 1, band.y);
    let box = clamp(vec4f(rectAt(item) - corner.xyxy) * (1.0 / UNIT), whole.xyxy, whole.zwzw);
    if (all(box == whole)) { return band.y - band.x; }
    addRect(box);
  }
  while (item >= 0) {
    let polygon = stretchAt(item).polygon;
    addStretch(item, corner);
    item = nextItem();
    let isLast = item < 0 || stretchAt(item).polygon != polygon;
    if (isLast && endShape()) { return band.y - band.x; }
  }
  if (segmentCount == 0) { return 0; }
  return unionArea();
}
// #endregion

// A crowded pixel, such as one on a curve with a vertex every nanometre, is measured in thinner and thinner bands.
fn shadePixel(pixel: vec2i) -> f32 {
  const THINNEST = 1.0 / 32;
  var area = 0.0;
  effort = 0;
  band = vec2f(0, 1);
  while (band.x < 1) {
    let height = band.y - band.x;
    crowded = false;
    let inBand = bandArea(pixel * UNIT);
    effort += i32(listed);
    if (effort >= MOST_EFFORT || (crowded && height <= THINNEST)) { giveUp(); break; }
    if (crowded) { band.y -= 0.5 * height; } else { area += inBand; band += height; }
  }
  return saturate(area);
}
`;

export const EXACT_KERNEL: TileKernel = {
  name: "exact",
  pack: (geometry) => packShapes(geometry as Shapes),
  setUp: {code: SET_UP, reads: {records: "i32"}, writes: {boxes: "vec4i"}},
  shade: {code: SHADE, reads: {records: "i32", boxes: "vec4i"}, writes: {}},
  itemBytes: {boxes: 16},
};
