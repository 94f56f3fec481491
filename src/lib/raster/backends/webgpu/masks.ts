// WGSL that the kernels share. methods/shared/mask/model.ts says what each function must give.
import {STEPS} from "../../methods/shared/mask/bits.js";
import {PLACES} from "../../methods/shared/mask/corners.js";
import {UNIT} from "../../methods/shared/trapezoid/records.js";
import {ARCTANGENTS, NORMAL, QUARTER_TURN, START} from "../../methods/shared/trapezoid/side.js";

export const BASICS_WGSL = `
const STEPS = ${STEPS};
const NORMAL = ${NORMAL};
const FULL = vec2u(0xffffffff);

fn clipped(box: vec4i) -> vec4i {
  return clamp(box, vec4i(0), vec2i(job.width, job.height).xyxy * STEPS);
}

// The sub-pixels that a box reaches: the first column and row, and those past the last. All 0 if it is empty.
fn reached(box: vec4i) -> vec4i {
  return select(vec4i(0), (box + vec4i(0, 0, STEPS - 1, STEPS - 1)) >> vec4u(6), all(box.xy < box.zw));
}

// Rows of masks are padded to 16, so that each starts on a 128-byte line.
fn maskIndex(pixel: vec2i) -> i32 {
  return pixel.y * ((job.width + 15) & -16) + pixel.x;
}

fn countLit(mask: vec2u) -> u32 {
  return countOneBits(mask.x) + countOneBits(mask.y);
}
`;

export function maskBytes(width: number, height: number): number {
  return 8 * 16 * Math.ceil(width / 16) * height;
}

const FLIPS = `
  let at = clamp(box - pixel.xyxy * STEPS, vec4i(0), vec4i(STEPS));
  let near = at.xy > vec2i(0);
  if (any(near & (at.zw < vec2i(STEPS)))) { return mask; }
  let corner = select(at.zw, at.xy, near);
  return mask ^ edges[(2 + (i32(near.x) + 2 * i32(near.y)) * ${PLACES} + corner.y) * ${PLACES} + corner.x];`;

/** `boxMask` is handed the `rowMask` of its sub-pixel's row, which a whole run of them shares. */
export function boxCode(cornerTables: number): string {
  return `
// Where a span misses the sub-pixel, its two ends clamp to one step, and cancel. It must not be inside out.
fn spanMask(span: vec2i, place: i32, table: i32) -> vec2u {
  let at = table + clamp(span - place * STEPS, vec2i(0), vec2i(STEPS));
  return ~edges[at.x] & edges[at.y];
}

fn rowMask(box: vec4i, y: i32) -> vec2u {
  return spanMask(box.yw, y, ${PLACES});
}

fn boxMask(box: vec4i, pixel: vec2i, inRow: vec2u) -> vec2u {
  let mask = spanMask(box.xz, pixel.x, 0) & inRow;
  ${cornerTables ? FLIPS : "return mask;"}
}
`;
}

/** `storeLevels` writes four pixels' grey levels as one word, top row first. It needs `litAt(subPixel)`. */
export const LEVELS_WGSL = `
fn storeLevels(word: vec2i) {
  let shift = u32(job.shift);
  let size = vec2i(job.width, job.height) >> vec2u(shift);
  if (4 * word.x >= size.x || word.y >= size.y) { return; }
  var four = 0u;
  for (var i = 0; i < 4; i++) {
    let first = vec2i(4 * word.x + i, word.y) << vec2u(shift);
    var lit = (1u << (2 * shift)) >> 1;
    for (var y = 0; y < (1 << shift); y++) {
      for (var x = 0; x < (1 << shift); x++) { lit += litAt(first + vec2i(x, y)); }
    }
    four |= (lit >> (2 * shift)) << u32(8 * i);
  }
  levels[(size.y - 1 - word.y) * ((size.x + 3) / 4) + word.x] = four;
}
`;

/** The normal, angle and offset of a side, as methods/shared/trapezoid/side.ts finds them. */
export const CORDIC_WGSL = `
const ARCTANGENTS = array(${ARCTANGENTS.join(", ")});

fn along(normal: vec2i, point: vec2i) -> i32 {
  let fraction = point & vec2i(0xffff);
  let low = ((normal & vec2i(0x1fff)) * fraction) >> vec2u(13);
  let parts = normal * (point >> vec2u(16)) + (((normal >> vec2u(13)) * fraction + low) >> vec2u(3));
  return parts.x + parts.y;
}

// The normal of a direction that rises and is not vertical, and then its angle.
fn normalAndAngle(direction: vec2i) -> vec3i {
  var v = vec2i(direction.y, abs(direction.x));
  v <<= vec2u(u32(countLeadingZeros(max(v.x, v.y)) - 3));
  var unit = vec2i(${START}, 0);
  var turned = 0;
  for (var i = 0u; i < ${ARCTANGENTS.length}; i++) {
    let way = (v.y >> 31) | 1;
    v += way * vec2i(v.y >> i, -(v.x >> i));
    unit += way * vec2i(-(unit.y >> i), unit.x >> i);
    turned += way * ARCTANGENTS[i];
  }
  let normal = max((unit + 8) >> vec2u(4), vec2i(0)) * vec2i(1, -sign(direction.x));
  return vec3i(normal, clamp((turned + 2048) >> 12, 0, ${QUARTER_TURN}));
}
`;

/**
 * A side is stored as its normal, its offset, and a word with its row of the slope table in the low 12 bits. The offset
 * overflows every 64 pixels, so the rest of that word repeats it in whole pixels. That coarse copy tells a distant side
 * from a near one with the same overflowed offset.
 */
const SET_SIDE_WGSL = `${CORDIC_WGSL}
// The box takes care of a vertical side, which becomes one that every sub-pixel is inside of.
fn makeSide(start: vec2i, direction: vec2i, inwards: i32) -> vec4i {
  if (direction.x == 0) { return vec4i(0, 0, inwards * NORMAL, 0); }
  let found = normalAndAngle(direction);
  let normal = found.xy;
  let angle = found.z;
  let row = job.angles + sign(normal.y) * ((angle * job.angles + ${QUARTER_TURN / 2}) / ${QUARTER_TURN});
  let rough = -dot(vec2f(normal) / NORMAL, vec2f(start) / ${UNIT});
  return vec4i(normal, -along(normal, start - ${UNIT / 2}), (i32(rough) << 12) | row);
}
`;

/** `setTrap` stores a trapezoid's two sides, and gives its box in steps. */
export const SET_TRAP_WGSL = `${SET_SIDE_WGSL}
// A vertical side is an edge of the box. A sloped one is only bounded by it, in whole sub-pixels.
fn setTrap(index: i32) -> vec4i {
  let trap = trapAt(index);
  let rise = trap.ys.y - trap.ys.x;
  if (rise <= 0 || all(trap.xs.xz >= trap.xs.yw)) { return vec4i(0); }
  let scale = 1 << u32(job.shift);
  let xs = trap.xs * scale;
  let runs = trap.xs.zw - trap.xs.xy;
  sides[2 * index] = makeSide(vec2i(xs.x, trap.ys.x * scale), vec2i(runs.x, rise), 1);
  sides[2 * index + 1] = makeSide(vec2i(xs.y, trap.ys.x * scale), vec2i(runs.y, rise), -1);
  let box = toSteps(vec4i(trap.xs.x, trap.ys.x, trap.xs.y, trap.ys.y));
  let bounds = (vec2i(min(xs.x, xs.z), max(xs.y, xs.w) + ${UNIT - 1}) >> vec2u(16)) * STEPS;
  let across = select(bounds, box.xz, runs == vec2i(0));
  return vec4i(across.x, box.y, across.y, box.w);
}
`;

export const SIDE_WGSL = `
// How far a sub-pixel's centre lies to the right of a side. Those of the next three in its row follow by adding.
fn distanceTo(side: vec4i, pixel: vec2i) -> i32 {
  let rough = dot(vec2f(side.xy) / NORMAL, vec2f(pixel)) + f32(side.w >> 12);
  return select(dot(side.xy, pixel) + side.z, i32(sign(rough)) * 8 * NORMAL, abs(rough) > 16);
}

fn leftOf(side: vec4i, distance: i32) -> vec2u {
  let reach = (side.x + abs(side.y)) >> 1;
  if (abs(distance) >= reach) { return select(vec2u(0), FULL, distance < 0); }
  let column = u32(((distance + reach) >> 8) * job.distances) / u32((reach >> 7) + 1);
  return slopes[(side.w & 0xfff) * job.distances + i32(column)];
}
`;
