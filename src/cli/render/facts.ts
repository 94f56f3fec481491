// What `render` says of its output, to a script and to a person.
import {describeTone} from "../../lib/base/tone.js";
import {formatCount} from "../../lib/layout/limits.js";
import {listOf} from "../../lib/layout/names.js";
import {numpyType} from "../../lib/output/npy.js";
import {factsOf, type Job} from "../../node/render/job.js";
import type {Report} from "../../node/render/run.js";

export interface Written {
  /** What `--json` prints. */
  readonly facts: object;
  readonly summary: string;
}

export function describe(job: Job) {
  const {path, grid, format, tone, source} = job;
  const {width, height} = grid;
  const facts = factsOf(job);
  return {
    ...facts,
    ...{path, format, cell: source.cell, layer: source.layer},
    ...{width, height, shape: [height, width], bits: tone.bits, dtype: numpyType(tone.bits)},
    origin: facts.window.slice(0, 2),
  };
}

export function summary(job: Job, {blocks, earlier, waiting}: Report): string {
  const {path, grid, tone, shard} = job;
  const {pixel, window, fullDose} = factsOf(job);
  const resumed = earlier > 0 ? ` ${formatCount(earlier)} of ${formatCount(blocks)} stamps were already there.` : "";
  if (shard && waiting.length > 0) {
    return `Wrote shard ${shard.index}/${shard.count} of ${path}.${resumed} It can be opened once these shards finish too: ${listOf(waiting.map(String))}.`;
  }
  const scale = fullDose === undefined ? "" : ` The value ${tone.top} is the dose ${fullDose}.`;
  return `Wrote ${path}: ${grid.width} × ${grid.height} pixels of ${pixel} µm over ${window.join(",")} µm, ${describeTone(tone)}.${scale}${resumed}`;
}
