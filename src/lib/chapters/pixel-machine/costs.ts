// The cost model. All time is counted in instruction cycles of a node. docs/pixel-machine.md gives the reasons.

/** Published: a node runs five million instructions a second. */
export const CYCLES_PER_SECOND = 5e6;

/** The cycles of one operation of each kind. */
export const PRICES = {
  /** A multiply-add or a comparison in C. Published: C reaches 10 to 25% of the peak rate. This is 20%. */
  flops: 5,
  /** Published: a multiply-add at the peak rate, as in the tuned routines for dot products and square roots. */
  tuned: 1,
  /** An addition, a test or a jump in the integer unit. */
  integers: 1,
  /** Published: reading or writing a pixel. */
  pixels: 4,
  /** Published: reading or writing a value of the z-buffer. */
  depths: 1,
  /** Assumed: a 32-bit word into or out of a FIFO. */
  words: 1,
} as const;

export type Operations = Partial<Record<keyof typeof PRICES, number>>;

export function cyclesOf(operations: Operations): number {
  return Object.entries(operations).reduce((sum, [kind, count]) => sum + PRICES[kind as keyof Operations] * count, 0);
}

/** Assumed: a square root or a division is a few Newton steps, of this many tuned operations in all. */
export const ROOT = 12;
/** Assumed: jumping to a message's handler and back. */
export const DISPATCH = cyclesOf({integers: 4});
/** Assumed: turning one of the host's numbers into the DSP32's format, on its 16-bit integer unit. */
export const CONVERSION = cyclesOf({integers: 16});
/** The host writes 4 MB/s. Published: "on the order of Mbytes/s". */
export const HOST_WORD = (4 * CYCLES_PER_SECOND) / 4e6;
/** Assumed: the host takes 100 µs to notice a request for a page and to find it. */
export const HOST_REQUEST = CYCLES_PER_SECOND / 10_000;
/** Assumed: a link of the torus carries 1 MB/s. */
export const LINK_WORD = (4 * CYCLES_PER_SECOND) / 1e6;
/** Assumed: all nodes meeting at a semaphore. */
export const BARRIER = cyclesOf({integers: 20});
