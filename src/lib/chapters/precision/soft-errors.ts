// Simulated soft errors: one bit flips in the records that a renderer holds, and two checks try to notice.

import type {GreyMap} from "../../base/grey-map.js";
import {fracture} from "../../geometry/fracture.js";
import type {Shapes} from "../../layout/shapes.js";
import type {Offset} from "../../raster/engine/passes.js";
import {passOffsets} from "../../raster/engine/passes.js";
import {render} from "../../raster/engine/render.js";
import {toRecords, UNIT} from "../../raster/methods/shared/trapezoid/records.js";

export const BITS = 32;
/** How far each pass's grid is moved, in pixels. An assumption: the thesis gives only their number. */
export const PASS_OFFSETS = passOffsets(4);
const UNMOVED: Offset = [0, 0];

/** A square of pixels, and x0, y0, x1, y1 of its rectangles in the fixed point that goes to the GPU. */
export interface Block {
  readonly side: number;
  readonly numbers: readonly number[];
}

export interface Fault {
  /** Which of the block's numbers. */
  readonly index: number;
  readonly bit: number;
  /** The rendering, counted from 0, whose copy of the records it strikes. */
  readonly rendering: number;
}

/** The rectangles of a square of shapes. */
export function blockOf(shapes: Shapes): Block {
  const {numbers, rects} = toRecords(fracture(shapes, {merge: false}));
  return {side: shapes.width, numbers: [...numbers.subarray(0, 4 * rects)]};
}

export function flip(block: Block, {index, bit}: Omit<Fault, "rendering">): Block {
  return {...block, numbers: block.numbers.with(index, block.numbers[index] ^ (1 << bit))};
}

/** One pixel larger than the block, so that every pass holds all of it. A rectangle turned inside out draws nothing. */
export function renderPass({side, numbers}: Block, offset = UNMOVED): GreyMap<Uint8Array> {
  const rects = new Float64Array(numbers.length);
  let end = 0;
  for (let i = 0; i < numbers.length; i += 4) {
    for (let k = 0; k < 4; k++) rects[end + k] = Math.min(Math.max(numbers[i + k] / UNIT, 0), side) + offset[k % 2];
    if (rects[end] < rects[end + 2] && rects[end + 1] < rects[end + 3]) end += 4;
  }
  const [points, starts] = [new Float64Array(0), new Uint32Array(1)];
  return render({width: side + 1, height: side + 1, rects: rects.subarray(0, end), points, starts});
}

/** Pixels between the centres of the windows over which passes are compared. Each fades out at its neighbours. */
const WINDOW = 8;

/** A pass's light under each window. The windows lie on the geometry, not on the pass's own grid. */
function windowSums({width, height, values}: GreyMap, offset: Offset): Float64Array {
  const across = Math.ceil(width / WINDOW) + 2;
  const sums = new Float64Array(across * across);
  for (let y = 0; y < height; y++) {
    const v = (y + 0.5 - offset[1]) / WINDOW + 1;
    for (let x = 0; x < width; x++) {
      const u = (x + 0.5 - offset[0]) / WINDOW + 1;
      const level = values[(height - 1 - y) * width + x];
      const at = Math.floor(v) * across + Math.floor(u);
      const [right, up] = [u - Math.floor(u), v - Math.floor(v)];
      sums[at] += level * (1 - right) * (1 - up);
      sums[at + 1] += level * right * (1 - up);
      sums[at + across] += level * (1 - right) * up;
      sums[at + across + 1] += level * right * up;
    }
  }
  return sums;
}

/** The most by which two of the passes differ under one window, in grey levels of one pixel. */
export function disagreement(passes: readonly GreyMap[]): number {
  const sums = passes.map((pass, i) => windowSums(pass, PASS_OFFSETS[i]));
  return sums[0].reduce((most, _, at) => {
    const light = sums.map((pass) => pass[at]);
    return Math.max(most, Math.max(...light) - Math.min(...light));
  }, 0);
}

// #region checks
export interface Check {
  /** One rendering is made at each, from a fresh copy of the records. */
  readonly offsets: readonly Offset[];
  agree(renderings: readonly GreyMap[]): boolean;
}

export const TWICE: Check = {
  offsets: [UNMOVED, UNMOVED],
  agree: ([first, second]) => first.values.every((level, i) => level === second.values[i]),
};

/** Passes on different grids never agree exactly, so this check needs a tolerance. */
export function comparePasses(tolerance: number): Check {
  return {offsets: PASS_OFFSETS, agree: (passes) => disagreement(passes) <= tolerance};
}

/** Renders until the check is content. A soft error does not come back, so what keeps failing is something else. */
export function renderChecked(block: Block, check: Check, faults: readonly Fault[] = []): Checked {
  let rendering = 0;
  for (let attempts = 1; attempts <= ATTEMPTS; attempts++) {
    const renderings = check.offsets.map((offset) => {
      const struck = faults.filter((fault) => fault.rendering === rendering).reduce(flip, block);
      rendering++;
      return renderPass(struck, offset);
    });
    if (check.agree(renderings)) return {renderings, attempts};
  }
  return {attempts: ATTEMPTS};
}
// #endregion

const ATTEMPTS = 3;

export interface Checked {
  /** Absent if they never agreed. */
  readonly renderings?: readonly GreyMap<Uint8Array>[];
  readonly attempts: number;
}
