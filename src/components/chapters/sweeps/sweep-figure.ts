import type {PlotOptions} from "@observablehq/plot";
import {html} from "htl";
import {BUDGET_MEASURES} from "../../../lib/fidelity/budget.js";
import type {Row} from "../../../lib/fidelity/study/results.js";
import type {CostOptions} from "../../../lib/report/charts/costs.js";
import {costColumn, LABEL, measureColumn, SOURCE} from "../../../lib/report/study/columns.js";
import type {Column} from "../../../lib/report/table.js";
import {chart} from "../../kit/chart.js";
import {controls} from "../../kit/controls.js";
import {sampleText} from "../../kit/results/dataset.js";
import {type WorstPixelView, worstPixelView} from "../../kit/results/worst-pixel.js";
import {following, measureControl, sourceControl} from "./choices.js";
import {budgetOf, type Choices, type Explorer, SWEPT_COSTS} from "./explorer.js";

export interface SweepFigure<R extends Row> {
  readonly id: string;
  readonly caption: string;
  readonly controls?: readonly Node[];
  /** Between the chart and the worst pixel. */
  readonly below?: Node;
  readonly view?: WorstPixelView;
  readonly columns?: readonly Column[];
  /** What to say where there are no rows. */
  ifEmpty?(): string;
  rows(choices: Choices): readonly R[];
  plot(rows: R[], options: CostOptions): PlotOptions;
}

export function measureColumns({dataset}: Choices): Column[] {
  return BUDGET_MEASURES.map((key) => measureColumn(key, dataset.source.sampled));
}

const columnsOf = (choices: Choices): Column[] => [
  SOURCE,
  LABEL,
  ...["table", "supersample", "equalize"].map((key) => ({key, label: key})),
  ...measureColumns(choices),
  ...SWEPT_COSTS.map(costColumn),
];

/** A chart of the chosen layout that follows the reader's choices, and shows the worst pixel of a clicked point. */
export function sweepFigure<R extends Row>(explorer: Explorer, options: SweepFigure<R>): HTMLElement {
  const {id, view = worstPixelView(), columns = () => columnsOf(explorer.now)} = options;
  const element = chart<R>({
    id,
    caption: html`<span>${options.caption} ${sampleNote(explorer)}</span>`,
    height: 460,
    columns,
    ifEmpty: options.ifEmpty,
    controls: controls(sourceControl(explorer), measureControl(explorer), ...(options.controls ?? [])),
    rows: () => options.rows(explorer.now),
    plot(rows, width) {
      const {measure, cost} = explorer.now;
      return options.plot(rows, {measure, cost, budget: budgetOf(explorer.now), width, tip: true});
    },
    below: html`<div class="worst-pixel">${options.below}${view}</div>`,
    onPick: (row) => view.show(explorer.now.dataset, row),
  });
  explorer.onChange(() => {
    view.keepOnly(explorer.now.dataset);
    element.redraw();
  });
  return element;
}

export function sampleNote(explorer: Explorer): HTMLElement {
  return following(explorer, ({dataset}) => `Measured on ${sampleText(dataset)}.`);
}
