import {workerData} from "piscina";
import {outcomeOf} from "../../lib/base/errors.js";
import {type Task, taskRunner} from "../../lib/fidelity/sweep.js";
import {importMethod} from "../methods/import.js";
import type {MethodModule} from "../methods/module.js";

const modules: readonly MethodModule[] = workerData;
let runner: Promise<ReturnType<typeof taskRunner>> | undefined;

export default (task: Task) =>
  outcomeOf(async () => {
    runner ??= Promise.all(modules.map(importMethod)).then((own) => taskRunner({own}));
    return (await runner)(task);
  });
