import {type MessagePort, parentPort, workerData} from "node:worker_threads";
import {outcomeOf} from "../../lib/base/errors.js";
import {sourceOf} from "../../lib/geometry/source.js";
import type {Block} from "../../lib/raster/engine/blocks.js";
import {type Paint, painter} from "../../lib/raster/engine/paint.js";
import {containerOf} from "./formats/index.js";
import {renderingOf} from "./job.js";
import type {WorkerData, WorkerMessage} from "./pool.js";

/** In milliseconds. */
const BETWEEN_REPORTS = 100;

const {job, source, fd}: WorkerData = workerData;
const port = parentPort as MessagePort;
const say = (message: WorkerMessage): void => port.postMessage(message);
const {encode} = await containerOf(job);
let ready: Promise<Paint> | undefined;

async function render(block: Block): Promise<Uint8Array> {
  ready ??= renderingOf(job, sourceOf(source), (correction) => say({correction})).then(painter);
  const paint = await ready;
  let reported = performance.now();
  const image = paint(block, (share) => {
    if (performance.now() - reported < BETWEEN_REPORTS) return;
    reported = performance.now();
    say(share);
  });
  // zlib returns a view of a larger buffer, all of which would be copied to the other thread.
  return new Uint8Array(encode(image, block, fd));
}

/** What a user's method printed would be lost if the thread were ended first. */
async function flush(): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) {
    if (stream.writableLength > 0) await new Promise((resolve) => stream.write("", resolve));
  }
}

let latest = Promise.resolve();
port.on("message", (block: Block) => {
  latest = latest.then(async () => {
    const outcome = await outcomeOf(() => render(block));
    if (job.module) await flush();
    say(outcome);
  });
});
