// Our counterparts of the paper's Table 1 and Figures 7 and 8.
import * as Plot from "@observablehq/plot";
import {extent, max} from "d3";
import {html} from "htl";
import {PUBLISHED} from "../../../lib/chapters/fpga-shading/published.js";
import type {Results} from "../../../lib/chapters/fpga-shading/sweeps.js";
import {chart} from "../../kit/chart.js";
import {COLOR} from "../../kit/colors.js";
import {controls, radios} from "../../kit/controls.js";
import {count, fixed} from "../../kit/format.js";
import {type TableColumn, table} from "../../kit/table.js";

const [PAPER, WITH_BUS, ALONE] = ["Published", "Simulated, with the fitted bus", "Simulated, no bus"];
const SERIES = [PAPER, WITH_BUS, ALONE];
const AXES = {stages: "Stages", writes: "Words written", words: "Words written and read"};

function timeRows({timings}: Results) {
  const ours = timings.filter(({busSeconds}) => busSeconds !== undefined);
  return [
    ...PUBLISHED.map((row) => ({...row, series: PAPER})),
    ...ours.map((row) => ({...row, series: WITH_BUS, seconds: row.busSeconds})),
    ...ours.map((row) => ({...row, series: ALONE})),
  ].map(({series, name, stages, writes, reads, seconds}) => ({
    series,
    name,
    stages,
    writes,
    words: writes + reads,
    seconds,
  }));
}

function timePlot(rows: ReturnType<typeof timeRows>, by: keyof typeof AXES): Plot.PlotOptions {
  const place = {x: by, y: "seconds"};
  const withBus = rows.filter(({series}) => series === WITH_BUS);
  return {
    height: 300,
    x: {label: AXES[by], domain: [0, 1.08 * (max(rows, (row) => row[by]) ?? 0)]},
    y: {label: "Seconds", domain: [0, 1], grid: true, insetBottom: 8},
    color: {domain: SERIES, range: [COLOR.published, COLOR.sample, COLOR.muted]},
    symbol: {domain: SERIES, range: ["diamond", "circle", "square"], legend: true},
    marks: [
      by === "stages" ? null : Plot.line(withBus, {...place, sort: by, stroke: COLOR.sample}),
      Plot.dot(rows, {
        ...place,
        stroke: "series",
        symbol: "series",
        r: 5,
        strokeWidth: 2,
        channels: {Shader: "name"},
        tip: true,
      }),
    ],
  };
}

export function timeByStages(results: Results): HTMLElement {
  const caption = html`<span>Time for the scene against the pipeline's length, after the paper's Figure 7. The
    <span class="published">published</span> times and <span class="sample">ours</span> rise with it only loosely, as
    longer shaders tend to need more inputs. Ours are as high as they are because our bus is fitted to those times. Without the bus, all take about the same, and next to nothing.</span>`;
  return chart({id: "time-by-stages", caption, rows: timeRows(results), plot: (rows) => timePlot(rows, "stages")});
}

export function timeByWords(results: Results): HTMLElement {
  const by = radios({label: "Against", values: ["words", "writes"] as const, format: (key) => AXES[key]});
  const caption = html`<span>The same times against the words that cross the bus for a point, after the paper's Figure 8,
    which counts those written. Our bus takes ${results.bus} cycles a word. That one number is fitted to the
    <span class="published">published</span> times, so the height of <span class="sample">our line</span> is no finding
    of ours.</span>`;
  const rows = timeRows(results);
  return chart({id: "time-by-words", caption, rows, controls: controls(by), plot: (rows) => timePlot(rows, by.value)});
}

export function timesTable({timings, bus}: Results): HTMLElement {
  const rows = timings.map(({name, stages, latency, writes, reads, rate, busSeconds}) => {
    const paper = PUBLISHED.find((row) => row.name === name);
    return {
      ...{name, stages, latency, writes, reads, rate, busSeconds},
      ...{paperStages: paper?.stages, paperLatency: paper?.latency, paperWrites: paper?.writes},
      ...{paperReads: paper?.reads, paperSeconds: paper?.seconds},
    };
  });
  const pair = (key: string, paperKey: string, label: string, format = count): TableColumn<object>[] => [
    {key, label, format},
    {key: paperKey, label: "paper", format, render: (text) => html`<span class="published">${text}</span>`},
  ];
  return table({
    id: "shaders",
    wide: true,
    caption: html`<span>Our shaders on ${count(timings[0].points)} micropolygons, simulated at 33 MHz, each number beside
      the <span class="published">published</span> one of the paper's Table 1. Latency is in cycles, for the quickest
      point. The rate is the pipeline's alone, and the time is with a bus of ${bus} cycles a word. That
      cost is fitted to the published seconds, so it is no finding that ours come near them.</span>`,
    rows,
    columns: [
      {key: "name", label: "Shader"},
      ...pair("stages", "paperStages", "Stages"),
      ...pair("latency", "paperLatency", "Latency"),
      ...pair("writes", "paperWrites", "Writes"),
      ...pair("reads", "paperReads", "Reads"),
      {key: "rate", label: "Million/s", format: (rate) => fixed(rate / 1e6)},
      ...pair("busSeconds", "paperSeconds", "Seconds, fitted", (seconds) => fixed(seconds, 3)),
    ],
  });
}

/** What the prose quotes. */
export function headlines({timings, wordLengths}: Results) {
  const straight = timings.filter(({busSeconds}) => busSeconds !== undefined);
  const named = (wanted: string) => timings.find(({name}) => name === wanted) as Results["timings"][number];
  const worst = (bits: number): number => max(wordLengths, (row) => (row.bits === bits ? row.maxError : 0)) ?? 0;
  return {
    stages: extent(straight, ({stages}) => stages),
    rate: Math.min(...straight.map(({rate}) => rate)),
    plastic: named("plastic"),
    /** The quickest published time, over that of our pipeline with no bus. */
    slowdown: Math.min(...PUBLISHED.map(({seconds}) => seconds)) / named("plastic").seconds,
    marble: named("marble"),
    rectangle: named("rectangle"),
    /** The shortest word that keeps these shaders within half a grey level. */
    bitsFor: (name?: string) =>
      wordLengths.find((row) => (name ? row.name === name && row.maxError <= 0.5 : worst(row.bits) <= 0.5))?.bits,
  };
}
