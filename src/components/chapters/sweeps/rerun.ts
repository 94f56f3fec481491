import {html} from "htl";
import type {SourceResult} from "../../../lib/fidelity/study/results.js";
import type {Study} from "../../../lib/fidelity/study/schema.js";
import {button, controls, select} from "../../kit/controls.js";
import {frame} from "../../kit/figure.js";
import {isMethodFile, type MethodEditor} from "../../kit/own-methods/method-editor.js";
import {layoutPicker} from "../../kit/picker.js";
import {datasetsOf} from "../../kit/results/dataset.js";
import {backendControl} from "../../kit/study/backend-control.js";
import {filesOf, layerSource, measureStudy} from "../../kit/study/run.js";
import {answer} from "./budget.js";
import {type Explorer, isBuiltIn} from "./explorer.js";

/** Runs the page's own study again on the reader's layout. A run that fails or is cancelled changes nothing. */
export function rerunFigure(explorer: Explorer, editor: MethodEditor): HTMLElement {
  const [{study: original}] = explorer.now.datasets;
  const values = [1, 2, 4, 8, 16, 32, 64, 128];
  const sample = select({label: "Stamps to sample", values, value: original.sample as number}, () => picker.refresh());
  const backend = backendControl(() => picker.refresh());
  const again = html`<button type="button" hidden onclick=${() => picker.refresh()}>Sweep again</button>`;

  function takes(file: File): boolean {
    if (!isMethodFile(file)) return false;
    editor.scrollIntoView({block: "start"});
    void editor.take(file);
    return true;
  }

  /** What the picker's present choice gave, once it has. */
  let swept: SourceResult | undefined;
  const found = answer(explorer);
  const picker = layoutPicker({stamps: false, takes, results: [found]}, async (layout, choice, job) => {
    const study: Study = {...original, sources: [layerSource(layout, choice)], sample: sample.value};
    again.hidden = false;
    swept = undefined;
    showAnswer();
    job.onStep(`Sweeping ${study.sources[0].name}`);
    const gpu = backend.gpu();
    const {results} = await measureStudy({study, files: filesOf(layout), gpu}, job);
    const [dataset] = datasetsOf(results, layout, gpu);
    swept = dataset.source;
    explorer.set({datasets: [...explorer.now.datasets.filter(isBuiltIn), dataset], dataset});
  });

  const elsewhere = html`<p class="answer-elsewhere" data-readout="no-answer"></p>`;
  /** The answer stands here only if the controls above it produced it. */
  function showAnswer(): void {
    const {dataset, datasets} = explorer.now;
    const mine = datasets.find(({source}) => source === swept);
    found.hidden = mine !== dataset;
    elsewhere.hidden = mine === dataset || !picker.layout;
    elsewhere.replaceChildren(
      mine ? "" : "This choice has no answer yet. ",
      `The page's figures show ${dataset.source.name}. `,
      mine ? button("Show this one", () => explorer.set({dataset: mine})) : "",
    );
  }
  explorer.onChange(showAnswer);
  showAnswer();

  const caption = "The same sweep on a layout of yours. Once it is done, every figure of this page shows it.";
  return frame(
    {id: "rerun", caption},
    "figure",
    html`<div>${picker}${controls(sample, backend, again)}${found}${elsewhere}</div>`,
  );
}
