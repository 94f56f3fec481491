// One primitive's mask in one sub-pixel, written to be read. The kernel and the shaders must give the same 64 bits.

import {LEVELS} from "../../../../base/levels.js";
import type {Trapezoid} from "../../../../geometry/primitives.js";
import type {Explanation, Step} from "../../method.js";
import {UNTOUCHED} from "../area/area-cpu.js";
import {UNIT} from "../trapezoid/records.js";
import {distanceTo, reach, type Side} from "../trapezoid/side.js";
import {type Trap, trapOf} from "../trapezoid/trap.js";
import {countLit, FULL, type Mask, STEPS, toWords} from "./bits.js";
import {flipIndex} from "./corners.js";
import type {EdgeMasks} from "./edges.js";
import {type SlopeSettings, type SlopeTable, slopeColumn, slopeRow, slopeTable} from "./slopes.js";

/** What a method of micropixels draws with. */
export interface MaskSettings extends SlopeSettings {
  readonly edges: EdgeMasks;
  readonly supersample: number;
}

/** A fixed-point coordinate as a whole number of steps. */
export function toStep(fixed: number, rounding: number): number {
  return (fixed + rounding) >> 10;
}

/** Writes a trapezoid's left, bottom, right and top in steps. A sloped side is bounded by whole sub-pixels. */
export function writeBox(trap: Trap, rounding: number, box: Int32Array, at = 0): void {
  const {left0, left1, right0, right1} = trap;
  box[at] = left0 === left1 ? toStep(left0, rounding) : (Math.min(left0, left1) >> 16) * STEPS;
  box[at + 1] = toStep(trap.y0, rounding);
  box[at + 2] = right0 === right1 ? toStep(right0, rounding) : ((Math.max(right0, right1) + UNIT - 1) >> 16) * STEPS;
  box[at + 3] = toStep(trap.y1, rounding);
}

// #region box
/** The mask of a box whose edges lie at these steps of the pixel. */
export function boxMask(edges: EdgeMasks, left: number, bottom: number, right: number, top: number): Mask {
  if (left >= right || bottom >= top) return 0n;
  const mask = edges.across(left, right) & edges.up(bottom, top);
  if (!edges.flips || (left > 0 && right < STEPS) || (bottom > 0 && top < STEPS)) return mask;
  const quadrant = (left > 0 ? 1 : 0) + (bottom > 0 ? 2 : 0);
  return mask ^ edges.flips[flipIndex(quadrant, left || right, bottom || top)];
}
// #endregion

function leftOfSide({angles, distances, words}: SlopeTable, side: Side, x: number, y: number): Mask {
  const distance = distanceTo(side, x, y);
  if (Math.abs(distance) >= reach(side)) return distance < 0 ? FULL : 0n;
  const at = 2 * (slopeRow(angles, side) * distances + slopeColumn(distances, side, distance));
  return BigInt(words[at]) | (BigInt(words[at + 1]) << 32n);
}

export interface ShapeMask {
  readonly mask: Mask;
  /** The masks that were ANDed to make it. */
  readonly edges: Readonly<Record<"left" | "right" | "bottom" | "top", Mask>>;
}

// #region shape
/** A trapezoid's micropixels in sub-pixel (x, y): those that lie inside all four of its edges. */
export function shapeMask(trap: Trap, x: number, y: number, settings: MaskSettings): ShapeMask {
  const {edges} = settings;
  const box = new Int32Array(4);
  writeBox(trap, edges.rounding, box);
  const [left, bottom, right, top] = box.map((step, i) => Math.min(Math.max(step - STEPS * (i & 1 ? y : x), 0), STEPS));
  const pastLeft = trap.left0 === trap.left1 ? FULL : FULL ^ leftOfSide(slopeTable(settings), trap.left, x, y);
  const beforeRight = trap.right0 === trap.right1 ? FULL : leftOfSide(slopeTable(settings), trap.right, x, y);
  return {
    mask: boxMask(edges, left, bottom, right, top) & pastLeft & beforeRight,
    edges: {
      left: edges.across(left, STEPS) & pastLeft,
      right: edges.across(0, right) & beforeRight,
      bottom: edges.up(bottom, STEPS),
      top: edges.up(0, top),
    },
  };
}
// #endregion

function maskStep(label: string, mask: Mask, share = 1): Step {
  return {label, value: (countLit(mask) / LEVELS) * share, mask: toWords(mask)};
}

/** The edges that cut a sub-pixel, and then their outcome. */
function stepsOf({mask, edges}: ShapeMask, prefix: string, share: number): Step[] {
  const cutting = Object.entries(edges).filter(([, edge]) => edge !== FULL);
  const anded = cutting.reduce((all, [, edge]) => all & edge, FULL);
  const outcome = anded === mask ? "AND of the edges" : "Read from the table for both edges at once";
  return [
    ...cutting.map(([name, edge]) => maskStep(`${prefix}Inside the ${name} edge`, edge, share)),
    maskStep(`${prefix}${cutting.length > 0 ? outcome : "Inside every edge"}`, mask, share),
  ];
}

export function explainMask(primitive: Trapezoid, x: number, y: number, settings: MaskSettings): Explanation {
  const scale = settings.supersample;
  const trap = trapOf(primitive, scale);
  const steps: Step[] = [];
  let lit = 0;
  for (let i = 0; trap && i < scale * scale; i++) {
    const [column, row] = [i % scale, Math.floor(i / scale)];
    const shape = shapeMask(trap, x * scale + column, y * scale + row, settings);
    if (shape.mask === 0n && !trap.touches(x * scale + column, y * scale + row)) continue;
    lit += countLit(shape.mask);
    steps.push(...stepsOf(shape, scale > 1 ? `Sub-pixel ${column}, ${row}: ` : "", 1 / scale ** 2));
  }
  const all = LEVELS * scale ** 2;
  return steps.length > 0 ? {coverage: lit / all, debug: `${lit} of ${all} micropixels`, steps} : UNTOUCHED;
}
