import {html} from "htl";
import {parseResults} from "../../../lib/fidelity/study/read.js";
import type {Results} from "../../../lib/fidelity/study/results.js";
import {controls} from "../../kit/controls.js";
import {fileButton, onDrop} from "../../kit/drop.js";
import {progress} from "../../kit/notice.js";
import {studyView} from "./view.js";

/** Shows the results that the reader drops or that the server was given, and until then an example. */
export function studyPage(example: Results): HTMLElement {
  const status = progress();
  const origin = html`<span class="study-origin"></span>`;
  const view = html`<div></div>`;
  function show(results: Results, text: string): void {
    view.replaceChildren(studyView(results));
    origin.textContent = text;
  }
  function openFiles(files: File[]): void {
    // All the files of an output folder may have been dropped together.
    const file = files.find(({name}) => name === "results.json") ?? files[0];
    status.run(`Opening ${file.name}`, async () =>
      show(parseResults(await file.text(), file.name), `Showing ${file.name}`),
    );
  }
  const open = fileButton("Open results.json…", openFiles, {accept: ".json"});
  const element = html`<div class="study">${controls(open, origin)}${status}${view}</div>`;
  onDrop(element, openFiles);
  const [page] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (page?.serverTiming?.some(({name}) => name === "study")) {
    status.run("Opening your study", async ({signal}) =>
      show(await (await fetch("/_study", {signal})).json(), "Showing the study named on the command line"),
    );
  } else show(example, "Showing an example, examples/ring-filter.json");
  return element;
}
