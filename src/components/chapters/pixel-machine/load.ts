import * as Plot from "@observablehq/plot";
import {html} from "htl";
import {configurationOf, PIPELINES} from "../../../lib/chapters/pixel-machine/configurations.js";
import type {Timing} from "../../../lib/chapters/pixel-machine/machine.js";
import {ROLES} from "../../../lib/chapters/pixel-machine/pipeline.js";
import {SCENE_NAMES, type SceneName} from "../../../lib/chapters/pixel-machine/scenes.js";
import {chart} from "../../kit/chart.js";
import {COLOR} from "../../kit/colors.js";
import {controls, radios, readout, select} from "../../kit/controls.js";
import {whenNeeded} from "../../kit/figure.js";
import {count, percent} from "../../kit/format.js";
import {progress} from "../../kit/notice.js";
import type {tasks} from "./machine-worker.js";
import {deliveryChoice, duration, nodeChoice, PARTITION_COLOR, simulate, simulator, speedUpReadout} from "./parts.js";

const SIDE = 320;
const STAGES = ["host", ...ROLES];
/** Where each group of cells starts and ends. All are as high as the stages. */
const ACROSS = {pipeline: [0, 2], interleaved: [2.5, 10.5], windows: [11, 14]};

interface Cell {
  readonly group: keyof typeof ACROSS;
  readonly part: string;
  /** The share of the frame's time. */
  readonly busy: number;
  /** Its column and its row from the bottom, and how many its group has of each. */
  readonly place: readonly [column: number, columns: number, row: number, rows: number];
}

function cellsOf([interleaved, windows]: readonly Timing[]): Cell[] {
  const {seconds, host, pipes, nodes} = interleaved;
  const [m, n] = configurationOf(nodes.length).physical;
  const rows = STAGES.length;
  const twins = pipes.flat().length / ROLES.length;
  const stages = pipes.flatMap((pipe, side) =>
    pipe.map((node, k): Cell => {
      const [column, stage] = pipes.length > 1 ? [side, k] : [k % twins, Math.floor(k / twins)];
      return {
        group: "pipeline",
        part: node.role,
        busy: node.seconds / seconds,
        place: [column, twins, rows - 2 - stage, rows],
      };
    }),
  );
  return [
    {group: "pipeline", part: "host", busy: host / seconds, place: [0, 1, rows - 1, rows]},
    ...stages,
    ...nodes.map((busy, k): Cell => {
      const [p, q] = [k % m, Math.floor(k / m)];
      return {group: "interleaved", part: `node (${p}, ${q})`, busy: busy / seconds, place: [p, m, q, n]};
    }),
    ...windows.nodes.map((busy, k): Cell => {
      return {group: "windows", part: `window ${k}`, busy: busy / windows.seconds, place: [0, 1, k, nodes.length]};
    }),
  ];
}

function map(cells: Cell[], width: number): Plot.PlotOptions {
  const x = (within: (cell: Cell) => number) => (cell: Cell) => {
    const [from, to] = ACROSS[cell.group];
    return from + ((to - from) * (cell.place[0] + within(cell))) / cell.place[1];
  };
  const y = (within: number) => (cell: Cell) => (STAGES.length * (cell.place[2] + within)) / cell.place[3];
  const box = {x1: x(() => 0), x2: x(() => 1), y1: y(0), y2: y(1), inset: 0.5};
  const fill = ({group}: Cell): string => (group === "pipeline" ? COLOR.muted : PARTITION_COLOR[group]);
  const roomy = ({group}: Cell): boolean => group === "pipeline" || (group === "interleaved" && width > 520);
  return {
    height: 340,
    marginLeft: 66,
    marginRight: 0,
    marginBottom: 4,
    x: {domain: [0, 14], axis: null},
    y: {domain: [0, STAGES.length], axis: null},
    marks: [
      Plot.rect(cells, {...box, fill, fillOpacity: 0.1, title: ({part, busy}) => `${part}: busy ${percent(busy)}`}),
      Plot.rect(cells, {
        ...box,
        x2: x(({busy}) => busy),
        insetRight: 0,
        fill,
        fillOpacity: 0.55,
        pointerEvents: "none",
      }),
      Plot.text(cells.filter(roomy), {x: x(() => 0.5), y: y(0.5), text: ({busy}) => count(100 * busy), fontSize: 11}),
      Plot.text(STAGES, {x: 0, y: (_, k) => STAGES.length - k - 0.5, textAnchor: "end", dx: -6}),
      Plot.text(Object.entries(ACROSS), {
        x: ([, [from, to]]) => (from + to) / 2,
        y: STAGES.length,
        text: ([name]) => name,
        dy: -12,
        fontWeight: 600,
      }),
    ],
  };
}

export function loadChart(): HTMLElement {
  let cells: Cell[] = [];
  // The filter starts from an interleaved frame, so it has no counterpart in windows.
  const values = SCENE_NAMES.filter((name) => name !== "Edge filter");
  const scene = select<SceneName>({label: "Draw", values, value: "Phong spheres"}, update);
  const nodes = nodeChoice(32, update);
  const pipelines = radios({label: "Pipelines", values: PIPELINES}, update);
  const interleaved = readout("interleaved", "Interleaved, simulated", duration);
  const windows = readout("windows", "In windows, simulated", duration);
  const limit = readout("limit", "Busiest part when interleaved");
  const speedUps = ["interleaved-speed-up", "windows-speed-up"].map(speedUpReadout);
  const numbers = html`<div class="figure-body">${controls(interleaved, speedUps[0], limit)}${controls(windows, speedUps[1])}</div>`;
  const delivery = deliveryChoice(scene, update);
  const status = progress();
  const element = chart({
    id: "load",
    caption: `The percentage of a frame's time in which each part is busy: the host and the pipeline, the array of nodes,
      and the same nodes if each owned a window, one strip of the screen. Try the points, and then a second pipeline.`,
    height: 480,
    rows: () => cells,
    columns: ["group", "part", "busy"].map((key) => ({key, label: key})),
    plot: map,
    controls: controls(scene, nodes, pipelines, delivery),
    below: html`<div>${numbers}${status}</div>`,
  });
  function update(): Promise<void> {
    const run = {
      scene: scene.value,
      nodes: nodes.value,
      pipelines: pipelines.value,
      delivery: delivery.value,
      side: SIDE,
    };
    const results = [numbers, ...element.querySelectorAll(".chart")];
    return simulate(status, results, (job) => simulator.call("load", run, job), show);
  }
  function show(timings: ReturnType<typeof tasks.load>): void {
    cells = cellsOf(timings);
    interleaved.set(timings[0].seconds);
    windows.set(timings[1].seconds);
    for (const [k, {speedUp}] of timings.entries()) speedUps[k].set(speedUp);
    limit.set(timings[0].limit);
    element.redraw();
  }
  const wrapper = html`<div>${element}</div>`;
  whenNeeded(wrapper, update);
  return wrapper;
}
