// The numbers that the prose quotes. They are of our patterns, whatever the reader has chosen.

import type {CostName} from "../../../lib/fidelity/budget.js";
import {type BudgetMeasure, cheapest} from "../../../lib/fidelity/budget.js";
import {fitPowerLaw} from "../../../lib/fidelity/statistics.js";
import type {Results} from "../../../lib/fidelity/study/results.js";
import {overall} from "../../../lib/fidelity/study/verdict.js";
import {valueIn} from "../../../lib/raster/methods/parameters.js";
import {type Swept, seriesOf} from "../../../lib/report/charts/sweeps.js";
import {brief, bytes} from "../../../lib/report/measures.js";
import {fixed} from "../../kit/format.js";
import {rowNamed} from "../../kit/results/dataset.js";

export function findings({rows}: Results) {
  const stress = rows.filter(({source}) => source === "stress");
  const costOf = (label: string, cost: CostName): number => Number(rowNamed(rows, "stress", label)[cost]);
  return {
    configurations: new Set(rows.map(({label}) => label)).size,
    error: (label: string, measure: BudgetMeasure = "maxError", source = "stress") =>
      brief(rowNamed(rows, source, label)[measure]),
    memory: (label: string) => bytes(costOf(label, "tableBytes")),
    /** How many times as many fragments the first has as the second. */
    fragments: (first: string, second: string) => fixed(costOf(first, "fragments") / costOf(second, "fragments"), 1),
    /** The slope of a series on `stress`, fitted up to some value of the parameter. */
    slope(name: string, x: Swept, measure: BudgetMeasure, upTo = Infinity) {
      const {points = []} = seriesOf(stress, x).find((series) => series.name === name) ?? {};
      const fit = fitPowerLaw(
        points.filter((row) => Number(valueIn(row, x)) <= upTo).map((row) => [Number(valueIn(row, x)), row[measure]]),
      );
      if (!fit) throw new Error(`The data has no series "${name}".`);
      return fixed(fit.slope, 1);
    },
    /** What keeps every pixel of every pattern within a limit, in the fewest fragments. */
    best: (maxError: number, method?: string) =>
      cheapest(overall(rows.filter((row) => !method || row.method === method)), {maxError})?.label ?? "nothing",
  };
}
