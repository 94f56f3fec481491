// The texture cache. A line holds a block of texels, and is spread over all banks.
import {InputError} from "../../../base/errors.js";
import type {Size} from "../picture.js";
import type {Shot} from "./geometry.js";
import {renderOnCpu} from "./render-cpu.js";

export const TEXEL_BYTES = 4;
export const TEXELS_PER_FRAGMENT = 8;

/** Sizes are in bytes. All three are powers of two. */
export interface CacheShape {
  readonly bytes: number;
  readonly line: number;
  readonly ways: number;
}

/** The address of every texel that the left view fetches, in order. */
export function traceTexels(shot: Shot, tile: Size): Uint32Array {
  const trace: number[] = [];
  renderOnCpu(shot, 0, {tile, trace});
  return new Uint32Array(trace);
}

/** The cache starts empty, and replaces the line of a set that was used least recently. */
export function countMisses(trace: Uint32Array, {bytes, line, ways}: CacheShape): number {
  const sets = bytes / line / ways;
  if (![sets, ways, line / TEXEL_BYTES].every((count) => count >= 1 && Number.isInteger(Math.log2(count)))) {
    throw new InputError(
      `No cache has ${bytes} bytes, lines of ${line} and ${ways} ways. Give powers of two that leave at least one set.`,
    );
  }
  const lineBits = Math.log2(line / TEXEL_BYTES) | 0;
  // #region cache
  // Each set lists its lines from the most recently used to the least.
  const tags = new Int32Array(sets * ways).fill(-1);
  let misses = 0;
  for (let i = 0; i < trace.length; i++) {
    const block = trace[i] >> lineBits;
    const first = (block & (sets - 1)) * ways;
    let way = first;
    while (tags[way] !== block && way < first + ways - 1) way++;
    if (tags[way] !== block) misses++;
    for (; way > first; way--) tags[way] = tags[way - 1];
    tags[first] = block;
  }
  // #endregion
  return misses;
}

/** Texels a cycle, misses aside. A fragment waits for the bank that has most of its texels to hand out. */
export function texelsPerCycle(trace: Uint32Array, {banks, ports}: {banks: number; ports: number}): number {
  const loads = new Uint8Array(banks);
  let cycles = 0;
  for (let start = 0; start < trace.length; start += TEXELS_PER_FRAGMENT) {
    let busiest = 0;
    loads.fill(0);
    for (let i = start; i < start + TEXELS_PER_FRAGMENT; i++) busiest = Math.max(busiest, ++loads[trace[i] % banks]);
    cycles += Math.ceil(busiest / ports);
  }
  return trace.length / cycles;
}
