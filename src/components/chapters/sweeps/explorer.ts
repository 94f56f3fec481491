// What the figures of the sweeps page share: the data, and what the reader has chosen.
import {type Budget, type BudgetMeasure, type CostName, cheapest} from "../../../lib/fidelity/budget.js";
import type {Row} from "../../../lib/fidelity/study/results.js";
import type {Study} from "../../../lib/fidelity/study/schema.js";
import {methods} from "../../../lib/raster/methods/index.js";
import {PARAMETERS} from "../../../lib/raster/methods/parameters.js";
import {type Dataset, sweepOf} from "../../kit/results/dataset.js";
import {lacksSupersampling} from "../../kit/results/opening.js";

/** All of the page's rows are for one writer, so their data rates are equal. */
export const SWEPT_COSTS = ["tableBytes", "fragments", "operations"] as const;

export const FAMILIES = ["any", "area", "micropixels"] as const;
type Family = (typeof FAMILIES)[number];

export interface Choices {
  readonly datasets: readonly Dataset[];
  readonly dataset: Dataset;
  readonly family: Family;
  /** The most supersampling that the answer may use. */
  readonly supersample: number;
  readonly measure: BudgetMeasure;
  /** Each measure keeps its own limit. Only the chosen measure's counts. */
  readonly limits: Readonly<Record<BudgetMeasure, number>>;
  readonly cost: CostName;
  /** For a row of a sample: the same on every stamp, once it has been checked. */
  readonly checked: ReadonlyMap<Row, Row>;
}

export interface Explorer {
  readonly now: Choices;
  set(change: Partial<Choices>): void;
  onChange(listener: () => void): void;
}

export function explorerOf(datasets: readonly Dataset[]): Explorer {
  const listeners: (() => void)[] = [];
  const limits = {maxError: 0.5, meanError: 0.05, majorShare: 0, minorShare: 0.001};
  let now: Choices = {
    datasets,
    dataset: datasets[0],
    family: "any",
    supersample: 1,
    measure: "maxError",
    limits,
    cost: "tableBytes",
    checked: new Map(),
  };
  return {
    get now() {
      return now;
    },
    set(change) {
      now = {...now, ...change};
      for (const listener of listeners) listener();
    },
    onChange: (listener) => void listeners.push(listener),
  };
}

/** Whether it comes with the page. What the reader picks, even a pattern, names its layer. */
export function isBuiltIn({study}: Dataset): boolean {
  return study.sources[0].layer === undefined;
}

export function isOpening({datasets}: Choices): boolean {
  return lacksSupersampling(datasets[0].rows);
}

/** Puts the whole sweep in place of the part that the page opened on. */
export function completed(explorer: Explorer, datasets: readonly Dataset[]): Explorer {
  if (isOpening(explorer.now)) explorer.set({datasets, dataset: datasets[0]});
  return explorer;
}

export function budgetOf({measure, limits}: Choices): Budget {
  return {[measure]: limits[measure]};
}

/** The reader's own methods stand beside every family. */
function inFamily(method: string, family: Family): boolean {
  const ours = methods.find(({name}) => name === method);
  return !ours || family === "any" || (family === "micropixels") === (ours.micropixels !== undefined);
}

/** The chosen layout's rows, each on as many stamps as it has been measured on. */
export function rowsOf({dataset, checked}: Choices): Row[] {
  return dataset.rows.map((row) => checked.get(row) ?? row);
}

/** Whether the reader's filters let a row be chosen. */
export function isAllowed({method, own, supersample = 1}: Row, {family, supersample: most}: Choices): boolean {
  return inFamily(method, family) && (own !== undefined || supersample <= most);
}

export function candidatesOf(choices: Choices): Row[] {
  return rowsOf(choices).filter((row) => isAllowed(row, choices) && !row.undrawable);
}

export function bestOf(choices: Choices): Row | undefined {
  return cheapest(candidatesOf(choices), budgetOf(choices), choices.cost);
}

/** The study whose report gives the answer that the page now shows. */
export function studyOf(choices: Choices): Study {
  const {study, own = []} = choices.dataset;
  const supersample = PARAMETERS.supersample.values.filter((value) => Number(value) <= choices.supersample);
  const ours = (study.methods ?? [])
    .filter((entry) => inFamily(typeof entry === "string" ? entry : (entry.method as string), choices.family))
    .map((entry) => (typeof entry === "object" && "supersample" in entry ? {...entry, supersample} : entry));
  return {...study, methods: [...ours, ...own.map(sweepOf)], budget: budgetOf(choices), cost: choices.cost};
}
