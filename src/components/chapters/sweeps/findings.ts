// The numbers that the prose quotes. They are of our patterns, whatever the reader has chosen.
import {type BudgetMeasure, cheapest} from "../../../lib/fidelity/budget.js";
import {fitPowerLaw} from "../../../lib/fidelity/statistics.js";
import type {Results, Row} from "../../../lib/fidelity/study/results.js";
import {overall} from "../../../lib/fidelity/study/verdict.js";
import {type Swept, seriesOf} from "../../../lib/report/charts/sweeps.js";
import {brief, bytes} from "../../../lib/report/measures.js";
import {fixed} from "../../kit/format.js";

export function rowNamed(rows: readonly Row[], source: string, label: string): Row {
  const row = rows.find((each) => each.source === source && each.label === label);
  if (!row) throw new Error(`The data has no row "${label}" for ${source}.`);
  return row;
}

export function findings({rows}: Results) {
  const stress = rows.filter(({source}) => source === "stress");
  return {
    configurations: new Set(rows.map(({label}) => label)).size,
    error: (label: string, measure: BudgetMeasure = "maxError", source = "stress") =>
      brief(rowNamed(rows, source, label)[measure]),
    memory: (label: string) => bytes(rowNamed(rows, "stress", label).tableBytes),
    /** How many times as many fragments the first has as the second. */
    fragments: (first: string, second: string) =>
      fixed(rowNamed(rows, "stress", first).fragments / rowNamed(rows, "stress", second).fragments, 1),
    /** The slope of a series on `stress`, fitted up to some value of the parameter. */
    slope(name: string, x: Swept, measure: BudgetMeasure, upTo = Infinity) {
      const {points = []} = seriesOf(stress, x).find((series) => series.name === name) ?? {};
      const fit = fitPowerLaw(
        points.filter((row) => Number(row[x]) <= upTo).map((row) => [Number(row[x]), row[measure]]),
      );
      if (!fit) throw new Error(`The data has no series "${name}".`);
      return fixed(fit.slope, 1);
    },
    /** What keeps every pixel of every pattern within a limit, in the fewest fragments. */
    best: (maxError: number, method?: string) =>
      cheapest(overall(rows.filter((row) => !method || row.method === method)), {maxError})?.label ?? "nothing",
  };
}
