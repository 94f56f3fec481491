import {workerData} from "piscina";
import {type Outcome, outcomeOf} from "../../lib/base/errors.js";
import {openSource} from "../../lib/geometry/source.js";
import type {Block} from "../../lib/raster/engine/blocks.js";
import {painter} from "../../lib/raster/engine/paint.js";
import {containerOf} from "./formats/index.js";
import {renderingOf} from "./job.js";
import type {WorkerData} from "./pool.js";

const {job, layout, fd}: WorkerData = workerData;
const {encode} = await containerOf(job);
let ready: Promise<ReturnType<typeof painter>> | undefined;

export default function work(block: Block): Promise<Outcome<Uint8Array>> {
  return outcomeOf(async () => {
    ready ??= renderingOf(job, openSource(layout, job.source)).then(painter);
    const paint = await ready;
    // zlib returns a view of a larger buffer, all of which would be copied to the other thread.
    return new Uint8Array(encode(paint(block), block, fd));
  });
}
