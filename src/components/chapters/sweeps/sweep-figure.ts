import type {PlotOptions} from "@observablehq/plot";
import {html} from "htl";
import {BUDGET_MEASURES, COSTS} from "../../../lib/fidelity/budget.js";
import type {Row} from "../../../lib/fidelity/study/results.js";
import type {CostOptions} from "../../../lib/report/charts/costs.js";
import {costColumn, LABEL, measureColumn, SOURCE} from "../../../lib/report/study/columns.js";
import type {Column} from "../../../lib/report/table.js";
import {chart} from "../../kit/chart.js";
import {controls} from "../../kit/controls.js";
import {sampleText} from "../../kit/results/dataset.js";
import {type WorstPixelView, worstPixelView} from "../../kit/results/worst-pixel.js";
import {following, measureControl, sourceControl} from "./choices.js";
import {budgetOf, type Choices, type Explorer} from "./explorer.js";

export interface SweepFigure<R extends Row> {
  readonly id: string;
  readonly caption: string;
  readonly controls?: readonly Node[];
  /** Between the chart and the worst pixel. */
  readonly below?: Node;
  readonly view?: WorstPixelView;
  readonly columns?: readonly Column[];
  rows(choices: Choices): readonly R[];
  plot(rows: R[], options: CostOptions): PlotOptions;
}

const COLUMNS: readonly Column[] = [
  SOURCE,
  LABEL,
  ...["table", "supersample", "equalize"].map((key) => ({key, label: key})),
  ...BUDGET_MEASURES.map((key) => measureColumn(key)),
  ...COSTS.map(costColumn),
];

/** A chart of the chosen layout that follows the reader's choices, and shows the worst pixel of a clicked point. */
export function sweepFigure<R extends Row>(explorer: Explorer, options: SweepFigure<R>): HTMLElement {
  const {id, view = worstPixelView(), columns = COLUMNS} = options;
  const element = chart<R>({
    id,
    caption: html`<span>${options.caption} ${sampleNote(explorer)}</span>`,
    height: 460,
    columns,
    controls: controls(sourceControl(explorer), measureControl(explorer), ...(options.controls ?? [])),
    rows: () => options.rows(explorer.now),
    plot(rows, width) {
      const {measure, cost} = explorer.now;
      return options.plot(rows, {measure, cost, budget: budgetOf(explorer.now), width, tip: true});
    },
    below: html`<div class="worst-pixel">${options.below}${view}</div>`,
    onPick: (row) => view.show(explorer.now.dataset, row),
  });
  explorer.onChange(element.redraw);
  return element;
}

export function sampleNote(explorer: Explorer): HTMLElement {
  return following(explorer, ({dataset}) => `Measured on ${sampleText(dataset)}.`);
}
