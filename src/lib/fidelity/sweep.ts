import pLimit from "p-limit";
import {type Grid, stampAt} from "../layout/grid.js";
import type {Shapes} from "../layout/shapes.js";
import {addReports, NO_CORRECTION} from "../optics/correction/report.js";
import {addPrintTallies, emptyPrintTally} from "../optics/tally.js";
import {widen} from "../raster/engine/engine.js";
import {STAMP_SIZE} from "../raster/engine/writer.js";
import {reachOf} from "../raster/stages/stages.js";
import {type Configuration, labelOf} from "./configuration.js";
import type {Equipment, StampTask} from "./meter.js";
import {type Measurement, type Meter, stampMeter} from "./meter.js";
import {printTaskOf} from "./printed.js";
import {addTallies, NO_TALLY} from "./tally.js";
import type {Workload} from "./workload.js";

/** Finds what has been measured on a stamp with this very content, by `cacheKey`. `settings` is JSON. */
export type Cache = (
  shapes: Shapes,
  grid: Grid,
  settings?: unknown,
) => {known: ReadonlyMap<string, Measurement>; keep(key: string, measurement: Measurement): void};

/** A piece of work that can be cloned to another thread. */
export interface Task extends StampTask {
  /** Equal in the tasks of one stamp, so that a worker can keep its meter. */
  readonly id: string;
  readonly configurations: readonly Configuration[];
}

export interface Progress {
  /** Pairs of a stamp and a configuration. `done` includes those that came from the cache. */
  readonly done: number;
  readonly cached: number;
  readonly total: number;
}

export interface SweepOptions extends Omit<Equipment, "recording"> {
  /** Runs a task, usually by calling a `taskRunner` in a worker. Default: in this thread. */
  readonly run?: (task: Task) => Promise<Measurement[]> | Measurement[];
  /** How many tasks `run` works on at once. */
  readonly jobs?: number;
  readonly cache?: Cache;
  readonly onProgress?: (progress: Progress) => void;
  readonly signal?: AbortSignal;
}

/** One configuration's measurements, added up over a workload's stamps. */
export interface SweepRow extends Measurement {
  readonly configuration: Configuration;
  /** The time of the slowest stamp. */
  readonly slowest: number;
}

/** What a worker does with tasks. */
export function taskRunner(equipment?: Equipment): (task: Task) => Promise<Measurement[]> {
  let last: {id: string; meter: Meter} | undefined;
  return async (task) => {
    if (last?.id !== task.id) last = {id: task.id, meter: stampMeter(task, equipment)};
    const {meter} = last;
    const measurements = [];
    for (const configuration of task.configurations) measurements.push(await meter(configuration));
    return measurements;
  };
}

/** A user's method is known by its file's content, so that an edit is never answered from the cache. */
function cacheKey(configuration: Configuration): string {
  return [labelOf(configuration), configuration.own?.sha256].filter(Boolean).join(" ");
}

/** Small enough to share one stamp among workers, and to lose little when a run is stopped. */
const TASK_SIZE = 6;

/** Measures each workload's configurations. The figures do not depend on the workers or on what was cached. */
export async function sweepWorkloads(
  workloads: readonly Workload[],
  options: SweepOptions = {},
): Promise<SweepRow[][]> {
  const {own, backend, run: runElsewhere = taskRunner({own, backend}), jobs = 1, cache, onProgress, signal} = options;
  const stamps = sum(workloads, ({sample}) => sample.stamps.length);
  const total = sum(workloads, ({sample, configurations}) => sample.stamps.length * configurations.length);
  const progress = {done: 0, cached: 0, total};
  let started = 0;

  async function measureStamp(
    {configurations, query, recording, imaging, bias, spots}: Workload,
    grid: Grid,
  ): Promise<Measurement[]> {
    const wider = widen(grid, reachOf({bias}));
    const print = imaging && printTaskOf(imaging, query, grid, bias);
    const biased = bias ? {bias, shapes: query(wider), grid: wider} : undefined;
    const stamp = {id: `${Math.random()}`, shapes: query(grid), grid, print, biased, spots};
    const [run, stored] = recording
      ? [taskRunner({own, backend, recording})]
      : [runElsewhere, cache?.((print ?? biased ?? stamp).shapes, grid, [imaging, bias, spots])];
    const known = new Map(stored?.known);
    const missing = configurations.filter((configuration) => !known.has(cacheKey(configuration)));
    progress.cached += configurations.length - missing.length;
    progress.done += configurations.length - missing.length;
    onProgress?.({...progress});
    const lane = async () => {
      while (missing.length > 0) {
        signal?.throwIfAborted();
        const some = missing.splice(0, TASK_SIZE);
        for (const [i, measurement] of (await run({...stamp, configurations: some})).entries()) {
          known.set(cacheKey(some[i]), measurement);
          stored?.keep(cacheKey(some[i]), measurement);
        }
        progress.done += some.length;
        onProgress?.({...progress});
      }
    };
    // A worker must prepare each stamp that it sees, so they share one only when some would otherwise be idle.
    const lanes = ++started === stamps ? jobs : Math.ceil(jobs / stamps);
    await Promise.all(Array.from({length: lanes}, () => slot(lane)));
    return configurations.map((configuration) => known.get(cacheKey(configuration)) as Measurement);
  }

  const slot = pLimit(jobs);
  const sums = workloads.map(({configurations}) =>
    configurations.map(
      (configuration): SweepRow => ({configuration, tally: NO_TALLY, tableBytes: 0, milliseconds: 0, slowest: 0}),
    ),
  );
  // Stamps are added up in order, whichever finishes first. Only a few are held at a time.
  const pending: {workload: number; measurements: Promise<Measurement[]>}[] = [];
  async function drain(keep: number): Promise<void> {
    for (const {workload, measurements} of pending.splice(0, Math.max(0, pending.length - keep))) {
      sums[workload] = (await measurements).map((measurement, i) =>
        add(sums[workload][i], measurement, workloads[workload].spots),
      );
    }
  }
  for (const [index, workload] of workloads.entries()) {
    for (const place of workload.sample.stamps) {
      signal?.throwIfAborted();
      const measurements = measureStamp(workload, stampAt(workload.grid, ...place, ...(workload.stamp ?? STAMP_SIZE)));
      // A failure is reported when its turn comes.
      measurements.catch(() => {});
      pending.push({workload: index, measurements});
      await drain(2 * jobs - 1);
    }
  }
  await drain(0);

  return sums;
}

function add(a: SweepRow, b: Measurement, spots = 0): SweepRow {
  const edgeError = ({worstEdge}: Measurement): number => Math.abs(worstEdge?.edgeError ?? 0);
  return {
    configuration: a.configuration,
    tally: a.tally && b.tally && addTallies(a.tally, b.tally, spots),
    print: b.print && addPrintTallies(a.print ?? emptyPrintTally(), b.print, Math.max(1, spots)),
    correction: b.correction && addReports(a.correction ?? NO_CORRECTION, b.correction),
    worstEdge: edgeError(b) > edgeError(a) ? b.worstEdge : a.worstEdge,
    slowest: Math.max(a.slowest, b.milliseconds),
    tableBytes:
      a.tableBytes === undefined || b.tableBytes === undefined ? undefined : Math.max(a.tableBytes, b.tableBytes),
    milliseconds: a.milliseconds + b.milliseconds,
  };
}

function sum<Item>(items: readonly Item[], value: (item: Item) => number): number {
  return items.reduce((total, item) => total + value(item), 0);
}
