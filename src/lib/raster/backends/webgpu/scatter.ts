// The thesis's three CUDA kernels (5.2.3 to 5.2.5). Each ORs rectangles into a frame buffer of masks, which a second pass
// counts. The originals lost bits when two multiprocessors met in one pixel. These OR atomically, and so cannot.
import {BASICS_WGSL, boxCode, LEVELS_WGSL, maskBytes} from "./masks.js";
import type {JobNumbers, Program} from "./program.js";

const THREADS = 64;

const LIGHT = `
fn light(box: vec4i, pixel: vec2i) {
  let mask = boxMask(box, pixel, rowMask(box, pixel.y));
  if (mask.x != 0) { atomicOr(&masks[2 * maskIndex(pixel)], mask.x); }
  if (mask.y != 0) { atomicOr(&masks[2 * maskIndex(pixel) + 1], mask.y); }
}

fn boxAt(index: u32) -> vec4i {
  if (i32(index) >= job.rects) { return vec4i(0); }
  return clipped(rectAt(i32(index)));
}
`;

/** Each thread reads one rectangle into shared memory. Then all of them draw the rectangles, one after another. */
const IN_TURN = `
var<workgroup> batch: array<vec4i, ${THREADS}>;

@compute @workgroup_size(${THREADS})
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  batch[thread] = boxAt(id.x);
  workgroupBarrier();
  for (var i = 0; i < ${THREADS}; i++) { drawTogether(batch[i], i32(thread)); }
}
`;

const PER_BLOCK = `
// #region per-block
// A thread for each 8×8 block of the rectangle, wherever that lies in memory.
fn drawTogether(box: vec4i, thread: i32) {
  let span = reached(box);
  let size = span.zw - span.xy;
  for (var i = thread; i < size.x * size.y; i += ${THREADS}) {
    light(box, span.xy + vec2i(i % size.x, i / size.x));
  }
}
// #endregion
`;

const COALESCED = `
// #region coalesced
// Thread k of a half-warp only ever touches block k of an aligned row of 16. Those outside the rectangle idle.
fn drawTogether(box: vec4i, thread: i32) {
  let span = reached(box);
  for (var y = span.y + thread / 16; y < span.w; y += ${THREADS} / 16) {
    for (var x = (span.x & -16) + thread % 16; x < span.z; x += 16) {
      if (x >= span.x) { light(box, vec2i(x, y)); }
    }
  }
}
// #endregion
`;

const PER_PRIMITIVE = `
// #region per-primitive
@compute @workgroup_size(${THREADS})
fn main(@builtin(global_invocation_id) id: vec3u) {
  let box = boxAt(id.x);
  let span = reached(box);
  for (var y = span.y; y < span.w; y++) {
    for (var x = span.x; x < span.z; x++) { light(box, vec2i(x, y)); }
  }
}
// #endregion
`;

const COUNT = `${BASICS_WGSL}${LEVELS_WGSL}
fn litAt(pixel: vec2i) -> u32 {
  return countLit(masks[maskIndex(pixel)]);
}

@compute @workgroup_size(16, 4)
fn main(@builtin(global_invocation_id) id: vec3u) {
  storeLevels(vec2i(id.xy));
}
`;

const VARIANTS = {"per-block": IN_TURN + PER_BLOCK, coalesced: IN_TURN + COALESCED, "per-primitive": PER_PRIMITIVE};

export type ScatterKernel = keyof typeof VARIANTS;

export function scatterProgram(
  kernel: ScatterKernel,
  {width, height, shift, rects, cornerTables}: JobNumbers,
  records: string,
): Program {
  return {
    scratch: {masks: maskBytes(width, height)},
    cleared: "masks",
    passes: [
      {
        code: BASICS_WGSL + boxCode(cornerTables) + records + LIGHT + VARIANTS[kernel],
        reads: {records: "i32", cells: "i32", edges: "vec2u"},
        writes: {masks: "atomic<u32>"},
        workgroups: [Math.ceil(rects / THREADS), 1],
        shades: true,
      },
      {
        code: COUNT,
        reads: {masks: "vec2u"},
        writes: {levels: "u32"},
        workgroups: [Math.ceil((width >> shift) / 64), Math.ceil((height >> shift) / 4)],
        shades: true,
      },
    ],
  };
}
