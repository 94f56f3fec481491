import type {Samples} from "../../base/image.js";
import {exactKernel} from "./kernel.js";

/**
 * Rounds coverage to the nearest level, and each level to its even share of the top value. Both round half up. Floats get
 * the coverage that their level stands for.
 */
export function quantizer(levels: number, top: number): (coverage: Float32Array, out: Samples) => void {
  return (coverage, out) => {
    const kernel = exactKernel();
    const [{buffer}, at, size] = [kernel.memory, kernel.QUANTIZE_AT.value, kernel.QUANTIZE_BATCH.value];
    const batch = new Float32Array(buffer, at, size);
    const rounded = new (out.constructor as typeof Float32Array)(buffer, at, size);
    for (let first = 0; first < coverage.length; first += size) {
      const count = Math.min(size, coverage.length - first);
      batch.set(coverage.subarray(first, first + count));
      if (out instanceof Float32Array) kernel.quantizeToFloats(count, levels - 1);
      else kernel.quantizeToIntegers(count, levels - 1, top, out.BYTES_PER_ELEMENT);
      out.set(count === size ? rounded : rounded.subarray(0, count), first);
    }
  };
}
