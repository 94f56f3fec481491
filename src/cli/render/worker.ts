import {workerData} from "piscina";
import {openSource} from "../../lib/raster/source.js";
import type {Block} from "./blocks.js";
import {containerOf} from "./formats/index.js";
import {painter} from "./paint.js";
import type {Outcome, WorkerData} from "./pool.js";

const {job, layout, fd}: WorkerData = workerData;
const {encode} = await containerOf(job);
const paint = painter(job, openSource(layout, job.source));

export default function work(block: Block): Outcome {
  try {
    // zlib returns a view of a larger buffer, all of which would be copied to the other thread.
    return {bytes: new Uint8Array(encode(paint(block), block, fd))};
  } catch (error) {
    const {name, message, stack, code, syscall} = error as NodeJS.ErrnoException;
    return {failure: {name, message, stack, code, syscall}};
  }
}
