import type {Image} from "../../lib/base/image.js";
import type {Block, Cut, Place} from "../../lib/raster/engine/blocks.js";

/** How one kind of output is put together from blocks. Making one checks the job against the format's limits. */
export interface Container {
  readonly cut: Cut;
  /** Runs in any thread. The result is the caller's to keep. */
  encode(image: Image, block: Block, fd: number): Uint8Array;
  /**
   * `encode` writes straight into the sink's file, which starts as zeros, and returns nothing. Otherwise equal images
   * must encode alike wherever they lie.
   */
  readonly inPlace?: boolean;
  open(): Sink;
}

/** The main thread's side of an output. */
export interface Sink {
  readonly fd?: number;
  /** Whether an earlier run has stored the block. */
  has?(place: Place): boolean;
  /** Blocks arrive in order. Uniform ones that look alike come as the very same array. */
  put(block: Block, bytes: Uint8Array): void;
  /** Returns the shards that are still to finish. `isEmpty` tells a block that needs no file from one that is lost. */
  finish(isEmpty?: (place: Place) => boolean): number[];
  /** Clears up after a failure or a signal. `hopeless` says that running the job again would not help. */
  abandon(hopeless: boolean): void;
}
