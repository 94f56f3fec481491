import {basename, join} from "node:path";
import {parseHTML} from "linkedom";
import {InputError} from "../../lib/base/errors.js";
import {shellPath} from "../../lib/base/shell.js";
import type {Results} from "../../lib/fidelity/study/results.js";
import {verdictOf, winningRows} from "../../lib/fidelity/study/verdict.js";
import type {MarkerSet} from "../../lib/report/markers.js";
import {markerSets} from "../../lib/report/markers.js";
import {changesSection} from "../../lib/report/study/changes.js";
import {reportFiles} from "../../lib/report/study/files.js";
import type {Section} from "../../lib/report/study/model.js";
import {sectionsOf} from "../../lib/report/study/sections.js";
import {timingTable} from "../../lib/report/study/tidy.js";
import {toCsv} from "../../lib/report/table.js";
import {executeStudy} from "../../node/study/execute.js";
import {pathFrom, readResults, readStudy} from "../../node/study/files.js";
import {checkFolder, checkOwnFiles, writeFolder} from "../../node/study/output.js";
import {withBackend} from "../backend.js";
import type {BackendFlags} from "../backend-flags.js";
import type {PlaceFlags} from "../places.js";
import {spotsWanted} from "../places.js";
import {checkSideFiles, writeMarkers} from "../side-files.js";
import {progressLine} from "./progress.js";
import {tableText} from "./text.js";

export interface StudyFlags extends PlaceFlags, BackendFlags {
  readonly verify: boolean;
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
/** As a shell reports Ctrl+C. */
const INTERRUPTED = 130;

export async function runStudyCommand(file: string, flags: StudyFlags): Promise<void> {
  const {out, check, against, cache = join(out, ".cache"), jobs, quiet} = flags;
  const input = await readStudy(file, flags.timeLimit);
  const {budget, notes} = input.study;
  if (check && !budget) {
    throw new InputError(`--check needs a budget, and ${file} has none. Add one, such as "budget": {"maxError": 0.5}.`);
  }
  checkFolder(out, [file, ...(notes ? [pathFrom(input.folder, notes)] : [])]);
  checkOwnFiles(out);
  checkFolder(cache);
  checkSideFiles([flags.markers], [file]);
  const earlier = against === undefined ? undefined : readResults(against);

  const {onProgress, begin, finish} = progressLine(quiet);
  // The first Ctrl+C during a check only ends the checking, so the sample's report is not lost.
  const enough = new AbortController();
  const cancel = (): void => enough.abort();
  function onCheck(label: string, source: string): AbortSignal {
    begin(`Checking ${label} on every stamp of ${source}`);
    process.off("SIGINT", cancel).once("SIGINT", cancel);
    return enough.signal;
  }
  const study = flags.verify ? input.study : {...input.study, verify: false};
  const options = {cache, jobs, onProgress, onCheck, spots: spotsWanted(flags)};
  const {results, timings} = await withBackend(flags, input.own, async (backend) => {
    const ran = await executeStudy({...input, study}, {...options, backend}).finally(() =>
      process.off("SIGINT", cancel),
    );
    finish();
    return ran;
  });

  const changes = earlier && changesSection(earlier, results);
  // No path of this machine goes into the report, so that it comes out the same wherever it is made.
  const command = `micropixel study ${shellPath(basename(file))} --out results${flags.worst ? ` --worst ${flags.worst}` : ""}${results.backend ? " --backend gpu" : ""}`;
  const sections = sectionsOf(results, {command, changes});
  const files = reportFiles(results, sections, parseHTML("<html></html>").document);
  writeFolder(out, files.set("timings.csv", toCsv(timingTable(timings))));

  if (flags.markers) await writeMarkers(flags.markers, markersOf(results));

  const places = flags.worst
    ? sections.flatMap(({blocks = []}) => blocks).filter(({id}) => id.startsWith("places-"))
    : [];
  const answer = {...sections[0], blocks: [...(sections[0].blocks ?? []), ...places]};
  console.log([answer, changes].flatMap((section) => (section ? sectionText(section) : [])).join("\n\n"));
  console.log(`\nThe report is ${join(out, "report.html")}`);
  if (enough.signal.aborted) {
    console.error("The check of every stamp was cancelled. Run the study again to go on with it.");
    process.exitCode = INTERRUPTED;
  } else if (check && !verdictOf(results)?.met) {
    console.error("error: The budget is broken: no configuration meets it.");
    process.exitCode = BUDGET_BROKEN;
  }
}

/** Of the answer or, where there is none, of every configuration. */
function markersOf(results: Results): MarkerSet[] {
  const winners = winningRows(results);
  return results.sources.flatMap(({name, cell, pixel, magnify = 1}) =>
    (winners.length > 0 ? winners : results.rows)
      .filter(({source}) => source === name)
      .flatMap((row) => markerSets(row, cell, (row.writer?.pixel ?? pixel) / magnify)),
  );
}

const MOST_ROWS = 20;

function sectionText({lead, paragraphs = [], blocks = []}: Section): string {
  const tables = blocks
    .filter((block) => "table" in block)
    .flatMap(({caption, table: {columns, rows}}) => [
      `\n${caption}\n${tableText({columns, rows: rows.slice(0, MOST_ROWS)})}`,
      ...(rows.length > MOST_ROWS ? [`The report has all ${rows.length} rows.`] : []),
    ]);
  return [lead, ...paragraphs, ...tables].join("\n");
}
