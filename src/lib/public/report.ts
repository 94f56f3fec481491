// micropixel/report. Everything here is kept in every later release.
import type {PlotOptions} from "@observablehq/plot";
import {parseHTML} from "linkedom";
import type {Budget, CostName, Limited} from "../fidelity/budget.js";
import {parseResults} from "../fidelity/study/read.js";
import type {Results, Row} from "../fidelity/study/results.js";
import {overall} from "../fidelity/study/verdict.js";
import * as charts from "../report/charts/costs.js";
import * as writing from "../report/study/files.js";
import {sectionsOf} from "../report/study/sections.js";
import {warnOfUnknown} from "./options.js";

/** The text of each file of a study's report, by its path: what `micropixel study` writes, but for the timings. */
export function reportFiles(results: Results): Map<string, string> {
  return writing.reportFiles(results, sectionsOf(results), parseHTML("<html></html>").document);
}

/** Reads the text of a results.json. It runs no code, whatever methods the results are of. */
export function readResults(text: string): Results {
  return parseResults(text, "The text");
}

export interface CostChartOptions {
  /** Default: "maxError". */
  readonly measure?: Limited;
  /** Default: "fragments". */
  readonly cost?: CostName;
  readonly budget?: Budget;
  readonly width?: number;
}

/** Error against cost, as the options of Observable Plot's `plot`. Over several sources, each error is the worst. */
export function costChart(rows: readonly Row[], options: CostChartOptions = {}): PlotOptions {
  warnOfUnknown("costChart", options, ["measure", "cost", "budget", "width"]);
  return charts.costChart(overall(rows), options);
}
