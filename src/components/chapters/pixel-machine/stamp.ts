// Interleaved pixels against windows, on a stamp that the reader chooses.
import * as Plot from "@observablehq/plot";
import {html} from "htl";
import {LEVELS} from "../../../lib/base/grey-map.js";
import {PARTITIONS, type Partition} from "../../../lib/chapters/pixel-machine/configurations.js";
import {blockAxis} from "../../../lib/chapters/pixel-machine/node.js";
import {primitiveCount} from "../../../lib/geometry/primitives.js";
import {chartDownloads, plot} from "../../kit/chart.js";
import {resolveColor} from "../../kit/colors.js";
import {controls, readout} from "../../kit/controls.js";
import {frame, panel, row} from "../../kit/figure.js";
import {count, fixed} from "../../kit/format.js";
import {layoutPicker} from "../../kit/picker.js";
import {stampView} from "../../kit/stamp-view.js";
import {duration, nodeChoice, PARTITION_COLOR, simulator} from "./parts.js";

interface Load {
  readonly partition: Partition;
  readonly node: number;
  readonly milliseconds: number;
}

const HEIGHT = 400;

function loadPlot(loads: Load[]): Plot.PlotOptions {
  const bars = {x1: 0, x2: "milliseconds", y1: "node", y2: ({node}: Load) => node + 1, fx: "partition"};
  return {
    height: HEIGHT,
    marginLeft: 32,
    marginTop: 20,
    x: {label: "Simulated ms", grid: true, ticks: 3, nice: true},
    y: {label: null, tickFormat: "d"},
    fx: {label: null, domain: PARTITIONS, padding: 0.15},
    marks: [Plot.rect(loads, {...bars, fill: ({partition}: Load) => PARTITION_COLOR[partition], insetTop: 1})],
  };
}

export function stampFigure(): HTMLElement {
  const id = "your-stamp";
  const caption = `The same merged shapes, drawn twice by the same program. The lines on the stamp are the borders of the
    windows, and node 0 has the lowest. A stamp is done when its busiest node is, if the pipeline keeps up.`;
  let loads: Load[] = [];
  let borders: {width: number; rows: number[]} = {width: 0, rows: []};
  const view = stampView({
    label: "The stamp, as it leaves the funnel",
    height: `${HEIGHT}px`,
    overlay(context, at) {
      context.fillStyle = resolveColor(PARTITION_COLOR.windows);
      for (const y of borders.rows)
        context.fillRect(at.x(0) - 8, Math.round(at.y(y)), borders.width * at.scale + 16, 1);
    },
  });
  const bars = html`<div class="chart" role="img" aria-label="How long each node is busy, in each partition"></div>`;
  const shapes = readout("primitives", "Primitives", count);
  const differing = readout("differing", "Pixels that differ between the two", count);
  const error = readout("error", "Furthest from exact", (levels) => `${fixed(levels, 3)} level`);
  const busiest = PARTITIONS.map((name) => readout(name, `Busiest node, ${name}`, duration));
  const whole = PARTITIONS.map((name) => readout(`${name}-whole`, `With the pipeline, ${name}`, duration));
  const nodes = nodeChoice(32, () => picker.refresh());
  const results = html`<div class="figure-body">
    ${row(panel("The stamp", view), panel("How long each node is busy", bars))}
    ${controls(...busiest, ...whole)}${controls(shapes, differing, error)}
  </div>`;
  const picker = layoutPicker(
    {pattern: "stress", choice: {column: 0, row: 0}, results: [results]},
    async (layout, choice, job) => {
      const {primitives, exact} = await layout.stamp(choice, {}, job);
      const result = await simulator.call("stamp", {primitives, nodes: nodes.value}, job);
      const {map, shares} = result;
      loads = shares.flatMap(({partition, nodes: busy}) =>
        busy.map((seconds, node) => ({partition, node, milliseconds: 1000 * seconds})),
      );
      borders = {
        width: map.width,
        rows: shares[0].nodes.map((_, k, all) => blockAxis(all.length, k, map.height).offset).slice(1),
      };
      view.show(map);
      bars.replaceChildren(plot(loadPlot(loads), 340));
      for (const [k, share] of shares.entries()) {
        busiest[k].set(share.busiest);
        whole[k].set(share.seconds);
      }
      shapes.set(primitiveCount(primitives));
      differing.set(result.differing, "exact");
      error.set(
        map.values.reduce((most, level, k) => Math.max(most, Math.abs(level - LEVELS * exact.values[k])), 0),
        "exact",
      );
    },
  );
  const body = html`<div>${picker}${controls(nodes)}${results}</div>`;
  return frame({id, caption}, "figure", body, chartDownloads({id, caption, rows: () => loads, plot: loadPlot}));
}
