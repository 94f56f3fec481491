// What a node can hold.
import {InputError} from "../../base/errors.js";

export const KIB = 1024;

/** Published: the fast memory for a node's program and its scratch data. */
export const PROGRAM_BYTES = 36 * KIB;
/** Published: the pixels in each of two banks of video memory, and the values in the z-buffer. */
export const BANK_PIXELS = 256 * 256;
/** Assumed: the part of the program that never leaves, with the stack. */
export const STATIC_BYTES = 8 * KIB;
/** Assumed: the depth of every FIFO. */
export const FIFO_WORDS = 512;
/** Assumed. */
export const PAGE_BYTES = 4 * KIB;
/** Assumed: pages go where a ray tracer has room, in the z-buffer and in the bank that is not displayed. */
export const PAGE_FRAMES = (2 * 4 * BANK_PIXELS) / PAGE_BYTES;

/** A segment of the nodes' program. They hold one at a time. */
export interface Overlay {
  readonly name: string;
  /** Assumed, within the published "single Kbytes". */
  readonly bytes: number;
}

export function checkProgramFits({name, bytes}: Overlay, dataBytes: number): void {
  const needed = STATIC_BYTES + bytes + dataBytes;
  if (needed <= PROGRAM_BYTES) return;
  throw new InputError(
    `The program "${name}" and its tables need ${needed} bytes, but a node has ${PROGRAM_BYTES}. Give it less to hold.`,
  );
}
