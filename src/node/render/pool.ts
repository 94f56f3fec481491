import {extname} from "node:path";
import {Piscina} from "piscina";
import type {Layout} from "../../lib/layout/model.js";
import type {Block} from "../../lib/raster/engine/blocks.js";
import type {Job} from "./job.js";

export interface WorkerData {
  readonly job: Job;
  readonly layout: Layout;
  readonly fd: number;
}

/** A failure travels as plain data, because a cloned error loses its name and code. */
export type Outcome = {bytes: Uint8Array} | {failure: NodeJS.ErrnoException};

export interface Pool {
  run(block: Block): Promise<Uint8Array>;
  stop(): Promise<void>;
}

/** Each thread gets a copy of the layout as it was read, so a file that changes meanwhile does no harm. */
export function startPool(threads: number, tasksEach: number, workerData: WorkerData): Pool {
  const pool = new Piscina({
    filename: new URL(`worker${extname(import.meta.url)}`, import.meta.url).href,
    workerData,
    minThreads: threads,
    concurrentTasksPerWorker: tasksEach,
    maxThreads: threads,
    idleTimeout: Number.POSITIVE_INFINITY,
  });
  return {
    async run(block) {
      const outcome: Outcome = await pool.run(block);
      if ("failure" in outcome) throw Object.assign(new Error(), outcome.failure);
      return outcome.bytes;
    },
    stop: () => pool.destroy(),
  };
}
