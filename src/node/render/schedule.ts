// Shares blocks between this thread and a pool of others, and hands the results back in order.
import {setImmediate as turn} from "node:timers/promises";
import type {Rendering} from "../../lib/raster/engine/blocks.js";
import {type Block, STAMP_PIXELS, within} from "../../lib/raster/engine/blocks.js";
import {painter} from "../../lib/raster/engine/paint.js";
import type {Container} from "./container.js";
import type {Pool, WorkerData} from "./pool.js";

export interface ScheduleOptions extends WorkerData {
  readonly rendering: Rendering;
  readonly container: Container;
  /** This thread is one of them. */
  readonly threads: number;
  /** Called for each block in the order of `add`. */
  readonly store: (block: Block, bytes: Uint8Array) => void;
}

export interface Schedule {
  /** `left` is how many blocks may follow. */
  add(block: Block, left: number): Promise<void>;
  drain(): Promise<void>;
  stop(): Promise<void>;
}

/** A worker has its next block in hand, as this thread cannot give it one while rendering its own. */
const BLOCKS_A_WORKER = 2;
/** Bounds on the finished blocks that wait behind a slow one. */
const MOST_WAITING = 4096;
const MOST_WAITING_BYTES = 2 ** 25;
const NOTHING = new Uint8Array(0);

export function schedule({job, layout, fd, rendering, container, threads, store}: ScheduleOptions): Schedule {
  const encodeHere = localEncoder();
  const queue: {block: Block; bytes?: Uint8Array; coming?: Promise<void>}[] = [];
  /** A user's method may never return, and this thread must stay free to hear signals. */
  const onlyInPool = job.module !== undefined;
  let pool: Pool | undefined;
  let [pixels, handedOut, waitingBytes] = [0, 0, 0];

  /** Uniform blocks that look alike are encoded only once. */
  function localEncoder(): (block: Block) => Uint8Array {
    const paint = painter(rendering);
    const uniform = new Map<string, Uint8Array>();
    const encode = (block: Block): Uint8Array => container.encode(paint(block), block, fd);
    return (block) => {
      if (container.inPlace) return block.fill === 0 ? NOTHING : encode(block);
      // The copy lets go of the larger buffer that zlib returns a view of.
      if (block.fill === undefined) return new Uint8Array(encode(block));
      const {x, y, width, height} = block.fill ? within(job.grid, block) : block;
      const key = [block.fill, x - block.x, y - block.y, width, height].join();
      const bytes = uniform.get(key) ?? encode(block);
      uniform.set(key, bytes);
      return bytes;
    };
  }

  async function isForPool(block: Block, left: number): Promise<boolean> {
    for (const {width, height} of block.pieces) pixels += width * height;
    if (block.fill !== undefined) return false;
    const workers = onlyInPool ? Math.min(threads, left + 1) : Math.min(threads - 1, left);
    // A thread takes longer to start than a stamp or two take to render.
    if (!onlyInPool && (workers === 0 || pixels <= 2 * STAMP_PIXELS)) return false;
    pool ??= (await import("./pool.js")).startPool(workers, BLOCKS_A_WORKER, {job, layout, fd});
    await turn();
    return onlyInPool || handedOut < Math.min(BLOCKS_A_WORKER * (threads - 1), left);
  }

  async function storeReady(mustWait: () => boolean): Promise<void> {
    while (queue.length > 0 && (queue[0].bytes || mustWait())) {
      const [next] = queue.splice(0, 1);
      if (!next.bytes) await next.coming;
      const bytes = next.bytes as Uint8Array;
      if (next.block.fill === undefined) waitingBytes -= bytes.length;
      store(next.block, bytes);
    }
  }

  return {
    async add(block, left) {
      const entry: (typeof queue)[number] = {block};
      const keep = (bytes: Uint8Array): void => {
        entry.bytes = bytes;
        if (block.fill === undefined) waitingBytes += bytes.length;
      };
      if (await isForPool(block, left)) {
        handedOut++;
        entry.coming = (pool as Pool).run(block).then((bytes) => {
          handedOut--;
          keep(bytes);
        });
        // After a failure no more is rendered: the queue is waited for, up to the block that failed.
        entry.coming.catch(() => (waitingBytes = Number.POSITIVE_INFINITY));
      } else keep(encodeHere(block));
      queue.push(entry);
      const poolIsFull = (): boolean => handedOut > BLOCKS_A_WORKER * threads;
      await storeReady(() => queue.length > MOST_WAITING || waitingBytes > MOST_WAITING_BYTES || poolIsFull());
    },
    drain: () => storeReady(() => true),
    stop: async () => pool?.stop(),
  };
}
