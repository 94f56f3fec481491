// Runs a study off the page's thread: it holds the layouts, and hands stamps to workers of its own.
import {readStudyFiles} from "../../../lib/fidelity/study/bytes.js";
import {casesOf} from "../../../lib/fidelity/study/cases.js";
import {checkRow} from "../../../lib/fidelity/study/check.js";
import {openCases} from "../../../lib/fidelity/study/open.js";
import {openDraft} from "../../../lib/fidelity/study/own-methods.js";
import {draftStudy, readDraft} from "../../../lib/fidelity/study/parse.js";
import type {Row} from "../../../lib/fidelity/study/results.js";
import {measureSample} from "../../../lib/fidelity/study/run.js";
import type {Study} from "../../../lib/fidelity/study/schema.js";
import type {SweepOptions, Task} from "../../../lib/fidelity/sweep.js";
import type {MethodCode} from "../../../lib/raster/methods/own.js";
import {bytesOf} from "../file-bytes.js";
import {loadMethods} from "../own-methods/load.js";
import {connect, serve} from "../worker.js";
import type {tasks as meterTasks} from "./meter-worker.js";

/** A study, and everything that it names. */
export interface StudyInput {
  /** What a study file holds, or that file's name and text. */
  readonly study: Study | {readonly name: string; readonly text: string};
  /** By their paths in the study. */
  readonly files?: ReadonlyMap<string, File>;
  readonly code?: readonly MethodCode[];
  /** Draws on the GPU back end. With `software`, a software adapter will do. */
  readonly gpu?: {readonly software: boolean};
}

/** Each builds its own copy of every table, which is some 70 MB. */
const MOST_WORKERS = 6;

async function open({study, files, code = [], gpu}: StudyInput) {
  const draft = "text" in study ? readDraft(study.text, study.name) : draftStudy(study);
  const parsed = await openDraft(draft, async (path) => (await loadMethods(code.filter(({file}) => file === path)))[0]);
  const warnings: string[] = [];
  const read = (path: string) => bytesOf(files?.get(path) as File);
  const inputs = await readStudyFiles(parsed.study, read, (warning) => warnings.push(warning));
  const cases = await openCases(casesOf(parsed), inputs.files);

  const drawing = gpu ? await onGpu(gpu, parsed.own, (warning) => warnings.push(warning)) : inWorkers(code);
  const sweeping = (onShare: (share: number) => void): SweepOptions => ({
    ...drawing,
    onProgress: ({done, total}) => onShare(done / total),
  });
  return {parsed, cases, notes: inputs.notes, warnings, sweeping};
}

function inWorkers(code: readonly MethodCode[]): SweepOptions {
  const jobs = Math.min(MOST_WORKERS, navigator.hardwareConcurrency);
  const idle = Array.from({length: jobs}, () => connect<typeof meterTasks>(import.meta.resolve("./meter-worker.js")));
  async function run(task: Task) {
    // A sweep never has more than `jobs` tasks under way. The worker that came back last still holds its stamp.
    const worker = idle.pop() as (typeof idle)[0];
    return worker.call("measure", {task, code}).finally(() => idle.push(worker));
  }
  return {run, jobs};
}

/** The device ends with this worker. */
async function onGpu(
  {software}: {software: boolean},
  own: SweepOptions["own"],
  onWarning: (warning: string) => void,
): Promise<SweepOptions> {
  const {checkOnGpu, openGpuBackend} = await import("../../../lib/raster/backends/webgpu.js");
  own?.forEach(checkOnGpu);
  const cure = "Use a browser that has WebGPU, or draw on the CPU.";
  return {backend: await openGpuBackend(navigator.gpu, {software, onWarning}, cure)};
}

/** A worker lasts for one study, so its input is the same in every call. */
let opened: Awaited<ReturnType<typeof open>> | undefined;

export const tasks = {
  async measure(input: StudyInput, onProgress: (share: number) => void) {
    opened ??= await open(input);
    const {parsed, cases, notes, warnings, sweeping} = opened;
    const {results} = await measureSample(parsed, cases, {notes, ...sweeping(onProgress)});
    return {results, warnings};
  },
  async check({input, row}: {input: StudyInput; row: Row}, onProgress: (share: number) => void): Promise<Row> {
    opened ??= await open(input);
    return checkRow(opened.parsed, opened.cases, row, opened.sweeping(onProgress));
  },
};

serve(tasks);
