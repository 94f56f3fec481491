// Opens a method's file for the first time.
import {Worker} from "node:worker_threads";
import {InputError} from "../../lib/base/errors.js";
import type {Method} from "../../lib/raster/methods/method.js";
import {outOfTime, TIME_LIMIT} from "../../lib/raster/methods/own.js";
import {importMethod, MORE_TIME, RESOLVE_US} from "./import.js";
import {type MethodModule, moduleAt} from "./module.js";

/** `file` is the path as the user gave it. */
export async function openMethod(
  path: string,
  {file = path, timeLimit = TIME_LIMIT}: {file?: string; timeLimit?: number} = {},
): Promise<{method: Method; module: MethodModule}> {
  const module = await moduleAt(path, file, timeLimit);
  await tryInWorker(module);
  return {method: await importMethod(module), module};
}

/** In seconds. A busy machine can take a while over the imports alone. */
const LEAST_TIME_TO_LOAD = 5;

const TRIAL = `
  const {parentPort, workerData: {url, hook}} = require("node:worker_threads");
  if (hook) require("node:module").register(hook);
  const settled = () => parentPort.postMessage(0);
  import(url).then(settled, settled);
`;

/** An import cannot be stopped, but a thread can. Any error is left for the real import to report. */
async function tryInWorker({file, url, importsUs, timeLimit}: MethodModule): Promise<void> {
  const workerData = {url, hook: importsUs && RESOLVE_US};
  const worker = new Worker(TRIAL, {eval: true, workerData, execArgv: [], stdout: true, stderr: true});
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      const title = `The method in ${file}`;
      worker.on("message", resolve).on("error", resolve);
      worker.on("exit", () => reject(new InputError(`${title} never finished loading: it exits, or awaits for ever.`)));
      worker.on("online", () => {
        const seconds = Math.max(timeLimit, LEAST_TIME_TO_LOAD);
        timer = setTimeout(() => reject(outOfTime(`${title}, while it loaded,`, seconds, MORE_TIME)), 1000 * seconds);
      });
    });
  } finally {
    clearTimeout(timer);
    await worker.terminate();
  }
}
