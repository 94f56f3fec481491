import {basename, join} from "node:path";
import {parseHTML} from "linkedom";
import {InputError} from "../../lib/base/errors.js";
import {shellPath} from "../../lib/base/shell.js";
import {verdictOf} from "../../lib/fidelity/study/verdict.js";
import {changesSection} from "../../lib/report/study/changes.js";
import {reportFiles} from "../../lib/report/study/files.js";
import type {Section} from "../../lib/report/study/model.js";
import {sectionsOf} from "../../lib/report/study/sections.js";
import {timingTable} from "../../lib/report/study/tidy.js";
import {toCsv} from "../../lib/report/table.js";
import {executeStudy} from "../../node/study/execute.js";
import {pathFrom, readResults, readStudy} from "../../node/study/files.js";
import {checkFolder, writeFolder} from "../../node/study/output.js";
import {progressLine} from "./progress.js";
import {tableText} from "./text.js";

export interface StudyFlags {
  readonly out: string;
  readonly check?: boolean;
  readonly against?: string;
  readonly cache?: string;
  readonly jobs?: number;
  readonly timeLimit?: number;
  readonly quiet?: boolean;
}

/** So that a CI can tell a broken budget from a refusal, which exits with 1. */
const BUDGET_BROKEN = 2;

export async function runStudyCommand(file: string, flags: StudyFlags): Promise<void> {
  const {out, check, against, cache = join(out, ".cache"), jobs, quiet} = flags;
  const input = await readStudy(file, flags.timeLimit);
  const {budget, notes} = input.study;
  if (check && !budget) {
    throw new InputError(`--check needs a budget, and ${file} has none. Add one, such as "budget": {"maxError": 0.5}.`);
  }
  checkFolder(out, [file, ...(notes ? [pathFrom(input.folder, notes)] : [])]);
  checkFolder(cache);
  const earlier = against === undefined ? undefined : readResults(against);

  const {onProgress, finish} = progressLine(quiet);
  const {results, timings} = await executeStudy(input, {cache, jobs, onProgress});
  finish();

  const changes = earlier && changesSection(earlier, results);
  // No path of this machine goes into the report, so that it comes out the same wherever it is made.
  const command = `micropixel study ${shellPath(basename(file))} --out results`;
  const sections = sectionsOf(results, {command, changes});
  const files = reportFiles(results, sections, parseHTML("<html></html>").document);
  writeFolder(out, files.set("timings.csv", toCsv(timingTable(timings))));

  console.log([sections[0], changes].flatMap((section) => (section ? sectionText(section) : [])).join("\n\n"));
  console.log(`\nThe report is ${join(out, "report.html")}`);
  if (check && !verdictOf(results)?.met) {
    console.error("error: The budget is broken: no configuration meets it.");
    process.exitCode = BUDGET_BROKEN;
  }
}

const MOST_ROWS = 20;

function sectionText({lead, paragraphs = [], blocks = []}: Section): string {
  const tables = blocks
    .filter((block) => "table" in block)
    .flatMap(({table: {columns, rows}}) => [
      `\n${tableText({columns, rows: rows.slice(0, MOST_ROWS)})}`,
      ...(rows.length > MOST_ROWS ? [`The report has all ${rows.length} rows.`] : []),
    ]);
  return [lead, ...paragraphs, ...tables].join("\n");
}
