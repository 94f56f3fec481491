import {html} from "htl";
import type {Results} from "../../../lib/fidelity/study/results.js";
import {PATTERN_NAMES} from "../../../lib/layout/patterns/index.js";
import {button} from "../../kit/controls.js";
import {fileButton, onDrop} from "../../kit/drop.js";
import {servedFile, servedName} from "../../kit/layout.js";
import {type Job, progress} from "../../kit/notice.js";
import {recall} from "../../kit/remembered.js";
import {deskOf, type Papers} from "./desk.js";
import {studyForm} from "./form.js";
import {papersOfResults, withFiles, withLayout} from "./opening.js";
import {runner} from "./runner.js";
import {studyView} from "./view.js";

export interface Examples {
  /** Of examples/ring-filter.json, and the layout that it names. */
  readonly results: Results;
  readonly layout: ArrayBuffer;
  /** The texts of studies that need no file, by name. */
  readonly studies: Readonly<Record<string, string>>;
}

/** An edited study outlasts Reload. Of its files only the layout does, and its results do not. */
const KEPT = "micropixel-study";

/** A study to open, edit and run. It starts as what the server was given, or else as an example. */
export function studyPage({results, layout, studies}: Examples): HTMLElement {
  const origin = (name: string): string => `Showing an example, examples/${name}`;
  const example = papersOfResults(results, origin("ring-filter.json"), [new File([layout], "ring-filter.gds")]);
  const desk = deskOf(example);
  const status = progress();
  const earlier: Papers[] = [];
  const back = button("Back to the study before", () => desk.set(earlier.pop() ?? {}));

  function open(label: string, get: (job: Job) => Papers | Promise<Papers>): void {
    void status.run(`Opening ${label}`, async (job) => {
      const papers = await get(job);
      job.signal.throwIfAborted();
      if (desk.now.text !== papers.text) earlier.push(desk.now);
      desk.set({measured: undefined, ...papers});
    });
  }
  const openFiles = (files: File[]): void => open(files[0].name, (job) => withFiles(desk.now, files, job));
  const examples = Object.entries(studies).map(([name, text]) =>
    button(name.replace(".json", ""), () =>
      open(name, () => ({name, text, origin: origin(name), files: desk.now.files})),
    ),
  );
  const patterns = PATTERN_NAMES.map((name) =>
    button(name, () => open(name, (job) => withLayout(desk.now, name, job))),
  );
  const whence = html`<span class="study-origin"></span>`;
  const running = runner(desk);
  const view = html`<div></div>`;
  const element = html`<div class="study">
    <div class="study-group">
      <div class="picker-source">
        <span class="picker-file">${fileButton("Open files…", openFiles, {multiple: true})}
          <span>or drop them on the page: a layout, a study, a method or results.</span></span>
        <span class="picker-patterns" role="group" aria-label="Examples"><span>Examples</span>
          ${button("ring-filter", () => open("ring-filter", () => example))}${examples}</span>
        <span class="picker-patterns" role="group" aria-label="Patterns"><span>Patterns</span>${patterns}</span>
      </div>
      <div class="controls">${whence}${back}</div>${status}${studyForm(desk, running.run)}${running}
    </div>${view}
  </div>`;
  onDrop(element, openFiles);

  const kept = sessionStorage.getItem(KEPT);
  let shown: string | undefined;
  desk.watch(({name, text, origin: words, results: current}) => {
    whence.textContent = words;
    back.hidden = earlier.length === 0;
    if (text === example.text) sessionStorage.removeItem(KEPT);
    else sessionStorage.setItem(KEPT, JSON.stringify({name, text}));
    const key = current && JSON.stringify(current);
    if (key !== shown) view.replaceChildren(current ? studyView(current) : "");
    shown = key;
  });

  const [page] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const served = servedName();
  if (page?.serverTiming?.some(({name}) => name === "study")) {
    open("your study", async ({signal}) =>
      papersOfResults(await (await fetch("/_study", {signal})).json(), "Showing the study named on the command line"),
    );
  } else {
    open("your study", async (job) => {
      const {source} = (await recall()) ?? {};
      const file = source instanceof File ? source : served ? await servedFile(served, job) : undefined;
      if (!kept) return file ? withLayout(desk.now, file, job) : example;
      const files = file ? new Map(example.files).set(file.name, file) : example.files;
      if (file) offerLayout(file);
      return {...JSON.parse(kept), files, origin: "Showing the study as you left it"};
    });
  }
  /** The layout that is open in the other pages, for a study that is about another. */
  function offerLayout(file: File): void {
    if (kept?.includes(JSON.stringify(file.name).slice(1, -1))) return;
    back.after(button(`Study ${file.name}`, () => open(file.name, (job) => withLayout(desk.now, file, job))));
  }
  return element;
}
