// The rows of the thesis's tables, on a layout of the reader's.
import {html} from "htl";
import {BUDGET_MEASURES} from "../../../lib/fidelity/budget.js";
import type {Results, Row} from "../../../lib/fidelity/study/results.js";
import type {Study} from "../../../lib/fidelity/study/schema.js";
import {andList} from "../../../lib/report/measures.js";
import {LABEL, measureColumn} from "../../../lib/report/study/columns.js";
import {button, controls, select} from "../../kit/controls.js";
import {layoutPicker} from "../../kit/picker.js";
import {type Dataset, datasetsOf, sampleText} from "../../kit/results/dataset.js";
import {worstPixelView} from "../../kit/results/worst-pixel.js";
import {backendControl} from "../../kit/study/backend-control.js";
import {filesOf, layerSource, measureStudy} from "../../kit/study/run.js";
import {table} from "../../kit/table.js";

export function yourLayoutTable({study: thesis}: Results): HTMLElement {
  const methods = [...thesis.sources, thesis].flatMap((holder) => holder.methods ?? []);
  const values: Study["sample"][] = [1, 4, 16, 64, "all"];
  const sample = select({label: "Stamps to sample", values, value: thesis.sample}, () => picker.refresh());
  const backend = backendControl(() => picker.refresh());
  const again = button("Measure again", () => picker.refresh());
  const note = html`<span data-readout="measured-on"></span>`;
  const view = worstPixelView();
  let dataset: Dataset | undefined;

  const picker = layoutPicker(
    {stamps: false, onOutdated: (outdated) => outdated && dataset && show(undefined)},
    async (layout, choice, job) => {
      const {version, stamp} = thesis;
      const study = {version, stamp, methods, sources: [layerSource(layout, choice)], sample: sample.value};
      show(undefined);
      job.onStep(`Measuring ${study.sources[0].name}`);
      const gpu = backend.gpu();
      const {results} = await measureStudy({study, files: filesOf(layout), gpu}, job);
      show(datasetsOf(results, layout, gpu)[0]);
    },
  );
  const element = table<Row>({
    id: "own-layout",
    wide: true,
    caption: html`<span>The thesis's rows on a layout of yours, in grey levels. ${note}</span>`,
    controls: html`<div>${picker}${controls(sample, backend, again)}</div>`,
    rows: () => dataset?.rows ?? [],
    columns: () => [
      {...LABEL, render: (text, row) => button(text, () => dataset && view.show(dataset, row))},
      ...BUDGET_MEASURES.map((key) => measureColumn(key, dataset?.source.sampled)),
    ],
  });
  element.querySelector(".figure-body")?.append(view);

  function show(measured?: Dataset): void {
    dataset = measured;
    const skipped = dataset?.source.skipped ?? [];
    const leftOut = skipped.length > 0 ? ` It has sloped edges, which leaves out ${andList(skipped)}.` : "";
    note.textContent = dataset
      ? `Measured on ${sampleText(dataset)}.${leftOut} Choose a name for its worst pixel.`
      : "Nothing has been measured yet.";
    again.hidden = dataset !== undefined || !picker.layout;
    for (const part of element.querySelectorAll<HTMLElement>(".table-scroll, .downloads")) part.hidden = !dataset;
    view.keepOnly(dataset);
    element.redraw();
  }
  show(undefined);
  return element;
}
