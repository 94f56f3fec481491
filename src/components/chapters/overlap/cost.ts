import * as Plot from "@observablehq/plot";
import {html} from "htl";
import {chart} from "../../kit/chart.js";
import {COLOR} from "../../kit/colors.js";
import {button, controls, readout, slider} from "../../kit/controls.js";
import {whenNeeded} from "../../kit/figure.js";
import {count, significant} from "../../kit/format.js";
import {coalesce, progress} from "../../kit/notice.js";
import {connect} from "../../kit/worker.js";
import type {tasks} from "./cost-worker.js";

const RUNS = 9;

/** `pixel` is in nm. */
export function costChart(pixel: number): HTMLElement {
  const worker = connect<typeof tasks>(import.meta.resolve("./cost-worker.js"));
  const status = progress();
  const shapes = readout("shapes", "Rectangles", count);
  let rows: {way: string; milliseconds: number}[] = [];
  const measure = coalesce(async () => {
    const input = {growth: growth.value / pixel, runs: RUNS};
    const result = await status.run("Timing", (job) => worker.call("time", input, job));
    if (!result) return;
    rows = result.rows;
    shapes.set(result.shapes);
    element.redraw();
  });
  const growth = slider({label: "Grown by", values: [0, 5, 10, 20, 50], value: 5, format: (v) => `${v} nm`}, measure);
  const element = chart({
    id: "cost",
    caption: `One whole stamp of the same pattern, timed just now on one core of your own machine. Each bar is the median of ${RUNS} runs.`,
    height: 280,
    rows: () => rows,
    below: html`<div>${controls(shapes, growth, button("Time again", measure))}${status}</div>`,
    plot: (data) => ({
      height: 170,
      marginTop: 8,
      marginLeft: 134,
      marginRight: 56,
      x: {label: "Milliseconds", grid: true, ticks: 4},
      y: {label: null, domain: data.map(({way}) => way), tickSize: 0},
      marks: [
        data.length === 0 ? Plot.text(["Not timed yet."], {frameAnchor: "middle"}) : null,
        Plot.barX(data, {x: "milliseconds", y: "way", fill: (_, i) => (i === 0 ? COLOR.muted : COLOR.exact)}),
        Plot.text(data, {
          x: "milliseconds",
          y: "way",
          text: ({milliseconds}) => `${significant(milliseconds, 2)} ms`,
          textAnchor: "start",
          dx: 5,
        }),
      ],
    }),
  });
  whenNeeded(element, measure);
  return element;
}
