// The layout of a study that has one: its cell, its layer and how it becomes a mask.

import {html} from "htl";
import {nameIn} from "../../../lib/chapters/study/judging.js";
import {listText} from "../../../lib/chapters/study/text.js";
import {choicesIn} from "../../../lib/fidelity/study/choices.js";
import {andList} from "../../../lib/report/measures.js";
import {layerControls} from "../../kit/choice-controls.js";
import {controls} from "../../kit/controls.js";
import {type OpenLayout, openLayout, type Source} from "../../kit/layout.js";
import {progress} from "../../kit/notice.js";
import type {Desk, State} from "./desk.js";
import {listField} from "./fields.js";

const at = (key: string) => ["sources", 0, key];

export function sourceFields(desk: Desk): HTMLElement {
  const names = html`<strong class="picker-name" data-readout="sources"></strong>`;
  const layers = html`<span class="contents"></span>`;
  const status = progress();
  const single = html`<span class="contents">${[
    listField(desk, {label: "Window (µm)", path: at("window"), usual: "x0, y0, x1, y1", size: 16}),
    listField(desk, {label: "Magnify", path: at("magnify"), usual: "1", size: 3}),
  ]}</span>`;
  const sample = listField(desk, {label: "Stamps to sample", path: ["sample"], usual: "8, or all", size: 6});
  let layout: OpenLayout | undefined;
  let shown: {source?: Source; key: string} | undefined;

  function chooseCell(cell: string): Promise<unknown> {
    return status.run("Reading the cell", async (job) => {
      const suggested = await layout?.suggest({cell}, job);
      desk.edit([at("cell"), cell], [at("layer"), suggested?.layer]);
    });
  }

  function update({study, files}: State): void {
    if (!study) return;
    const {sources} = study;
    const [{file, pattern, cell, layer}] = sources;
    names.textContent = andList(sources.map((one) => one.name ?? one.file ?? `pattern:${one.pattern}`));
    single.hidden = sources.length > 1;
    const source = sources.length > 1 || Array.isArray(layer) ? undefined : file ? files.get(nameIn(file)) : pattern;
    const key = JSON.stringify([cell, layer, choicesIn(sources[0])]);
    if (shown?.source === source && shown?.key === key) return;
    if (shown?.source !== source) layers.replaceChildren();
    shown = {source, key};
    status.clear();
    if (!source) return;
    void status.run("Reading the layers", async (job) => {
      if (layout?.source !== source || JSON.stringify(layout.choices) !== JSON.stringify(choicesIn(sources[0]))) {
        layout?.close();
        layout = await openLayout(source, {...job, ...choicesIn(sources[0])});
      }
      const summary = await layout.summarize(cell, job);
      const focused = layers.querySelector(":focus")?.ariaLabel;
      const choice = {cell: summary.cell?.name, layer: listText(layer ?? summary.cell?.layers[0]?.key)};
      layers.replaceChildren(...layerControls(summary, choice, chooseCell, (text) => desk.edit([at("layer"), text])));
      [...layers.querySelectorAll<HTMLElement>("input, select")].find(({ariaLabel}) => ariaLabel === focused)?.focus();
    });
  }
  desk.watch(update);
  return html`<div class="study-group">${names}${controls(layers, single, sample)}${status}</div>`;
}
