import {bytesOf} from "../../lib/base/image.js";
import {describeTone} from "../../lib/base/tone.js";
import {optionsFor} from "../../lib/fidelity/configuration.js";
import {boxInLayout} from "../../lib/geometry/mask-place.js";
import {shareSource} from "../../lib/geometry/source.js";
import {choicesOf} from "../../lib/layout/formats/reading.js";
import {chooseCell} from "../../lib/layout/hierarchy.js";
import {formatCount} from "../../lib/layout/limits.js";
import {listOf} from "../../lib/layout/names.js";
import {type CorrectionReport, correctionText, correctionWarning} from "../../lib/optics/correction/report.js";
import {Engine} from "../../lib/raster/engine/engine.js";
import {levelsWarning} from "../../lib/raster/engine/sources.js";
import {checkPlace, explained} from "../../node/render/disk.js";
import {factsOf, isFolder, type Job, passPaths, writerOf} from "../../node/render/job.js";
import {type Report, runJob} from "../../node/render/run.js";
import type {SourceFlags} from "../flags.js";
import {openInput, recordingOf, warn} from "../input.js";
import type {MethodFlags} from "../method-flags.js";
import {chooseOne} from "../method-flags.js";
import type {OpticsFlags, StageFlags} from "../optics-flags.js";
import {type OutputFlags, outputOf} from "./output-flags.js";
import {correctionFor, passJobs, stagesOf} from "./stages.js";

export interface RenderFlags extends SourceFlags, MethodFlags, OutputFlags, StageFlags, OpticsFlags {
  readonly jobs: number;
  readonly quiet?: boolean;
}

export async function renderFile(file: string, flags: RenderFlags): Promise<void> {
  const {job: whole, source, engine} = await openJob(file, flags);
  let correction: CorrectionReport | undefined;
  for (const job of passJobs(whole, engine)) {
    const report = await runJob(job, {source, jobs: flags.jobs, quiet: flags.quiet});
    if (report.empty === report.blocks && !job.shard) {
      console.error(
        `Warning: the window is empty. The layer lies within ${boxInLayout(flags, source.bounds).join(",")} µm.`,
      );
    }
    if (!flags.quiet) console.log(summary(job, report));
    correction ??= report.correction;
  }
  if (!correction) return;
  const [warning, gain] = [correctionWarning(correction), correctionText(correction)];
  if (warning) warn(warning);
  if (gain && !flags.quiet) console.log(gain);
}

async function openJob(file: string, flags: RenderFlags) {
  const {options, own, module} = await chooseOne(flags);
  const output = outputOf(flags);
  try {
    for (const path of passPaths(output, flags.passes))
      checkPlace({...output, path}, [file, flags.recording ?? file, module?.file ?? file]);
  } catch (error) {
    throw explained(error, output.path);
  }
  const {layout, bytes, layer, grid, source: opened} = await openInput(file, flags);
  const source = flags.jobs > 1 ? shareSource(opened) : opened;
  const {invert, mirror, magnify} = flags;
  const cell = chooseCell(layout, flags.cell).name;
  const render = {...options, recording: await recordingOf({recording: flags.recording, full: flags.full}, grid)};
  const stages = await stagesOf(flags, output, grid.pixel);
  const plain: Job = {...output, grid, source: {cell, layer, invert, mirror, magnify}, render, module, stages};
  const engine = new Engine(optionsFor(render, own), {...writerOf(plain), passes: flags.passes});
  const job = {...plain, correction: await correctionFor(flags, plain, engine)};
  const few = levelsWarning(engine.source, flags.levels);
  if (few) warn(few);
  if (!isFolder(output)) return {job, source, engine};
  const {createHash} = await import("node:crypto");
  const digest = (content: Uint8Array | string): string => createHash("sha256").update(content).digest("hex");
  const digests = {
    input: digest(bytes ?? file),
    recording: render.recording && digest(bytesOf(render.recording.values)),
  };
  return {job: {...job, digests, choices: choicesOf(flags)}, source, engine};
}

function summary(job: Job, {blocks, earlier, waiting}: Report): string {
  const {path, grid, tone, shard} = job;
  const {pixel, window} = factsOf(job);
  const resumed = earlier > 0 ? ` ${formatCount(earlier)} of ${formatCount(blocks)} stamps were already there.` : "";
  if (shard && waiting.length > 0) {
    return `Wrote shard ${shard.index}/${shard.count} of ${path}.${resumed} It can be opened once these shards finish too: ${listOf(waiting.map(String))}.`;
  }
  return `Wrote ${path}: ${grid.width} × ${grid.height} pixels of ${pixel} µm over ${window.join(",")} µm, ${describeTone(tone)}.${resumed}`;
}
