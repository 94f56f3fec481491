import {extname} from "node:path";
import {Piscina} from "piscina";
import {resultOf} from "../../lib/base/errors.js";
import type {Layout} from "../../lib/layout/model.js";
import type {Block} from "../../lib/raster/engine/blocks.js";
import type {Job} from "./job.js";

export interface WorkerData {
  readonly job: Job;
  readonly layout: Layout;
  readonly fd: number;
}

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
    run: async (block) => resultOf(await pool.run(block)),
    stop: () => pool.destroy(),
  };
}
