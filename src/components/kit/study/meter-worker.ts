import {type Task, taskRunner} from "../../../lib/fidelity/sweep.js";
import type {MethodCode} from "../../../lib/raster/methods/own.js";
import {loadMethods} from "../own-methods/load.js";
import {serve} from "../worker.js";

let runner: ReturnType<typeof taskRunner> | undefined;

export const tasks = {
  /** A worker lasts for one study, so `code` is the same in every call. */
  async measure({task, code}: {task: Task; code: readonly MethodCode[]}) {
    runner ??= taskRunner({own: await loadMethods(code)});
    return runner(task);
  },
};

serve(tasks);
