import * as Plot from "@observablehq/plot";
import {type StageErrors, type StageName, TRIALS} from "../../../lib/chapters/image-processing/stage-errors.js";
import {decades, logAxis, majorRule} from "../../kit/axes.js";
import {chart} from "../../kit/chart.js";
import {SERIES} from "../../kit/colors.js";
import {controls, radios} from "../../kit/controls.js";

/** Smaller errors are drawn as this. */
const FLOOR = 0.001;

const WORDS = {
  bias: {x: "Bias (pixels)", against: "the resized shape"},
  distortion: {x: "Scale plus rotation, at the stamp's corners (pixels)", against: "the moved shape"},
};

/** The largest error of a kind of shape, at one amount or at any. */
export function largestError(rows: StageErrors, stage: StageName, kind: string, amount?: number): number {
  const own = rows.filter((row) => row.stage === stage && row.kind === kind && row.amount === (amount ?? row.amount));
  return Math.max(...own.map(({maxError}) => maxError));
}

export function errorChart(all: StageErrors, stage: StageName): HTMLElement {
  const measure = radios({
    label: "Error",
    values: ["maxError", "meanError"] as const,
    format: (key) => (key === "maxError" ? "Largest" : "Mean along the edge"),
  });
  return chart({
    id: `${stage}-errors`,
    caption: `The error of the processed pixels against ${WORDS[stage].against}, for each kind of shape at ${TRIALS} random places and angles. Errors below ${FLOOR} are drawn on that line.`,
    rows: all.filter((row) => row.stage === stage),
    controls: controls(measure),
    plot: (rows) => ({
      height: 300,
      x: {label: WORDS[stage].x, domain: [0, 2], ticks: 4},
      y: {type: "log", domain: [FLOOR, 100], clamp: true},
      color: {domain: [...new Set(rows.map(({kind}) => kind))], range: SERIES, legend: true},
      marks: [
        logAxis(decades(-3, 2), "Grey levels"),
        majorRule("right", 10),
        Plot.line(rows, {
          x: "amount",
          y: (row) => Math.max(FLOOR, row[measure.value]),
          stroke: "kind",
          strokeWidth: 2,
          marker: "circle",
          tip: true,
        }),
      ],
    }),
  });
}
