// What the chapters' charts have in common.
import * as Plot from "@observablehq/plot";
import {MAJOR_ERROR} from "../../lib/fidelity/compare.js";
import {COLOR} from "./colors.js";
import {significant} from "./format.js";

/** A y axis and its grid, with a label at every tick. Plot's own would leave some out on a log scale. */
export function logAxis(ticks: number[], label: string, text: (tick: number) => string = significant): Plot.Markish {
  return [Plot.gridY(ticks), Plot.axisY(ticks, {label, text: (tick: number) => text(tick), tickSize: 0})];
}

/** The powers of ten from 10^from to 10^to. */
export function decades(from: number, to: number): number[] {
  return Array.from({length: to - from + 1}, (_, i) => Number(`1e${from + i}`));
}

/** The line above which an error is major. Its label is `dy` CSS pixels below it. */
export function majorRule(side: "left" | "right" = "right", dy = -8): Plot.Markish {
  return [
    Plot.ruleY([MAJOR_ERROR], {stroke: COLOR.major, strokeDasharray: "4 3"}),
    Plot.text([MAJOR_ERROR], {y: Plot.identity, text: () => "major", fill: COLOR.major, frameAnchor: side, dy}),
  ];
}
