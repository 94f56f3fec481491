import {html} from "htl";
import {isSameCase, PARTS, type Part} from "../../../lib/fidelity/timing/cases.js";
import type {TimingRow} from "../../../lib/fidelity/timing/rows.js";
import {button, controls, select} from "../../kit/controls.js";
import {saveFile} from "../../kit/download.js";
import {notice, progress} from "../../kit/notice.js";
import {connect} from "../../kit/worker.js";
import type {Timings} from "./timings.js";
import type {tasks} from "./worker.js";

const CHOICES: Record<string, readonly Part[]> = {
  Everything: PARTS,
  "The thesis's table": ["thesis"],
  "Compute kernels": ["kernels"],
  "Future work": ["switches"],
  "The GPU back end": ["backend"],
  "The CPU": ["cpu"],
};

/** A new row takes the place of an earlier one for the same case. */
function withRow(rows: readonly TimingRow[], row: TimingRow): TimingRow[] {
  const earlier = rows.findIndex((other) => isSameCase(other, row));
  return earlier < 0 ? [...rows, row] : rows.with(earlier, row);
}

/** The button that measures, and what the run has to say. */
export function runPanel(timings: Timings): HTMLElement {
  const choice = select({label: "Time", values: Object.keys(CHOICES)});
  const status = progress();
  const notices = html`<div class="timing-notices"></div>`;
  const problems = new Set<string>();
  let measured: readonly TimingRow[] = [];

  function show(rows: readonly TimingRow[]): void {
    timings.show(rows);
    const software =
      rows.some((row) => row.software) && "Some of these times are a software renderer's, and say nothing about GPUs.";
    const wrong = rows
      .filter((row) => !row.verified)
      .map((row) => `${row.label} drew wrong pixels, so its time is not to be trusted.`);
    const words = [...problems, ...new Set(wrong), ...(software ? [software] : [])];
    notices.replaceChildren(...words.map((text) => notice(text, "warning")));
    other.hidden = measured.length === 0;
    other.textContent = rows === timings.recorded ? "Show my results" : "Show the recorded run";
  }

  function measure(): void {
    const parts = CHOICES[choice.value];
    const worker = connect<typeof tasks>(import.meta.resolve("./worker.js"));
    const study = status.run("Measuring", async ({signal, onProgress}) => {
      const missing = await worker.call("start", parts, {signal});
      problems.clear();
      for (const problem of missing) problems.add(problem);
      show(timings.rows);
      for (;;) {
        // The charts are drawn before the next case starts, so that they do not compete with it.
        await new Promise((resolve) => setTimeout(resolve, 30));
        const step = await worker.call("next", undefined, {signal});
        if (!step) return;
        if (step.row) measured = withRow(measured, step.row);
        if (step.problem) problems.add(step.problem);
        // What is on show stays until there is a row to take its place, so Cancel loses nothing.
        show(step.row ? measured : timings.rows);
        onProgress(step.share);
      }
    });
    study.finally(worker.close);
  }

  const other = button("", () => show(timings.rows === timings.recorded ? measured : timings.recorded));
  function save(): void {
    const name = timings.rows === timings.recorded ? "timings-recorded.json" : "timings.json";
    saveFile(name, new Blob([JSON.stringify(timings.rows, null, 2)], {type: "application/json"}));
  }
  if (!navigator.gpu) problems.add("This browser offers no WebGPU. All but the compute kernels can be measured.");
  show(timings.recorded);
  return html`<div class="timing-run" id="run">
    ${controls(button("Measure on this device", measure), choice, button("Download JSON", save), other)}${status}${notices}
  </div>`;
}
