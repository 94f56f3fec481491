// Runs the study on the desk, checks its answer, and offers what came of it.
import {html} from "htl";
import {shellPath} from "../../../lib/base/shell.js";
import {measureAlike} from "../../../lib/chapters/study/judging.js";
import {limitsPrint} from "../../../lib/fidelity/budget.js";
import {nextToCheck} from "../../../lib/fidelity/study/check.js";
import type {Results, Row} from "../../../lib/fidelity/study/results.js";
import {reportFiles} from "../../../lib/report/study/files.js";
import {sectionsOf} from "../../../lib/report/study/sections.js";
import {button, controls} from "../../kit/controls.js";
import {saveFile} from "../../kit/download.js";
import {errorNotice, type Job, notice, progress} from "../../kit/notice.js";
import {backendControl} from "../../kit/study/backend-control.js";
import {checkRows, measureStudy, type StudyInput} from "../../kit/study/run.js";
import {type Desk, inputOf, missingText, type State} from "./desk.js";

const save = (name: string, text: string, type = "application/json"): void => saveFile(name, new Blob([text], {type}));

export function runner(desk: Desk): HTMLElement & {run(): Promise<void>} {
  const status = progress();
  /** The state that the work under way was begun for. */
  let busyWith: State | undefined;
  const unchecked = (): Row | undefined => desk.now.results && nextToCheck(desk.now.results);

  const backend = backendControl();

  async function withChoices(state: State): Promise<StudyInput> {
    return {...(await inputOf(state)), gpu: backend.gpu()};
  }

  async function work(label: string, task: (state: State, job: Required<Job>) => Promise<void>): Promise<void> {
    const state = desk.now;
    busyWith = state;
    update(state);
    await status.run(label, (job) => task(state, job));
    if (busyWith === state) busyWith = undefined;
    update(desk.now);
  }

  async function checkAnswer(state: State, job: Job): Promise<void> {
    function onChecked(row: Row): void {
      const {measured} = desk.now;
      desk.set({measured: measured && {...measured, checked: [...measured.checked, row]}});
    }
    await checkRows(await withChoices(state), unchecked, onChecked, job);
  }

  const check = (): Promise<void> => work("Checking every stamp", checkAnswer);
  const run = (): Promise<void> =>
    work("Measuring", async (state, job) => {
      const found = await measureStudy(await withChoices(state), job);
      desk.set({measured: {...found, text: state.text, files: state.files, checked: []}});
      await checkAnswer(state, job);
    });

  function saveReport(results: Results): void {
    const command = `micropixel study ${shellPath(desk.now.name)} --out results${results.backend ? " --backend gpu" : ""}`;
    save(
      "report.html",
      `${reportFiles(results, sectionsOf(results, {command}), document).get("report.html")}`,
      "text/html",
    );
  }
  const buttons = {
    run: button("Run", run),
    check: button("Check every stamp", check),
    study: button("Download the study", () => save(desk.now.name, desk.now.text)),
    results: button("Download the results", () => save("results.json", `${JSON.stringify(desk.now.results)}\n`)),
    report: button("Download the report", () => desk.now.results && saveReport(desk.now.results)),
  };
  buttons.run.className = "study-run";
  const remarks = html`<div class="study-group"></div>`;

  function remarksOn({problem, missing, results, measured}: State): Node[] {
    if (problem) return [errorNotice(problem)];
    if (results) {
      const warnings = (measured?.warnings ?? []).slice(0, 5).map((warning) => notice(warning, "warning"));
      return results.backend ? [notice(`Drawn by ${results.backend}.`), ...warnings] : warnings;
    }
    if (busyWith) return [];
    if (missing.length > 0) return [notice(missingText(missing))];
    if (!measured) return [notice("This study has not been run.")];
    const back = button("Go back to them", () => desk.set({text: measured.text, files: measured.files}));
    return [notice(html`<span>The study has changed, so its last results are put away. ${back}</span>`)];
  }

  function update(state: State): void {
    buttons.check.hidden = busyWith !== undefined || !unchecked();
    buttons.run.disabled = !state.study;
    buttons.results.disabled = buttons.report.disabled = !state.results;
    remarks.replaceChildren(...remarksOn(state));
  }

  desk.watch((state) => {
    const {study, files} = state;
    // A new limit needs no new run, so the work goes on under it.
    const goesOn =
      study &&
      busyWith?.study &&
      measureAlike(study, busyWith.study) &&
      limitsPrint(study.budget) === limitsPrint(busyWith.study.budget) &&
      files === busyWith.files;
    if (!goesOn) {
      busyWith = undefined;
      status.clear();
    }
    update(state);
  });
  return Object.assign(
    html`<div class="study-group">${controls(...Object.values(buttons), backend)}${status}${remarks}</div>`,
    {
      run,
    },
  );
}
