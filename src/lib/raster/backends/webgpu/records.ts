// A stamp as it goes to the GPU, with the WGSL that reads it back. Two smaller forms build on this flat one.
import type {Primitives} from "../../../geometry/primitives.js";
import {toRecords} from "../../methods/shared/trapezoid/records.js";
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

export const FLAT = `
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

export const FLAT_TRAPS = "fn trapAt(index: i32) -> Trap { return flatTrap(index); }";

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
