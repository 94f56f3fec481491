import {setImmediate as turn} from "node:timers/promises";
import {Piscina} from "piscina";
import {resultOf} from "../../lib/base/errors.js";
import type {SweepOptions} from "../../lib/fidelity/sweep.js";
import {taskRunner} from "../../lib/fidelity/sweep.js";
import {usualThreads} from "../limits.js";
import type {MethodModule} from "../methods/module.js";
import {EXTENSION} from "./cache.js";

/** Lends threads to a sweep. They start with its first task, so a sweep that is all in the cache starts none. */
export async function withWorkers<Result>(
  {
    jobs = usualThreads(),
    modules = [],
    backend,
  }: Pick<SweepOptions, "jobs" | "backend"> & {modules?: readonly MethodModule[]},
  work: (options: Pick<SweepOptions, "run" | "jobs" | "backend">) => Promise<Result>,
): Promise<Result> {
  // A back end's device belongs to this thread.
  if (backend || (jobs === 1 && modules.length === 0)) {
    // Signals are heard only between turns of the event loop. A user's method may never give one, so it gets a thread.
    const run = taskRunner({backend});
    return work({backend, run: (task) => turn().then(() => run(task))});
  }
  const filename = import.meta.resolve("./worker.js").replace(/\.js$/, EXTENSION);
  const pool = new Piscina({
    filename,
    workerData: modules,
    minThreads: 0,
    maxThreads: jobs,
    idleTimeout: Number.POSITIVE_INFINITY,
  });
  try {
    return await work({jobs, run: async (task) => resultOf(await pool.run(task))});
  } finally {
    await pool.destroy();
  }
}
