// Streams a job's blocks through the renderer and into its sink, with a bounded number in hand at any time.
import {setImmediate as turn} from "node:timers/promises";
import type {Source} from "../../lib/geometry/source.js";
import {addReports, type CorrectionReport, NO_CORRECTION} from "../../lib/optics/correction/report.js";
import type {Backend} from "../../lib/raster/engine/backend.js";
import {type Block, blockCount, type Place, placeAt, planner} from "../../lib/raster/engine/blocks.js";
import {OUT_OF_TIME} from "../../lib/raster/methods/own.js";
import type {Sink} from "./container.js";
import {DiskError, explained} from "./disk.js";
import {containerOf} from "./formats/index.js";
import type {Job} from "./job.js";
import {renderingOf} from "./job.js";
import {progress} from "./progress.js";
import {schedule} from "./schedule.js";
import {SIGNALS} from "./single-file.js";

export interface RunOptions {
  readonly source: Source;
  readonly jobs: number;
  /** What draws a job whose `backend` is "gpu". */
  readonly backend?: Backend<Promise<void>>;
  readonly quiet?: boolean;
}

export interface Report {
  /** This run's blocks, those of them that an earlier run had stored, and those that held no shapes. */
  blocks: number;
  earlier: number;
  empty: number;
  /** The shards that are still to finish. */
  waiting: number[];
  /** Of the blocks that this run corrected. */
  correction?: CorrectionReport;
}

/** In milliseconds. */
const TICK = 250;

export async function runJob(job: Job, options: RunOptions): Promise<Report> {
  const container = await containerOf(job);
  const {total} = blockCount(job.grid, container.cut);
  const {index = 1, count = 1} = job.shard ?? {};
  const report: Report = {blocks: Math.ceil((total - index + 1) / count), earlier: 0, empty: 0, waiting: []};
  const write = (text: string): unknown => options.quiet || process.stderr.write(text);
  const shown = progress(report.blocks, {write, terminal: process.stderr.isTTY});
  let sink: Sink | undefined;
  const release = (): void => {
    shown.end();
    for (const signal of SIGNALS) process.off(signal, interrupt);
  };
  const interrupt = (signal: NodeJS.Signals): void => {
    sink?.abandon(false);
    release();
    process.kill(process.pid, signal);
  };

  /** Returns what planned the blocks. */
  async function stream({fd = -1, has, put}: Sink): Promise<(place: Place) => Block> {
    const {source, jobs: threads, backend} = options;
    const onReport = (more: CorrectionReport): void => {
      report.correction = addReports(report.correction ?? NO_CORRECTION, more);
    };
    const rendering = await renderingOf(job, source, onReport);
    const plan = planner({...rendering, backend});
    const store: Sink["put"] = (block, bytes) => {
      put(block, bytes);
      shown.step();
    };
    const scheduling = {job, fd, rendering, container, threads, store, onReport};
    const work = backend
      ? (await import("./stream-schedule.js")).streamSchedule(scheduling, backend)
      : schedule(scheduling);
    const ticker = setInterval(() => shown.tick(work.ahead()), TICK);
    try {
      let lastTurn = performance.now();
      for (let i = 0; i < report.blocks; i++) {
        // Signals are seen only between turns of the event loop.
        if (performance.now() - lastTurn > 10) lastTurn = await turn().then(() => performance.now());
        const place = placeAt(job.grid, container.cut, index - 1 + i * count);
        if (has?.(place)) {
          report.earlier++;
          shown.step(true);
          continue;
        }
        const block = plan(place);
        if (block.fill === 0) report.empty++;
        await work.add(block, report.blocks - i - 1);
      }
      await work.drain();
      return plan;
    } finally {
      clearInterval(ticker);
      await work.stop();
    }
  }

  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    sink = container.open();
    const plan = await stream(sink);
    await turn();
    report.waiting = sink.finish((place) => plan(place).fill === 0);
    return report;
  } catch (caught) {
    const error = explained(caught, job.path);
    const {name, code} = error as NodeJS.ErrnoException;
    // More room or more time would let the job go on.
    sink?.abandon(name === "InputError" && !(error instanceof DiskError) && code !== OUT_OF_TIME);
    throw error;
  } finally {
    release();
  }
}
