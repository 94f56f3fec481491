// Runs a study off the page's thread: it holds the layout, and hands stamps to workers of its own.
import type {Results} from "../../../lib/fidelity/study/results.js";
import {runStudy} from "../../../lib/fidelity/study/run.js";
import type {Study} from "../../../lib/fidelity/study/schema.js";
import type {Task} from "../../../lib/fidelity/sweep.js";
import {readLayout} from "../../../lib/layout/read.js";
import type {MethodCode} from "../../../lib/raster/methods/own.js";
import {loadMethods} from "../../kit/own-methods/load.js";
import {connect, serve} from "../../kit/worker.js";
import type {tasks as meterTasks} from "./meter-worker.js";

/** Each builds its own copy of every table, which is some 70 MB. */
const MOST_WORKERS = 6;

export const tasks = {
  async run(
    {study, file, code = []}: {study: Study; file?: File; code?: readonly MethodCode[]},
    onProgress: (share: number) => void,
  ): Promise<Results> {
    const bytes = new Uint8Array((await file?.arrayBuffer()) ?? []);
    const jobs = Math.min(MOST_WORKERS, navigator.hardwareConcurrency);
    const idle = Array.from({length: jobs}, () => connect<typeof meterTasks>(import.meta.resolve("./meter-worker.js")));
    async function run(task: Task) {
      // A sweep never has more than `jobs` tasks under way. The worker that came back last still holds its stamp.
      const worker = idle.pop() as (typeof idle)[0];
      return worker.call("measure", {task, code}).finally(() => idle.push(worker));
    }
    const {results} = await runStudy(
      {study, own: await loadMethods(code), place: () => file?.name ?? "The pattern"},
      {
        files: {layout: (_, options) => ({layout: readLayout(bytes, options)})},
        run,
        jobs,
        onProgress: ({done, total}) => onProgress(done / total),
      },
    );
    return results;
  },
};

serve(tasks);
