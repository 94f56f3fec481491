// The host's side of the WebAssembly kernel in ./assembly.
import type {Samples} from "../base/image.js";
import {instantiate} from "../geometry/kernel/instantiate.js";
import {BINARY} from "./binary.js";
import {PIXEL_KINDS} from "./kinds.js";

type Constant = "BATCH" | "RENDERED" | "EXACT" | "KINDS" | "ABSOLUTE" | "SIGNED" | "LARGEST" | "COUNTS";

interface Kernel extends Record<Constant, {value: number}> {
  memory: WebAssembly.Memory;
  begin(renderedScale: number, exactScale: number, side: number, fineness: number): void;
  addBatch(first: number): number;
}

/** An image's values, and what turns them into grey levels. */
interface Scaled {
  readonly values: Samples;
  readonly scale: number;
}

let instance: Kernel | undefined;

/**
 * Totals of the errors for each kind of pixel, valid until the next call. `counts` has a row for each kind, of a middle bin and
 * `side` on either hand, which double in width from `finest`. `worst` is -1 where the images are equal.
 */
export function totalsOf(rendered: Scaled, exact: Scaled, kinds: Uint8Array | undefined, side: number, finest: number) {
  instance ??= instantiate<Kernel>(BINARY, {
    stop() {
      instance = undefined;
    },
    exhausted: () => new RangeError("The comparing kernel takes no memory."),
  });
  const kernel = instance;
  const [{buffer}, size, {length}] = [kernel.memory, kernel.BATCH.value, exact.values];
  const [renderedBatch, exactBatch] = [kernel.RENDERED, kernel.EXACT].map(
    ({value}) => new Float32Array(buffer, value, size),
  );
  const kindsBatch = new Uint8Array(buffer, kernel.KINDS.value, size).fill(0);
  kernel.begin(rendered.scale, exact.scale, side, 1 / finest);
  let worst = -1;
  for (let first = 0; first < length; first += size) {
    if (first + size > length) for (const batch of [renderedBatch, exactBatch]) batch.fill(0);
    renderedBatch.set(rendered.values.subarray(first, first + size));
    exactBatch.set(exact.values.subarray(first, first + size));
    if (kinds) kindsBatch.set(kinds.subarray(first, first + size));
    worst = kernel.addBatch(first);
  }
  const byKind = ({value}: {value: number}) => new Float64Array(buffer, value, PIXEL_KINDS.length);
  const counts = new Uint32Array(buffer, kernel.COUNTS.value, PIXEL_KINDS.length * (2 * side + 1));
  return {counts, absolute: byKind(kernel.ABSOLUTE), signed: byKind(kernel.SIGNED), max: byKind(kernel.LARGEST), worst};
}
