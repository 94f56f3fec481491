// Shares blocks between this thread and a pool of others, and hands the results back in order.
import {setImmediate as turn} from "node:timers/promises";
import {shareSource} from "../../lib/geometry/source.js";
import type {CorrectionReport} from "../../lib/optics/correction/report.js";
import {type Block, type Rendering, STAMP_PIXELS} from "../../lib/raster/engine/blocks.js";
import {painter} from "../../lib/raster/engine/paint.js";
import {briefly} from "./briefly.js";
import type {Container} from "./container.js";
import type {Job} from "./job.js";
import {BLOCKS_A_WORKER, Pool} from "./pool.js";
import {uniformEncoder} from "./uniform.js";

export interface ScheduleOptions {
  readonly job: Job;
  readonly fd: number;
  readonly rendering: Rendering;
  readonly container: Container;
  /** This thread is one of them, for as long as its blocks are quick. */
  readonly threads: number;
  /** Called for each block in the order of `add`. */
  readonly store: (block: Block, bytes: Uint8Array) => void;
  /** Hears what a correction in another thread says of each piece. */
  readonly onReport: (report: CorrectionReport) => void;
}

export interface Schedule {
  /** `left` is how many blocks may follow. */
  add(block: Block, left: number): Promise<void>;
  /** How many blocks' worth of work is done and not yet stored. */
  ahead(): number;
  drain(): Promise<void>;
  stop(): Promise<void>;
}

interface Entry {
  readonly block: Block;
  /** How much of it is done. */
  share: number;
  bytes?: Uint8Array;
  coming?: Promise<void>;
}

/** Bounds on the finished blocks that wait behind a slow one. */
const MOST_WAITING = 4096;
const MOST_WAITING_BYTES = 2 ** 25;
/** Watching the time costs as much as a tiny block does, so those are rendered several at once. */
const BATCH_BLOCKS = 256;
const BATCH_PIXELS = 2 ** 16;

/** A thread cannot load the TypeScript sources, so where those are run as they are, all is rendered here. */
const HAS_THREADS = import.meta.url.endsWith(".js");

/** Once a block has been broken off here, the kernels' memory is unfit for another, in any later job too. */
let brokenOff = false;

export function schedule({job, fd, rendering, container, threads, store, onReport}: ScheduleOptions): Schedule {
  const paint = painter(rendering);
  // A user's method may never return, and a correction takes seconds.
  const isSlow = job.module !== undefined || job.correction !== undefined;
  const encodeUniform = uniformEncoder(job, container, fd, paint);
  const queue: Entry[] = [];
  /** Those of the queue that this thread is about to render. */
  const batch: Entry[] = [];
  let pool: Pool | undefined;
  let [pixels, batchPixels, handedOut, waitingBytes] = [0, 0, 0, 0];

  /** Renders the batch here. What is not done in time goes to the pool. */
  function renderBatch(): void {
    const entries = batch.splice(0);
    batchPixels = 0;
    const render = (onProgress?: (share: number) => void): void => {
      for (const [i, entry] of entries.entries()) {
        const image = paint(entry.block, (share) => onProgress?.((i + share) / entries.length));
        // The copy lets go of the larger buffer that zlib returns a view of.
        keep(entry, new Uint8Array(container.encode(image, entry.block, fd)));
      }
    };
    if (!HAS_THREADS) render();
    else if (entries.length > 0 && !briefly(render)) brokenOff = true;
    for (const entry of entries) if (!entry.bytes) handOut(entry);
  }

  function poolOf(workers: number): Pool {
    pool ??= new Pool({job, source: shareSource(rendering.source).index, fd}, onReport);
    pool.growTo(workers);
    return pool;
  }

  async function isForHere(block: Block, left: number): Promise<boolean> {
    if (brokenOff || isSlow) return !HAS_THREADS;
    for (const {width, height} of block.pieces) pixels += width * height;
    const workers = HAS_THREADS ? Math.min(threads - 1, left) : 0;
    // A thread takes longer to start than a stamp or two take to render.
    if (workers === 0 || pixels <= 2 * STAMP_PIXELS) return true;
    poolOf(workers);
    await turn();
    return handedOut >= Math.min(BLOCKS_A_WORKER * (threads - 1), left);
  }

  function keep(entry: Entry, bytes: Uint8Array): void {
    entry.bytes = bytes;
    entry.share = 1;
    if (entry.block.fill === undefined) waitingBytes += bytes.length;
  }

  function handOut(entry: Entry): void {
    handedOut++;
    const workers = brokenOff || isSlow ? Math.min(threads, handedOut) : 0;
    const bytes = poolOf(workers).run(entry.block, (share) => (entry.share = share));
    entry.coming = bytes.then((done) => {
      handedOut--;
      keep(entry, done);
    });
    // After a failure no more is rendered: the queue is waited for, up to the block that failed.
    entry.coming.catch(() => (waitingBytes = Number.POSITIVE_INFINITY));
  }

  async function storeReady(mustWait: () => boolean): Promise<void> {
    while (queue.length > 0 && (queue[0].bytes || mustWait())) {
      const [next] = queue;
      if (!next.bytes) renderBatch();
      if (!next.bytes) await next.coming;
      queue.shift();
      const bytes = next.bytes as Uint8Array;
      if (next.block.fill === undefined) waitingBytes -= bytes.length;
      store(next.block, bytes);
    }
  }

  return {
    async add(block, left) {
      const entry: Entry = {block, share: 0};
      if (block.fill !== undefined) keep(entry, encodeUniform(block));
      else if (await isForHere(block, left)) {
        batch.push(entry);
        batchPixels += block.width * block.height;
        if (batch.length === BATCH_BLOCKS || batchPixels >= BATCH_PIXELS) renderBatch();
      } else handOut(entry);
      queue.push(entry);
      const poolIsFull = (): boolean => handedOut > 2 * BLOCKS_A_WORKER * threads;
      await storeReady(() => queue.length > MOST_WAITING || waitingBytes > MOST_WAITING_BYTES || poolIsFull());
    },
    ahead: () => queue.reduce((sum, {share}) => sum + share, 0),
    drain: () => storeReady(() => true),
    stop: async () => pool?.stop(),
  };
}
