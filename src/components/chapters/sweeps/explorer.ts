// What the figures of the sweeps page share: the data, and what the reader has chosen.
import {type Budget, type BudgetMeasure, type CostName, cheapest} from "../../../lib/fidelity/budget.js";
import type {Row} from "../../../lib/fidelity/study/results.js";
import type {Study} from "../../../lib/fidelity/study/schema.js";
import {methodNamed} from "../../../lib/raster/methods/index.js";
import {PARAMETERS} from "../../../lib/raster/methods/parameters.js";
import type {Dataset} from "../../kit/results/dataset.js";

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

export function budgetOf({measure, limits}: Choices): Budget {
  return {[measure]: limits[measure]};
}

function inFamily(method: string, family: Family): boolean {
  return family === "any" || (family === "micropixels") === (methodNamed(method).micropixels !== undefined);
}

export function candidatesOf({dataset, family, supersample: most}: Choices): Row[] {
  return dataset.rows.filter(({method, supersample = 1}) => inFamily(method, family) && supersample <= most);
}

export function bestOf(choices: Choices): Row | undefined {
  return cheapest(candidatesOf(choices), budgetOf(choices), choices.cost);
}

/** The study whose report gives the answer that the page now shows. */
export function studyOf(choices: Choices): Study {
  const {study} = choices.dataset;
  const supersample = PARAMETERS.supersample.values.filter((value) => Number(value) <= choices.supersample);
  const methods = study.methods
    ?.filter((entry) => inFamily(typeof entry === "string" ? entry : (entry.method as string), choices.family))
    .map((entry) => (typeof entry === "object" && "supersample" in entry ? {...entry, supersample} : entry));
  return {...study, methods, budget: budgetOf(choices), cost: choices.cost};
}
