import * as Plot from "@observablehq/plot";
import type {BitsRow} from "../../../lib/chapters/lenticular/sweeps.js";
import {decades, logAxis} from "../../kit/axes.js";
import {chart} from "../../kit/chart.js";
import {SERIES} from "../../kit/colors.js";
import {controls, radios} from "../../kit/controls.js";
import {percent} from "../../kit/format.js";

const MEASURES = {bytes: "panel bytes", shifts: "shifts", viewNumbers: "view numbers"} as const;

/** The fewest bits such that, with that many or more, at most this share of the panel's bytes differs. */
export function bitsNeeded(rows: readonly BitsRow[], lens: string, share: number): number | undefined {
  const own = rows.filter((row) => row.lens === lens);
  return own[own.findLastIndex(({bytes}) => bytes > share) + 1]?.bits;
}

export function bitsChart(rows: readonly BitsRow[]): HTMLElement {
  const keys = Object.keys(MEASURES) as (keyof typeof MEASURES)[];
  const measure = radios({label: "Count", values: keys, format: (key) => MEASURES[key]});
  return chart({
    id: "bits",
    caption: "The share that differs between fixed point and float64, in one frame. Shifts do not depend on the lens.",
    controls: controls(measure),
    rows,
    plot: (data) => ({
      height: 320,
      x: {label: "Fraction bits", inset: 10, ticks: 10},
      y: {type: "symlog", constant: 1e-5, domain: [0, 1]},
      color: {range: SERIES.slice(0, 2), legend: true},
      marks: [
        logAxis([0, ...decades(-4, 0)], `Differing ${MEASURES[measure.value]}`, (share) => percent(share)),
        Plot.line(data, {x: "bits", y: measure.value, stroke: "lens", marker: "circle", tip: true}),
      ],
    }),
  });
}
