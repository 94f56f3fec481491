// The correction's inner loops, four float32 at a time. The host owns the memory, and passes arrays by their addresses.

export {aim, relax, round, selectHot, settle, settlePairs} from "./descent";
export {addAmplitudes, addKernels, cutWindow, shrinkRow} from "./imaging";

/** The first address that the host may use. */
export function firstFree(): usize {
  return (__heap_base + 15) & ~15;
}
