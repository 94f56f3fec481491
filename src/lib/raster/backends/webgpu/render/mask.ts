// The methods of micropixels as a tile kernel. All is in integers, which give the CPU's very bits.
import {PLACES} from "../../../methods/shared/mask/corners.js";
import type {EdgeMasks} from "../../../methods/shared/mask/edges.js";
import {spansOf} from "../../../methods/shared/mask/kernel.js";
import type {MaskSettings} from "../../../methods/shared/mask/model.js";
import {slopeTable} from "../../../methods/shared/mask/slopes.js";
import {BASICS_WGSL, SET_TRAP_WGSL, SIDE_WGSL} from "../masks.js";
import {FLAT, FLAT_TRAPS} from "../records.js";
import type {TileKernel} from "./kernel.js";
import {packPrimitives} from "./primitive-records.js";

const SET_UP = `${FLAT}${FLAT_TRAPS}${BASICS_WGSL}${SET_TRAP_WGSL}
fn setUp(item: i32) -> vec4i {
  var box: vec4i;
  if (item < job.rects) { box = toSteps(fourAt(4 * item)); } else { box = setTrap(item - job.rects); }
  boxes[item] = clipped(box);
  let shift = u32(job.shift);
  return (reached(clipped(box)) + vec4i(0, 0, 1, 1) * ((1 << shift) - 1)) >> vec4u(shift);
}
`;

/**
 * Squares of PLACES × PLACES masks: one by a box's left and right, one by its bottom and top, and any four corner tables.
 * The two ends of a span are looked up together, as under `rect-dither` they are not independent.
 */
function boxTable(edges: EdgeMasks): BigUint64Array {
  return BigUint64Array.from([...spansOf(edges), ...(edges.flips ?? [])]);
}

const SHADE = `${BASICS_WGSL}${SIDE_WGSL}
fn entry(square: i32, row: i32, column: i32) -> vec2u { return edges[(square * ${PLACES} + row) * ${PLACES} + column]; }

// The box is in steps from the sub-pixel's corner, and cut to it.
fn boxMask(box: vec4i) -> vec2u {
  let mask = entry(0, box.x, box.z) & entry(1, box.y, box.w);
  let near = box.xy > vec2i(0);
  if (job.cornerTables == 0 || any(near & (box.zw < vec2i(STEPS)))) { return mask; }
  let corner = select(box.zw, box.xy, near);
  return mask ^ entry(2 + i32(near.x) + 2 * i32(near.y), corner.y, corner.x);
}

fn maskOf(item: i32, subPixel: vec2i) -> vec2u {
  let box = clamp(boxes[item] - subPixel.xyxy * STEPS, vec4i(0), vec4i(STEPS));
  if (any(box.xy >= box.zw)) { return vec2u(0); }
  let mask = boxMask(box);
  if (item < job.rects) { return mask; }
  let left = sides[2 * (item - job.rects)];
  let right = sides[2 * (item - job.rects) + 1];
  return mask & ~leftOf(left, distanceTo(left, subPixel)) & leftOf(right, distanceTo(right, subPixel));
}

fn shadePixel(pixel: vec2i) -> f32 {
  let side = 1 << u32(job.shift);
  var count = 0u;
  for (var i = 0; i < side * side; i++) {
    let subPixel = pixel * side + vec2i(i % side, i / side);
    var lit = vec2u(0);
    rewindItems();
    while (any(lit != FULL)) {
      let item = nextItem();
      if (item < 0) { break; }
      lit |= maskOf(item, subPixel);
    }
    count += countLit(lit);
  }
  // A GPU's division is not exact, even by a power of two.
  return ldexp(f32(count), -6 - 2 * job.shift);
}
`;

/** Without `sloped`, the stamp has only rectangles, and the large table of sloped sides is not made. */
export function maskKernel(settings: MaskSettings, sloped: boolean): TileKernel {
  const {edges, supersample, angles, distances} = settings;
  const cornerTables = Number(edges.flips !== undefined);
  const slopes = sloped ? slopeTable(settings) : undefined;
  return {
    name: "masks",
    pack: (geometry) => packPrimitives(geometry, supersample),
    setUp: {code: SET_UP, reads: {records: "i32"}, writes: {boxes: "vec4i", sides: "vec4i"}},
    shade: {
      code: SHADE,
      reads: {edges: "vec2u", slopes: "vec2u", boxes: "vec4i", sides: "vec4i"},
      writes: {},
    },
    itemBytes: {boxes: 16, sides: sloped ? 32 : 0},
    numbers: {shift: Math.log2(supersample), rounding: edges.rounding, cornerTables, angles, distances},
    tables: {
      edges: {key: edges, make: () => boxTable(edges)},
      ...(slopes && {slopes: {key: slopes.key, make: () => slopes.words}}),
    },
  };
}
