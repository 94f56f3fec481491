// An instance of the WebAssembly loops in ./assembly, with its memory.
import {InputError} from "../../base/errors.js";
import {instantiate} from "../../geometry/kernel/instantiate.js";
import {BINARY} from "./binary.js";

/** Arrays are passed by their addresses in bytes. */
export interface Loops {
  memory: WebAssembly.Memory;
  firstFree(): number;
  cutWindow(corner: number, width: number, side: number, window: number): void;
  addAmplitudes(kernels: number, count: number, area: number, share: number, window: number, to: number): void;
  addKernels(kernels: number, count: number, area: number, share: number, factors: number, to: number): void;
  shrinkRow(rows: number, width: number, taps: number, count: number, step: number, line: number, to: number): void;
  aim(
    ...args: [
      starts: number,
      entrySites: number,
      effects: number,
      sites: number,
      values: number,
      anchors: number,
      stiffness: number,
    ]
  ): void;
  /** These four return how many entries of the columns they read or wrote. */
  relax(pixels: number, count: number, overshoot: number, leash: number): number;
  round(pixels: number, count: number, steps: number, leash: number): number;
  settle(pixels: number, count: number, steps: number, leash: number): number;
  settlePairs(pixels: number, count: number, steps: number, leash: number, neighbours: number): number;
  selectHot(count: number, edgeTolerance: number, slopeTolerance: number, to: number): number;
}

export const FLOAT = Float32Array.BYTES_PER_ELEMENT;
const PAGE = 2 ** 16;

export function startLoops(): Loops {
  return instantiate<Loops>(BINARY, {stop() {}, exhausted: () => new InputError("The correction ran out of memory.")});
}

/**
 * Lays arrays of these lengths one after another, from the first free address, and returns views of them. Those that
 * have the place and length of an earlier call keep their content. The earlier views are no longer valid.
 */
export function layOut({memory, firstFree}: Loops, lengths: readonly number[]): Float32Array[] {
  let end = firstFree();
  const starts = lengths.map((length) => {
    const start = end;
    end += FLOAT * 4 * Math.ceil(length / 4);
    return start;
  });
  if (end > memory.buffer.byteLength) memory.grow(Math.ceil((end - memory.buffer.byteLength) / PAGE));
  return starts.map((start, i) => new Float32Array(memory.buffer, start, lengths[i]));
}

/** The same memory as whole numbers. */
export function asIndexes({buffer, byteOffset, length}: Float32Array): Int32Array {
  return new Int32Array(buffer, byteOffset, length);
}
