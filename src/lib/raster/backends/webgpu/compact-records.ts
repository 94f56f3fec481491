import type {Primitives} from "../../../geometry/primitives.js";
import {STEPS} from "../../methods/shared/mask/bits.js";
import {frameOf, writeBoxes} from "../../methods/shared/mask/boxes.js";
import type {MaskSettings} from "../../methods/shared/mask/model.js";
import {toRecords} from "../../methods/shared/trapezoid/records.js";
import {FLAT, FLAT_TRAPS, type Packed} from "./records.js";

/** Sixteen bits hold a step of a block of 512 × 512 sub-pixels. */
const BLOCK_SHIFT = 9 + Math.log2(STEPS);
/** Rectangles that share one word for their block's place. */
const GROUP = 64;

const COMPACT = `${FLAT}${FLAT_TRAPS}
fn rectAt(index: i32) -> vec4i {
  let block = records[index / ${GROUP}];
  let corner = vec2i(block & 0xffff, block >> 16) << vec2u(${BLOCK_SHIFT});
  let at = job.rects / ${GROUP} + 2 * index;
  let words = bitcast<vec2u>(vec2i(records[at], records[at + 1]));
  return corner.xyxy + vec4i((words.xxyy >> vec4u(0, 16, 0, 16)) & vec4u(0xffff));
}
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
