import {InputError} from "../../lib/base/errors.js";
import {bytesOf} from "../../lib/base/image.js";
import {optionsFor} from "../../lib/fidelity/configuration.js";
import {boxInLayout} from "../../lib/geometry/mask-place.js";
import {shareSource} from "../../lib/geometry/source.js";
import {choicesOf} from "../../lib/layout/formats/reading.js";
import {chooseCell} from "../../lib/layout/hierarchy.js";
import {type CorrectionReport, correctionText, correctionWarning} from "../../lib/optics/correction/report.js";
import {Engine} from "../../lib/raster/engine/engine.js";
import {levelsWarning} from "../../lib/raster/engine/sources.js";
import {STANDARD} from "../../node/read.js";
import {checkPlace, explained} from "../../node/render/disk.js";
import {isFolder, type Job, passPaths, writerOf} from "../../node/render/job.js";
import {type Report, type RunOptions, runJob} from "../../node/render/run.js";
import {withBackend} from "../backend.js";
import type {BackendFlags} from "../backend-flags.js";
import type {SourceFlags} from "../flags.js";
import {openInput, recordingOf, say, warn} from "../input.js";
import type {MethodFlags} from "../method-flags.js";
import {chooseOne} from "../method-flags.js";
import type {OpticsFlags, StageFlags} from "../optics-flags.js";
import {type DoseFlags, dosesOf} from "./dose-flags.js";
import {describe, summary} from "./facts.js";
import {type OutputFlags, outputOf} from "./output-flags.js";
import {passJobs, stagesOf, withCorrection} from "./stages.js";
import {withRoomForStages} from "./window.js";

export interface RenderFlags
  extends SourceFlags,
    BackendFlags,
    MethodFlags,
    OutputFlags,
    StageFlags,
    OpticsFlags,
    DoseFlags {
  readonly windows?: string;
  readonly json?: boolean;
  readonly jobs: number;
  readonly quiet?: boolean;
}

const ON_CPU_ONLY = ["correct", "dose", "windows"] as const;

export async function renderFile(file: string, flags: RenderFlags): Promise<void> {
  const onCpu = ON_CPU_ONLY.find((flag) => flags[flag]);
  if (onCpu && flags.backend === "gpu") throw new InputError(`--${onCpu} works on the CPU. Leave out --backend gpu.`);
  const opened = await openJob(file, flags);
  await withBackend(flags, [opened.engine.source.facts], (backend) => renderOpened(opened, flags, backend));
}

async function renderOpened(
  {job, source, engine, windows}: Awaited<ReturnType<typeof openJob>>,
  flags: RenderFlags,
  backend?: RunOptions["backend"],
): Promise<void> {
  const tell = (text: string): unknown => flags.quiet || flags.json || say(flags.out, text);
  if (windows) {
    const {facts, summary} = await (await import("./clips.js")).renderClips(job, source, windows, flags);
    tell(summary);
    if (flags.json) say(flags.out, JSON.stringify(facts));
    return;
  }
  const passes: object[] = [];
  let correction: CorrectionReport | undefined;
  for (const pass of passJobs(job, engine)) {
    const report = await runInto(pass, {source, jobs: flags.jobs, quiet: flags.quiet, backend});
    if (report.empty === report.blocks && !job.shard) {
      warn(`the window is empty. The layer lies within ${boxInLayout(flags, source.bounds).join(",")} µm.`);
    }
    tell(summary(pass, report));
    passes.push({...describe(pass), waiting: job.shard && report.waiting});
    correction ??= report.correction;
  }
  const [warning, gain] = correction ? [correctionWarning(correction), correctionText(correction, flags.correct)] : [];
  if (warning) warn(warning);
  if (gain) tell(gain);
  if (flags.json)
    say(flags.out, JSON.stringify({...passes[0], passes: passes.length > 1 ? passes : undefined, correction}));
}

/** Runs a job into its file, or into standard output. */
async function runInto(job: Job, options: RunOptions): Promise<Report> {
  if (job.path !== STANDARD) return runJob(job, options);
  const {throughTemporaryFile} = await import("../../node/standard-output.js");
  return throughTemporaryFile(job.format, (path) => runJob({...job, path}, options));
}

async function openJob(file: string, flags: RenderFlags) {
  const {options, own, module} = await chooseOne(flags);
  const output = outputOf(flags);
  try {
    for (const path of passPaths(output, flags.passes))
      checkPlace({...output, path}, [file, flags.recording ?? file, module?.file ?? file, flags.windows ?? file]);
  } catch (error) {
    throw explained(error, output.path);
  }
  const windows =
    flags.windows && (await import("./clips.js")).listedWindows(file, flags.windows, flags, output.format);
  const input = {...flags, doses: dosesOf(flags), window: windows ? windows[0].window : flags.window};
  const {layout, bytes, pattern, layer, grid, source: opened} = await openInput(file, input);
  const source = flags.jobs > 1 && !windows ? shareSource(opened) : opened;
  const {invert, mirror, magnify} = flags;
  const cell = chooseCell(layout, flags.cell).name;
  const render = {...options, recording: await recordingOf({recording: flags.recording, full: flags.full}, grid)};
  const stages = await stagesOf(flags, output, grid.pixel);
  const {doses} = source.index;
  const tight: Job = {...output, grid, source: {cell, layer, invert, mirror, magnify}, doses, render, module, stages};
  const engine = new Engine(optionsFor(render, own), {...writerOf(tight), passes: flags.passes});
  if (doses && !engine.source.isExact)
    throw new InputError("--dose is rendered by the method exact. Leave out --method.");
  const isChosen = input.window || pattern || render.recording;
  const plain = isChosen ? tight : withRoomForStages(tight, source, engine);
  const backend = flags.backend === "gpu" ? flags.backend : undefined;
  const job = await withCorrection({...plain, backend}, flags, engine, !isChosen);
  const few = levelsWarning(engine.source, flags.levels);
  if (few) warn(few);
  if (!isFolder(output)) return {job, source, engine, windows};
  const {createHash} = await import("node:crypto");
  const digest = (content: Uint8Array | string): string => createHash("sha256").update(content).digest("hex");
  const digests = {
    input: digest(bytes ?? file),
    recording: render.recording && digest(bytesOf(render.recording.values)),
  };
  return {job: {...job, digests, choices: choicesOf(flags)}, source, engine};
}
