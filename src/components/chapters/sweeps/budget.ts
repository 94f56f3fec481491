// The question that the page answers: which configuration is the cheapest that meets a budget?
import {html} from "htl";
import {byCost, paretoFront} from "../../../lib/fidelity/budget.js";
import {flagsOf} from "../../../lib/fidelity/configuration.js";
import type {Row} from "../../../lib/fidelity/study/results.js";
import {costChart} from "../../../lib/report/charts/costs.js";
import {budgetText, costText, measureLabel, measureText} from "../../../lib/report/measures.js";
import {refuted} from "../../../lib/report/study/caveats.js";
import {costColumn, judged, LABEL, MEETS, stampsColumn} from "../../../lib/report/study/columns.js";
import {button, controls} from "../../kit/controls.js";
import {saveFile} from "../../kit/download.js";
import {whenNeeded} from "../../kit/figure.js";
import {worstPixelView} from "../../kit/results/worst-pixel.js";
import {table} from "../../kit/table.js";
import {checker} from "./check.js";
import {costControl, familyControl, following, limitControl, sourceControl, supersampleControl} from "./choices.js";
import {
  bestOf,
  budgetOf,
  type Choices,
  candidatesOf,
  type Explorer,
  isAllowed,
  rowsOf,
  SWEPT_COSTS,
  studyOf,
} from "./explorer.js";
import {measureColumns, sampleNote, sweepFigure} from "./sweep-figure.js";

function nearestOf(choices: Choices): Row {
  const {measure} = choices;
  return candidatesOf(choices).reduce((a, b) => (b[measure] < a[measure] ? b : a));
}

function sentence(choices: Choices): Node {
  const {measure, dataset, cost} = choices;
  const overturned = refuted(rowsOf(choices), budgetOf(choices));
  const best = bestOf(choices);
  const row = best ?? nearestOf(choices);
  const budget = `${budgetText(budgetOf(choices))} on ${dataset.source.name}`;
  const found = `${measureLabel(measure, row.sampled).toLowerCase()} ${measureText(measure, row[measure])}`;
  if (!best)
    return html`<span><b data-readout="best">Nothing</b> keeps ${budget}. Nearest is ${row.label}, with ${found}. ${overturned}</span>`;
  const scope = row.sampled ? "On a sample" : "On every stamp";
  return html`<span>${scope}, <b data-readout="best">${row.label}</b> is the cheapest with ${budget}: ${found}, with
    ${costText(row, cost)}. ${overturned} <code>${flagsOf(row)}</code></span>`;
}

const checks = new WeakMap<Explorer, () => HTMLElement>();

/** The answer in words, its check, and a button that saves the question as a study. */
export function answer(explorer: Explorer): HTMLElement {
  const checkView = checks.get(explorer) ?? checker(explorer);
  checks.set(explorer, checkView);
  const save = (): void => {
    const text = `${JSON.stringify(studyOf(explorer.now), null, 2)}\n`;
    saveFile("sweep.json", new Blob([text], {type: "application/json"}));
  };
  return html`<div class="answer"><div>${following(explorer, sentence)}</div>${button("Save as a study", save)}${checkView()}</div>`;
}

export function budgetFigure(explorer: Explorer): HTMLElement {
  const view = worstPixelView();
  const below = answer(explorer);
  const showBest = (): void => view.show(explorer.now.dataset, bestOf(explorer.now) ?? nearestOf(explorer.now));
  const element = sweepFigure(explorer, {
    id: "budget",
    caption:
      "Error against cost. The steps are the Pareto front: nothing is both cheaper and better. The ring marks the cheapest configuration within the budget, and another cost breaks a tie. Click any point for its worst pixel.",
    controls: [limitControl, costControl, familyControl, supersampleControl].map((control) => control(explorer)),
    rows: candidatesOf,
    plot: costChart,
    below,
    view,
  });
  whenNeeded(below, () => {
    showBest();
    explorer.onChange(showBest);
  });
  return element;
}

export function configurationTable(explorer: Explorer): HTMLElement {
  const view = worstPixelView();
  const element = table<Row & {pareto: boolean; meetsBudget?: boolean | string}>({
    id: "configurations",
    wide: true,
    caption: html`<span>Every configuration, cheapest first. Errors are in grey levels, and ± is half of the 95% interval
      of a sample. A maximum is the sample's, unless its row was checked on all stamps. The front, the bold row and
      the filters are those of the first figure. Choose a name for its worst pixel. ${sampleNote(explorer)}</span>`,
    controls: controls(sourceControl(explorer)),
    rows() {
      const {cost, measure} = explorer.now;
      const rows = rowsOf(explorer.now).sort(byCost(cost));
      const front = paretoFront(candidatesOf(explorer.now), cost, measure);
      return judged(rows, budgetOf(explorer.now)).map((row, i) => ({
        ...row,
        meetsBudget: isAllowed(row, explorer.now) ? row.meetsBudget : "filtered out",
        pareto: front.includes(rows[i]),
      }));
    },
    columns: () => [
      {...LABEL, render: (text, row) => button(text, () => view.show(explorer.now.dataset, row))},
      ...measureColumns(explorer.now),
      ...stampsColumn(rowsOf(explorer.now)),
      ...SWEPT_COSTS.map(costColumn),
      MEETS,
      {key: "pareto", label: "On the front"},
    ],
    rowClass: ({label}) => (label === bestOf(explorer.now)?.label ? "chosen" : undefined),
  });
  element.querySelector(".figure-body")?.append(view);
  explorer.onChange(() => {
    view.keepOnly(explorer.now.dataset);
    element.redraw();
  });
  return element;
}
