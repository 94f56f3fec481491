import {cpus} from "node:os";
import {InputError} from "../../lib/base/errors.js";
import {CASES, PARTS, type Part} from "../../lib/fidelity/timing/cases.js";
import type {TimingRow} from "../../lib/fidelity/timing/rows.js";
import {type TimingStep, timeRenderers} from "../../lib/fidelity/timing/timing.js";
import {progressLine} from "../study/progress.js";
import {timeInChrome} from "./chrome.js";
import {installedChrome} from "./find-chrome.js";
import {benchText} from "./text.js";

export interface BenchFlags {
  readonly only?: Part[];
  readonly gpu: boolean;
  readonly software?: boolean;
  readonly quick?: boolean;
  readonly json?: boolean;
  readonly quiet?: boolean;
}

export async function runBench({only, gpu, software = false, quick, json, quiet}: BenchFlags): Promise<void> {
  const parts = only ?? PARTS;
  const cases = CASES.filter(({part, backend}) => parts.includes(part) && (gpu || backend === "cpu"));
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
  await timeRenderers({cpu}, {parts, quick, onStep});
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
