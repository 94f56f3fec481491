// The tiled kernel, for rectangles and trapezoids. Masks live only in registers, and each level is written once.
//
// Tiles need no lists. Each column of tiles has a bit for every primitive, set if the primitive reaches that column, and
// so has each row. The primitives of a tile are the AND of its column and its row. That takes one pass, no sorting and
// a known amount of memory, however the shapes are piled. A summary bit for each word lets a tile skip 1,024 primitives
// at a time, and it mostly can, since neighbours in the list come from one cell.
import {maskBytes, SET_TRAP_WGSL} from "./masks.js";
import type {JobNumbers, Program} from "./program.js";
import {BINS, drawCode, THREADS, TILE} from "./tile-draw.js";

const SET_UP = `${BINS}${SET_TRAP_WGSL}
// #region bin
fn mark(line: i32, index: u32) {
  atomicOr(&bins[line + i32(index >> 10)], 1u << ((index >> 5) & 31));
  atomicOr(&bins[line + summaries() + i32(index >> 5)], 1u << (index & 31));
}

@compute @workgroup_size(${THREADS})
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = i32(id.x);
  if (index >= job.count) { return; }
  var box: vec4i;
  if (index < job.rects) { box = rectAt(index); } else { box = setTrap(index - job.rects); }
  boxes[index] = clipped(box);
  let span = reached(clipped(box));
  for (var x = span.x / TILE; x * TILE < span.z; x++) { mark(columnAt(x), id.x); }
  for (var y = span.y / TILE; y * TILE < span.w; y++) { mark(rowAt(y), id.x); }
}
// #endregion
`;

/** With `keep`, it writes the masks themselves and no levels. */
export function tiledProgram(numbers: JobNumbers, records: string, keep: boolean): Program {
  const {width, height, rects, count} = numbers;
  const tiles = [Math.ceil(width / TILE), Math.ceil(height / TILE)] as const;
  const bins = 4 * (tiles[0] + tiles[1]) * 33 * Math.ceil(count / 1024);
  return {
    scratch: {bins, boxes: 16 * count, sides: 32 * (count - rects), masks: keep ? maskBytes(width, height) : 0},
    cleared: "bins",
    passes: [
      {
        code: records + SET_UP,
        reads: {records: "i32", cells: "i32"},
        writes: {boxes: "vec4i", sides: "vec4i", bins: "atomic<u32>"},
        workgroups: [Math.ceil(count / THREADS), 1],
        shades: false,
      },
      {
        code: drawCode(numbers, keep),
        reads: {edges: "vec2u", slopes: "vec2u", boxes: "vec4i", sides: "vec4i", bins: "u32"},
        writes: keep ? {masks: "vec2u"} : {levels: "u32"},
        workgroups: tiles,
        shades: true,
      },
    ],
  };
}
