// Threads that render blocks. They share one copy of the source, and a file that changes meanwhile does no harm.
import {Worker} from "node:worker_threads";
import {type Outcome, resultOf} from "../../lib/base/errors.js";
import type {SourceIndex} from "../../lib/geometry/source.js";
import type {CorrectionReport} from "../../lib/optics/correction/report.js";
import type {Block} from "../../lib/raster/engine/blocks.js";
import type {Job} from "./job.js";

export interface WorkerData {
  readonly job: Job;
  /** In shared memory. */
  readonly source: SourceIndex;
  readonly fd: number;
}

/** What a worker says of the block in hand: the share of it that is done, how a piece was corrected, or what it came to. */
export type WorkerMessage = number | {readonly correction: CorrectionReport} | Outcome<Uint8Array>;

/** A worker has its next block in hand, as the main thread cannot give it one while rendering its own. */
export const BLOCKS_A_WORKER = 2;

interface Task {
  readonly block: Block;
  readonly onProgress: (share: number) => void;
  readonly settle: (outcome: Outcome<Uint8Array>) => void;
}

/** Rendering makes only short-lived objects, so a small nursery saves memory at no cost in time. */
const RESOURCE_LIMITS = {maxYoungGenerationSizeMb: 6};

export class Pool {
  /** Each worker does its tasks in order. */
  private readonly workers: {readonly thread: Worker; readonly tasks: Task[]}[] = [];
  private readonly waiting: Task[] = [];
  private failure: Outcome<Uint8Array> | undefined;

  constructor(
    private readonly workerData: WorkerData,
    private readonly onReport: (report: CorrectionReport) => void,
  ) {}

  growTo(size: number): void {
    while (this.workers.length < size) this.startWorker();
  }

  async run(block: Block, onProgress: Task["onProgress"]): Promise<Uint8Array> {
    const outcome = new Promise<Outcome<Uint8Array>>((settle) => this.waiting.push({block, onProgress, settle}));
    this.handOut();
    return resultOf(await outcome);
  }

  async stop(): Promise<void> {
    await Promise.all(this.workers.map(({thread}) => thread.terminate()));
  }

  private startWorker(): void {
    const {workerData} = this;
    const thread = new Worker(new URL("worker.js", import.meta.url), {workerData, resourceLimits: RESOURCE_LIMITS});
    const tasks: Task[] = [];
    thread.on("message", (message: WorkerMessage) => {
      if (typeof message === "number") tasks[0]?.onProgress(message);
      else if ("correction" in message) this.onReport(message.correction);
      else tasks.shift()?.settle(message);
      this.handOut();
    });
    thread.on("error", (error) => this.fail(error instanceof Error ? error : new Error(`${error}`)));
    thread.on("exit", (code) => this.fail(new Error(`A rendering thread ended with the status ${code}.`)));
    this.workers.push({thread, tasks});
  }

  private handOut(): void {
    if (this.failure) for (const task of this.waiting.splice(0)) task.settle(this.failure);
    while (this.waiting.length > 0) {
      const idlest = this.workers.reduce((a, b) => (b.tasks.length < a.tasks.length ? b : a));
      if (idlest.tasks.length >= BLOCKS_A_WORKER) return;
      const task = this.waiting.shift() as Task;
      idlest.tasks.push(task);
      idlest.thread.postMessage(task.block);
    }
  }

  private fail({name, message, stack}: Error): void {
    this.failure ??= {error: {name, message, stack}};
    for (const {tasks} of this.workers) this.waiting.push(...tasks.splice(0));
    this.handOut();
  }
}
