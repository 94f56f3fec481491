import {html} from "htl";
import {lengthText} from "../../../lib/fidelity/study/cases.js";
import type {Study} from "../../../lib/fidelity/study/schema.js";
import {controls, select} from "../../kit/controls.js";
import {frame} from "../../kit/figure.js";
import type {MethodEditor} from "../../kit/own-methods/method-editor.js";
import {isMethodFile} from "../../kit/own-methods/method-editor.js";
import {layoutPicker} from "../../kit/picker.js";
import {datasetsOf} from "../../kit/results/dataset.js";
import {connect} from "../../kit/worker.js";
import {answer} from "./budget.js";
import type {Explorer} from "./explorer.js";
import type {tasks} from "./study-worker.js";

/** Runs the page's own study again on the reader's layout. A run that fails or is cancelled changes nothing. */
export function rerunFigure(explorer: Explorer, editor: MethodEditor): HTMLElement {
  const {
    length: builtIn,
    0: {study: original},
  } = explorer.now.datasets;
  const values = [1, 2, 4, 8, 16, 32, 64, 128];
  const sample = select({label: "Stamps to sample", values, value: original.sample as number}, () => picker.refresh());
  const again = html`<button type="button" hidden onclick=${() => picker.refresh()}>Sweep again</button>`;

  function takes(file: File): boolean {
    if (!isMethodFile(file)) return false;
    editor.scrollIntoView({block: "start"});
    void editor.take(file);
    return true;
  }

  const picker = layoutPicker({stamps: false, takes}, async (layout, {cell, layer, pixel}, job) => {
    const {source, allowMissingCells} = layout;
    const file = typeof source === "string" ? undefined : source;
    const input = typeof source === "string" ? {pattern: source} : {file: source.name};
    const study: Study = {
      ...original,
      sources: [{...input, cell, layer, pixel: lengthText(pixel), ...(allowMissingCells && {allowMissingCells})}],
      sample: sample.value,
    };
    again.hidden = false;
    // Its helpers end with it, and their tables are freed.
    const worker = connect<typeof tasks>(import.meta.resolve("./study-worker.js"));
    const results = await worker.call("run", {study, file}, job).finally(worker.close);
    const [dataset] = datasetsOf(results, layout);
    explorer.set({datasets: [...explorer.now.datasets.slice(0, builtIn), dataset], dataset});
  });

  const caption = "The same sweep on a layout of yours. Once it is done, every figure of this page shows it.";
  return frame(
    {id: "rerun", caption},
    "figure",
    html`<div>${picker}${controls(sample, again)}${answer(explorer)}</div>`,
  );
}
