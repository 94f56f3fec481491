import {cpus} from "node:os";
import {InputError} from "../../lib/base/errors.js";
import {PARAMETER_NAMES} from "../../lib/fidelity/configuration.js";
import {expand} from "../../lib/fidelity/ranges.js";
import type {Case} from "../../lib/fidelity/timing/cases.js";
import {besideGpu, CASES, casesFor, PARTS, type Part} from "../../lib/fidelity/timing/cases.js";
import type {TimingRow} from "../../lib/fidelity/timing/rows.js";
import type {TimingOptions} from "../../lib/fidelity/timing/timing.js";
import {type TimingStep, timeRenderers} from "../../lib/fidelity/timing/timing.js";
import {requestDevice} from "../../lib/raster/backends/webgpu/device.js";
import {checkOnGpu} from "../../lib/raster/backends/webgpu.js";
import {methods, RECORDED} from "../../lib/raster/methods/index.js";
import {NO_ADAPTER, nodeGpu} from "../../node/gpu.js";
import type {SourceFlags} from "../flags.js";
import {openInput} from "../input.js";
import type {MethodFlags} from "../method-flags.js";
import {chooseMethod} from "../method-flags.js";
import {progressLine} from "../study/progress.js";
import {timeInChrome} from "./chrome.js";
import {installedChrome} from "./find-chrome.js";
import {benchText} from "./text.js";

export interface BenchFlags extends MethodFlags, SourceFlags {
  readonly only?: Part[];
  readonly gpu: boolean;
  readonly software?: boolean;
  readonly quick?: boolean;
  readonly json?: boolean;
  readonly quiet?: boolean;
}

/** The whole study, or else the method and the layout that are named. */
async function chooseCases(
  name: string | undefined,
  flags: BenchFlags,
): Promise<Pick<TimingOptions, "own" | "layer"> & {all: readonly Case[]}> {
  const need = (what: string, names: readonly (keyof BenchFlags)[]): void => {
    const given = names.find((key) => flags[key] !== undefined);
    if (given) throw new InputError(`--${given} needs ${what}.`);
  };
  if (flags.method === undefined) need("--method", [...PARAMETER_NAMES, "param", "merge"]);
  if (name === undefined) need("a layout", ["layer", "pixel", "window", "cell", "invert", "mirror", "magnify"]);
  if (flags.method === undefined && name === undefined) return {all: CASES};
  if (flags.method === RECORDED)
    throw new InputError("A recording was rendered elsewhere, so there is nothing to time.");
  if (flags.only?.some((part) => part !== "cpu" && part !== "backend"))
    throw new InputError("A layout or a --method is timed on the CPU. Leave out --only, or give --only backend.");
  const chosen = flags.method === undefined ? undefined : await chooseMethod(flags);
  const configurations = expand(chosen ? [chosen.ranges] : methods.map((method) => ({method: method.name})));
  const onCpu = casesFor(configurations, name === undefined ? undefined : [name]);
  const onGpu = flags.only?.includes("backend");
  if (onGpu) chosen?.own?.forEach(checkOnGpu);
  const all = onGpu ? [...onCpu, ...besideGpu(onCpu)] : onCpu;
  if (name === undefined) return {all, own: chosen?.own};
  const {source, grid} = await openInput(name, flags);
  return {all, own: chosen?.own, layer: {view: source, grid}};
}

/** The device for the back end's rows. If there is none, the reason is added to the problems. */
async function deviceHere(problems: Set<string>): Promise<GPUDevice | undefined> {
  try {
    const device = await requestDevice(await nodeGpu());
    if (!device) problems.add(`WebGPU finds no GPU here. ${NO_ADAPTER}`);
    return device;
  } catch (error) {
    problems.add((error as Error).message);
    return undefined;
  }
}

export async function runBench(name: string | undefined, flags: BenchFlags): Promise<void> {
  const {only: parts = PARTS, gpu, software = false, quick, json, quiet} = flags;
  const {all, own, layer} = await chooseCases(name, flags);
  const cases = all.filter(
    ({part, backend}) => parts.includes(part) && (gpu || (backend === "cpu" && part !== "backend")),
  );
  const rows: TimingRow[] = [];
  const problems = new Set<string>();
  const wantsGpu = cases.some(({backend}) => backend !== "cpu");
  const isHere = ({part, backend}: Case): boolean => backend === "cpu" || part === "backend";
  const wantsChrome = !cases.every(isHere);
  const chrome = wantsChrome ? installedChrome() : undefined;
  if (wantsChrome && !chrome) problems.add("No Chrome or Chromium was found. Install one, or set CHROME_PATH.");
  const progress = progressLine(quiet);
  const onStep = ({row, problem}: TimingStep): void => {
    if (problem) problems.add(problem);
    if (row) progress.onProgress({done: rows.push(row), cached: 0, total: cases.length});
  };
  const cpu = `${cpus()[0]?.model.trim() ?? "an unnamed processor"}, Node ${process.version}`;
  const device = cases.some(({part}) => part === "backend") ? await deviceHere(problems) : undefined;
  await timeRenderers({cpu, device}, {cases: cases.filter(isHere), own, layer, quick, software, onStep}).finally(() =>
    device?.destroy(),
  );
  if (chrome) await timeInChrome(chrome, {parts: parts.filter((part) => part !== "backend"), quick, software}, onStep);
  progress.onProgress({done: rows.length, cached: 0, total: Math.max(rows.length, 1)});
  if (rows.length > 0) progress.finish();
  for (const problem of problems) console.error(`warning: ${problem}`);
  if (wantsGpu && rows.length < cases.length) {
    const slow = [...problems].some((problem) => problem.includes("in software")) ? " --software times those too." : "";
    console.error(
      `${cases.length - rows.length} GPU rows were left out.${slow} The Performance page of \`micropixel notebook\` measures them in your own browser.`,
    );
  }
  if (rows.length === 0)
    throw new InputError("Nothing was timed, as these parts need a GPU. Add --only cpu for the CPU's.");
  console.log(json ? JSON.stringify(rows, null, 2) : benchText(rows));
}
