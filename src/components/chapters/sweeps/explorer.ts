// What the figures of the sweeps page share: the data, and what the reader has chosen.
import {type Budget, type BudgetMeasure, type CostName, cheapest} from "../../../lib/fidelity/budget.js";
import type {Row} from "../../../lib/fidelity/study/results.js";
import type {Study} from "../../../lib/fidelity/study/schema.js";
import {methods} from "../../../lib/raster/methods/index.js";
import {PARAMETERS} from "../../../lib/raster/methods/parameters.js";
import type {OpenMethod} from "../../kit/own-methods/open.js";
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

/** The reader's own methods stand beside every family. */
function inFamily(method: string, family: Family): boolean {
  const ours = methods.find(({name}) => name === method);
  return !ours || family === "any" || (family === "micropixels") === (ours.micropixels !== undefined);
}

export function candidatesOf({dataset, family, supersample: most}: Choices): Row[] {
  return dataset.rows.filter(
    ({method, own, supersample = 1}) => inFamily(method, family) && (own || supersample <= most),
  );
}

export function bestOf(choices: Choices): Row | undefined {
  return cheapest(candidatesOf(choices), budgetOf(choices), choices.cost);
}

/** A study's entry for every value of every parameter of a method of the reader's. */
export function sweepOf({code, facts}: OpenMethod): NonNullable<Study["methods"]>[number] {
  return {method: code.file, ...Object.fromEntries(facts.parameters.map(({name}) => [name, "all"]))};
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
