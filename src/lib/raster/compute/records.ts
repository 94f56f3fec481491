// The three forms in which a stamp can go to the GPU, each with the WGSL that reads it back.
import {STEPS} from "../mask/bits.js";
import {frameOf, writeBoxes} from "../mask/boxes.js";
import type {MaskSettings} from "../mask/model.js";
import {type Placed, RUN} from "../placed/runs.js";
import type {Primitives} from "../primitives.js";
import {toRecords, UNIT} from "../trapezoid/records.js";
import type {JobNumbers} from "./program.js";

export interface Packed {
  readonly width: number;
  readonly height: number;
  /** All that is uploaded for each stamp. */
  readonly numbers: Int32Array;
  /** Uploaded once for all the stamps of a layer. */
  readonly cells?: Int32Array;
  /** How many rectangles and primitives there are, and where the parts of `numbers` start. */
  readonly layout: Pick<JobNumbers, "rects" | "count" | "trapsAt"> & Partial<JobNumbers>;
  /** Defines `rectAt(index)`, a box in steps, and `trapAt(index)`, which counts from the first trapezoid. */
  readonly code: string;
}

const FLAT = `
// In fixed-point pixels: the two heights, and the left and right x at the bottom and then at the top.
struct Trap { ys: vec2i, xs: vec4i }

fn toSteps(fixed: vec4i) -> vec4i {
  return ((fixed << vec4u(u32(job.shift))) + job.rounding) >> vec4u(10);
}

fn fourAt(at: i32) -> vec4i {
  return vec4i(records[at], records[at + 1], records[at + 2], records[at + 3]);
}

fn flatTrap(index: i32) -> Trap {
  let at = job.trapsAt + 6 * index;
  return Trap(vec2i(records[at], records[at + 1]), fourAt(at + 2));
}
`;

const FLAT_TRAPS = "fn trapAt(index: i32) -> Trap { return flatTrap(index); }";

/** 16 bytes for a rectangle and 24 for a trapezoid, as the WebGL renderers take them. */
export function packFlat(primitives: Primitives): Packed {
  const {numbers, rects, count} = toRecords(primitives);
  const code = `${FLAT}${FLAT_TRAPS}\nfn rectAt(index: i32) -> vec4i { return toSteps(fourAt(4 * index)); }`;
  return {
    width: primitives.width,
    height: primitives.height,
    numbers,
    layout: {rects, count, trapsAt: 4 * rects},
    code,
  };
}

/** Sixteen bits hold a step of a block of 512 × 512 sub-pixels. */
const BLOCK_SHIFT = 9 + Math.log2(STEPS);
/** Rectangles that share one word for their block's place. */
const GROUP = 64;

const COMPACT = `${FLAT}${FLAT_TRAPS}
// #region compact
fn rectAt(index: i32) -> vec4i {
  let block = records[index / ${GROUP}];
  let corner = vec2i(block & 0xffff, block >> 16) << vec2u(${BLOCK_SHIFT});
  let at = job.rects / ${GROUP} + 2 * index;
  let words = bitcast<vec2u>(vec2i(records[at], records[at + 1]));
  return corner.xyxy + vec4i((words.xxyy >> vec4u(0, 16, 0, 16)) & vec4u(0xffff));
}
// #endregion
`;

/** Calls back for each block that each box reaches. */
function forEachBlock(boxes: Int32Array, visit: (at: number, column: number, row: number) => void): void {
  for (let at = 0; at < boxes.length; at += 4) {
    if (boxes[at] >= boxes[at + 2] || boxes[at + 1] >= boxes[at + 3]) continue;
    for (let row = boxes[at + 1] >> BLOCK_SHIFT; row << BLOCK_SHIFT < boxes[at + 3]; row++) {
      for (let column = boxes[at] >> BLOCK_SHIFT; column << BLOCK_SHIFT < boxes[at + 2]; column++)
        visit(at, column, row);
    }
  }
}

/**
 * 8 bytes for a rectangle, with no loss: its edges are rounded to steps here rather than on the GPU, and it is cut at
 * the borders of blocks, which changes no mask. A sloped side needs all of its bits, so trapezoids stay as they are.
 */
export function packCompact(primitives: Primitives, settings: MaskSettings): Packed {
  const {width, height} = primitives;
  const frame = frameOf([0, 0, width, height], settings.supersample);
  const none = new Float64Array(0);
  const boxes = new Int32Array(primitives.rects.length);
  writeBoxes({rects: primitives.rects, traps: none}, settings, frame, boxes, none);
  const [columns, rows] = [frame.width, frame.height].map((side) => ((side * STEPS - 1) >> BLOCK_SHIFT) + 1);
  const next = new Int32Array(columns * rows);
  forEachBlock(boxes, (_, column, row) => next[row * columns + column]++);
  const places: number[] = [];
  for (const [block, count] of next.entries()) {
    next[block] = places.length * GROUP;
    for (let i = 0; i < count; i += GROUP) places.push((block % columns) | (Math.floor(block / columns) << 16));
  }
  const traps = toRecords({...primitives, rects: none});
  const rects = places.length * GROUP;
  const trapsAt = places.length + 2 * rects;
  const numbers = new Int32Array(trapsAt + traps.numbers.length);
  numbers.set(places);
  numbers.set(traps.numbers, trapsAt);
  const halves = new Uint16Array(numbers.buffer, 4 * places.length, 4 * rects);
  forEachBlock(boxes, (at, column, row) => {
    const to = 4 * next[row * columns + column]++;
    for (let i = 0; i < 4; i++) {
      halves[to + i] = Math.min(Math.max(boxes[at + i] - ((i & 1 ? row : column) << BLOCK_SHIFT), 0), 1 << BLOCK_SHIFT);
    }
  });
  return {width, height, numbers, layout: {rects, count: rects + traps.count, trapsAt}, code: COMPACT};
}

const PLACED = `${FLAT}
// Database units as fixed-point pixels, rounded twice as the window query and the records do, by long division.
fn toFixed(units: vec4i) -> vec4i {
  let upper = (units % job.pixel) * 1024;
  let snapped = upper / job.pixel * 1024 + (upper % job.pixel * 2048 + job.pixel) / (2 * job.pixel);
  return units / job.pixel * ${UNIT} + (snapped + 8) / 16;
}

fn inCell(at: i32) -> vec4i {
  return vec4i(cells[at], cells[at + 1], cells[at + 2], cells[at + 3]);
}

// #region placed
// Where a placed primitive's numbers lie in the cells, and the x and y of its copy.
fn locate(index: i32, runsAt: i32, runsEnd: i32, numbers: i32) -> vec3i {
  var run = runsAt;
  for (var left = (runsEnd - runsAt) / ${RUN}; left > 1; left -= left / 2) {
    let middle = run + left / 2 * ${RUN};
    if (records[middle] <= index) { run = middle; }
  }
  let within = index - records[run];
  let size = records[run + 2];
  let place = fourAt(run + 4);
  return vec3i(records[run + 1] + within % size * numbers, place.xy + within / size * place.zw);
}

fn rectAt(index: i32) -> vec4i {
  if (index < job.looseRects) { return toSteps(fourAt(4 * index)); }
  let found = locate(index - job.looseRects, job.rectRunsAt, job.trapRunsAt, 4);
  let stamp = (vec2i(job.width, job.height) >> vec2u(u32(job.shift))) * job.pixel;
  return toSteps(toFixed(clamp(inCell(found.x) + found.yzyz, vec4i(0), stamp.xyxy)));
}
// #endregion

fn trapAt(index: i32) -> Trap {
  if (index < job.looseTraps) { return flatTrap(index); }
  let found = locate(index - job.looseTraps, job.trapRunsAt, job.end, 6);
  return Trap(toFixed(inCell(found.x).xyxy + found.z).xy, toFixed(inCell(found.x + 2) + found.y));
}
`;

/** The loose primitives flat, and then 32 bytes for each run of copies of a cell. */
export function packPlaced({loose, cells, pixel, rects, traps}: Placed): Packed {
  const flat = packFlat(loose);
  const rectRunsAt = flat.numbers.length;
  const trapRunsAt = rectRunsAt + rects.runs.length;
  const numbers = new Int32Array(trapRunsAt + traps.runs.length);
  numbers.set(flat.numbers);
  numbers.set(rects.runs, rectRunsAt);
  numbers.set(traps.runs, trapRunsAt);
  const {rects: looseRects, count, trapsAt} = flat.layout;
  const counts = {rects: looseRects + rects.count, count: count + rects.count + traps.count, looseRects};
  const layout = {
    ...counts,
    looseTraps: count - looseRects,
    trapsAt,
    rectRunsAt,
    trapRunsAt,
    end: numbers.length,
    pixel,
  };
  return {...flat, numbers, cells, layout, code: PLACED};
}
