import {cpus} from "node:os";
import {InputError} from "../../lib/base/errors.js";
import {expand, PARAMETER_NAMES} from "../../lib/fidelity/configuration.js";
import type {Case} from "../../lib/fidelity/timing/cases.js";
import {CASES, casesFor, PARTS, type Part} from "../../lib/fidelity/timing/cases.js";
import type {TimingRow} from "../../lib/fidelity/timing/rows.js";
import {type TimingStep, timeRenderers} from "../../lib/fidelity/timing/timing.js";
import {RECORDED} from "../../lib/raster/methods/index.js";
import type {Method} from "../../lib/raster/methods/method.js";
import type {MethodFlags} from "../method-flags.js";
import {chooseMethod} from "../method-flags.js";
import {progressLine} from "../study/progress.js";
import {timeInChrome} from "./chrome.js";
import {installedChrome} from "./find-chrome.js";
import {benchText} from "./text.js";

export interface BenchFlags extends MethodFlags {
  readonly only?: Part[];
  readonly gpu: boolean;
  readonly software?: boolean;
  readonly quick?: boolean;
  readonly json?: boolean;
  readonly quiet?: boolean;
}

/** The whole study, or the method that the flags name. */
async function chooseCases(flags: BenchFlags): Promise<{all: readonly Case[]; own?: readonly Method[]}> {
  if (flags.method === undefined) {
    const given = [...PARAMETER_NAMES, "param" as const, "merge" as const].find((name) => flags[name] !== undefined);
    if (given) throw new InputError(`--${given} needs --method.`);
    return {all: CASES};
  }
  if (flags.method === RECORDED)
    throw new InputError("A recording was rendered elsewhere, so there is nothing to time.");
  if (flags.only?.some((part) => part !== "cpu"))
    throw new InputError("--method is timed on the CPU. Leave out --only.");
  const {ranges, own} = await chooseMethod(flags);
  return {all: casesFor(expand([ranges])), own};
}

export async function runBench(flags: BenchFlags): Promise<void> {
  const {only: parts = PARTS, gpu, software = false, quick, json, quiet} = flags;
  const {all, own} = await chooseCases(flags);
  const cases = all.filter(({part, backend}) => parts.includes(part) && (gpu || backend === "cpu"));
  const rows: TimingRow[] = [];
  const problems = new Set<string>();
  const wantsGpu = cases.some(({backend}) => backend !== "cpu");
  const chrome = wantsGpu ? installedChrome() : undefined;
  if (wantsGpu && !chrome) problems.add("No Chrome or Chromium was found. Install one, or set CHROME_PATH.");
  const progress = progressLine(quiet);
  const onStep = ({row, problem}: TimingStep): void => {
    if (problem) problems.add(problem);
    if (row) progress.onProgress({done: rows.push(row), cached: 0, total: cases.length});
  };
  const cpu = `${cpus()[0]?.model.trim() ?? "an unnamed processor"}, Node ${process.version}`;
  await timeRenderers({cpu}, {cases, own, quick, onStep});
  if (chrome) await timeInChrome(chrome, {parts, quick, software}, onStep);
  progress.onProgress({done: rows.length, cached: 0, total: Math.max(rows.length, 1)});
  if (rows.length > 0) progress.finish();
  for (const problem of problems) console.error(`warning: ${problem}`);
  if (rows.length < cases.length) {
    const slow = [...problems].some((problem) => problem.includes("in software")) ? " --software times those too." : "";
    console.error(
      `${cases.length - rows.length} GPU rows were left out.${slow} The Performance page of \`micropixel notebook\` measures them in your own browser.`,
    );
  }
  if (rows.length === 0)
    throw new InputError("Nothing was timed, as these parts need a GPU. Add --only cpu for the CPU's.");
  console.log(json ? JSON.stringify(rows, null, 2) : benchText(rows));
}
