// Primitives as the mask kernel and the tile lists take them: a box in steps each, and two sides for each trapezoid.
import type {Box} from "../../../../layout/grid.js";
import {toFixed} from "../trapezoid/records.js";
import {NORMAL, type Side} from "../trapezoid/side.js";
import {Trap} from "../trapezoid/trap.js";
import {STEPS} from "./bits.js";
import {type MaskSettings, toStep, writeBox} from "./model.js";
import {slopeRow} from "./slopes.js";

/** Numbers for a trapezoid's left and right sides. Each has its normal, its offset and its row of the slope table. */
export const SIDES = 8;

/** Stand-ins for vertical sides, which the box takes care of. Every sub-pixel is inside them. */
const NO_LEFT: Side = {nx: 0, ny: 0, offset: NORMAL, angle: 0};
const NO_RIGHT: Side = {...NO_LEFT, offset: -NORMAL};

/** A window of whole pixels, as its corner and size in sub-pixels. */
export interface Frame {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export function frameOf([x0, y0, x1, y1]: Box, scale: number): Frame {
  return {x: x0 * scale, y: y0 * scale, width: (x1 - x0) * scale, height: (y1 - y0) * scale};
}

/** Fills `boxes` and `sides`, which count from the frame's corner. Boxes are clipped to it, and may end up empty. */
export function writeBoxes(
  {rects = new Float64Array(0), traps}: {rects?: Float64Array; traps: Float64Array},
  {edges: {rounding}, supersample, angles}: MaskSettings,
  frame: Frame,
  boxes: Int32Array,
  sides: Float64Array,
): void {
  const [x, y, width, height] = [frame.x, frame.y, frame.width, frame.height].map((n) => (n * STEPS) | 0);
  for (let i = 0; i < rects.length; i += 4) {
    boxes[i] = Math.max(toStep(toFixed(rects[i]) * supersample, rounding) - x, 0);
    boxes[i + 1] = Math.max(toStep(toFixed(rects[i + 1]) * supersample, rounding) - y, 0);
    boxes[i + 2] = Math.min(toStep(toFixed(rects[i + 2]) * supersample, rounding) - x, width);
    boxes[i + 3] = Math.min(toStep(toFixed(rects[i + 3]) * supersample, rounding) - y, height);
  }
  const writeSide = (side: Side, at: number): void => {
    sides[at] = side.nx;
    sides[at + 1] = side.ny;
    sides[at + 2] = side.offset + side.nx * frame.x + side.ny * frame.y;
    sides[at + 3] = slopeRow(angles, side);
  };
  const trap = new Trap();
  const fixed = (i: number): number => toFixed(traps[i]) | 0;
  for (let t = 0, i = rects.length, s = 0; t < traps.length; t += 6, i += 4, s += SIDES) {
    if (!trap.set(fixed(t), fixed(t + 1), fixed(t + 2), fixed(t + 3), fixed(t + 4), fixed(t + 5), supersample)) {
      boxes.fill(0, i, i + 4);
      continue;
    }
    writeBox(trap, rounding, boxes, i);
    boxes[i] = Math.max(boxes[i] - x, 0);
    boxes[i + 1] = Math.max(boxes[i + 1] - y, 0);
    boxes[i + 2] = Math.min(boxes[i + 2] - x, width);
    boxes[i + 3] = Math.min(boxes[i + 3] - y, height);
    writeSide(trap.left0 === trap.left1 ? NO_LEFT : trap.left, s);
    writeSide(trap.right0 === trap.right1 ? NO_RIGHT : trap.right, s + SIDES / 2);
  }
}
