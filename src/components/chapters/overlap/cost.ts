import * as Plot from "@observablehq/plot";
import {html} from "htl";
import {timeWays} from "../../../lib/chapters/overlap/timing.js";
import {chart} from "../../kit/chart.js";
import {COLOR} from "../../kit/colors.js";
import {button, controls, readout, slider} from "../../kit/controls.js";
import {beforePrinting, whenNeeded} from "../../kit/figure.js";
import {count, significant} from "../../kit/format.js";
import {progress} from "../../kit/notice.js";
import {connect} from "../../kit/worker.js";
import type {tasks} from "./cost-worker.js";

const RUNS = 9;

/** `pixel` is in nm. */
export function costChart(pixel: number): HTMLElement {
  const worker = connect<typeof tasks>(import.meta.resolve("./cost-worker.js"));
  const status = progress();
  const shapes = readout("shapes", "Rectangles", count);
  let rows: {way: string; milliseconds: number}[] = [];
  const input = () => ({growth: growth.value / pixel, runs: RUNS});
  function setOutdated(outdated: boolean): void {
    for (const result of [shapes, element.querySelector(".chart")]) result?.classList.toggle("outdated", outdated);
  }
  function show(result: ReturnType<typeof timeWays>): void {
    rows = result.rows;
    shapes.set(result.shapes);
    setOutdated(false);
    element.redraw();
  }
  async function measure(): Promise<void> {
    setOutdated(rows.length > 0);
    const result = await status.run("Timing", (job) => worker.call("time", input(), job));
    if (result) show(result);
  }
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
  beforePrinting(element, () => {
    if (rows.length > 0) return;
    status.clear();
    show(timeWays(input()));
  });
  return element;
}
