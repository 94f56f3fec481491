// Streams a job's blocks through the renderer and into its writer, with a bounded number in hand at any time.
import {setImmediate as turn} from "node:timers/promises";
import type {Layout} from "../../lib/layout/model.js";
import type {Source} from "../../lib/raster/source.js";
import {type Block, blockCount, placeAt, planner, STAMP_PIXELS, within} from "./blocks.js";
import type {Container, Writer} from "./container.js";
import {DiskError, explained} from "./disk.js";
import {containerOf} from "./formats/index.js";
import type {Job} from "./job.js";
import {painter} from "./paint.js";
import type {Pool} from "./pool.js";
import {type Progress, progress} from "./progress.js";

export interface RunOptions {
  readonly layout: Layout;
  readonly source: Source;
  readonly jobs: number;
  readonly quiet?: boolean;
}

export interface Report {
  /** This run's blocks, those of them that an earlier run had stored, and those that held no shapes. */
  blocks: number;
  earlier: number;
  empty: number;
  /** The shards that are still to finish. */
  waiting: number[];
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** Blocks handed out for each thread, so that one slow block does not leave the other threads idle. */
const AHEAD = 4;
/** Uniform blocks wait their turn too, but take almost no room. */
const LONGEST_QUEUE = 4096;
const NOTHING = new Uint8Array(0);

export async function runJob(job: Job, options: RunOptions): Promise<Report> {
  const container = await containerOf(job);
  const {total} = blockCount(job.grid, container.cut);
  const {index = 1, count = 1} = job.shard ?? {};
  const report: Report = {blocks: Math.ceil((total - index + 1) / count), earlier: 0, empty: 0, waiting: []};
  const write = (text: string): unknown => options.quiet || process.stderr.write(text);
  const shown = progress(report.blocks, {write, terminal: process.stderr.isTTY});
  let writer: Writer | undefined;
  const release = (): void => {
    shown.end();
    for (const signal of SIGNALS) process.off(signal, interrupt);
  };
  const interrupt = (signal: NodeJS.Signals): void => {
    writer?.abandon(false);
    release();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    writer = container.open();
    await stream(job, options, container, writer, shown, report);
    await turn();
    report.waiting = writer.finish();
    return report;
  } catch (caught) {
    const error = explained(caught, job.path);
    writer?.abandon((error as Error).name === "InputError" && !(error instanceof DiskError));
    throw error;
  } finally {
    release();
  }
}

async function stream(
  job: Job,
  options: RunOptions,
  container: Container,
  writer: Writer,
  shown: Progress,
  report: Report,
) {
  const {grid, shard: {index: first, count: step} = {index: 1, count: 1}} = job;
  const {fd = -1} = writer;
  const plan = planner(job, options.source);
  const here = localEncoder(job, options.source, container, fd);
  // A thread takes longer to start than a stamp or two take to render.
  const threads = grid.width * grid.height > 2 * STAMP_PIXELS ? Math.min(options.jobs, report.blocks) : 1;
  let pool: Pool | undefined;
  const queue: {block: Block; bytes?: Promise<Uint8Array>}[] = [];
  let handedOut = 0;

  async function storeNext(): Promise<void> {
    const [{block, bytes}] = queue.splice(0, 1);
    writer.put(block, bytes ? await bytes : here(block));
    if (bytes) handedOut--;
    shown.step();
  }

  try {
    let breathed = performance.now();
    for (let i = 0; i < report.blocks; i++) {
      // Signals and the workers' results are seen only between turns of the event loop.
      if (performance.now() - breathed > 10) breathed = await turn().then(() => performance.now());
      const place = placeAt(grid, container.cut, first - 1 + i * step);
      if (writer.has?.(place)) {
        report.earlier++;
        shown.step(true);
        continue;
      }
      const block = plan(place);
      if (block.fill === 0) report.empty++;
      if (threads > 1 && block.fill === undefined) {
        pool ??= (await import("./pool.js")).startPool(threads, {job, layout: options.layout, fd});
        const bytes = pool.run(block);
        // A failure is reported when its block's turn comes.
        bytes.catch(() => {});
        queue.push({block, bytes});
        handedOut++;
      } else queue.push({block});
      while (queue[0] && (!queue[0].bytes || handedOut >= AHEAD * threads || queue.length > LONGEST_QUEUE)) {
        await storeNext();
      }
    }
    while (queue.length > 0) await storeNext();
  } finally {
    await pool?.stop();
  }
}

/** Encodes a block in this thread. Uniform blocks that look alike are encoded only once. */
function localEncoder(job: Job, source: Source, container: Container, fd: number): (block: Block) => Uint8Array {
  const paint = painter(job, source);
  const uniform = new Map<string, Uint8Array>();
  const encode = (block: Block): Uint8Array => container.encode(paint(block), block, fd);
  return (block) => {
    if (container.inPlace) return block.fill === 0 ? NOTHING : encode(block);
    if (block.fill === undefined) return encode(block);
    const {x, y, width, height} = block.fill ? within(job.grid, block) : block;
    const key = [block.fill, x - block.x, y - block.y, width, height].join();
    const bytes = uniform.get(key) ?? new Uint8Array(encode(block));
    uniform.set(key, bytes);
    return bytes;
  };
}
