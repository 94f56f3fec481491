import * as Plot from "@observablehq/plot";
import {html} from "htl";
import {CLOCK} from "../../../lib/chapters/fpga-shading/assembler/circuit.js";
import {SHADERS} from "../../../lib/chapters/fpga-shading/shaders.js";
import {
  INTEGER_BITS,
  type Results,
  SAMPLE,
  SERIES_SHADER,
  tradeOffs,
} from "../../../lib/chapters/fpga-shading/sweeps.js";
import {decades, logAxis, majorRule} from "../../kit/axes.js";
import {chart} from "../../kit/chart.js";
import {SERIES} from "../../kit/colors.js";
import {controls, radios, select} from "../../kit/controls.js";
import {count, fixed} from "../../kit/format.js";
import {table} from "../../kit/table.js";

const SAMPLED = count(SAMPLE[0] * SAMPLE[1]);

export function stallsChart({stalls}: Results): HTMLElement {
  const place = {
    x: "latency",
    y: ({rate}: {rate: number}) => rate / 1e6,
    stroke: ({fifo}: {fifo: number}) => `FIFO of ${fifo}`,
  };
  const series = [...new Set(stalls.map(place.stroke))];
  return chart({
    id: "stalls",
    caption: `The simulated rate of a shader that only reads a texture, over ${SAMPLED} points. Each answer takes a random
      time up to the latency, and answers come in order. Nothing is lost until the latency passes the FIFO's length.`,
    rows: stalls,
    plot: (data) => ({
      height: 270,
      x: {label: "The texture's longest latency, in beats", domain: [0, 96]},
      y: {label: "Million points a second", domain: [0, 9], grid: true},
      color: {domain: series, range: SERIES.slice(1), legend: true},
      marks: [Plot.line(data, {...place, marker: "dot", strokeWidth: 2, tip: true})],
    }),
  });
}

export function tradeOffTable(): HTMLElement {
  const sources: Record<string, string> = {series: SERIES_SHADER, ...SHADERS};
  const shader = select({label: "Shader", values: Object.keys(sources)});
  const rows = () => tradeOffs(sources[shader.value]).map((row) => ({...row, rate: CLOCK / row.cycles}));
  return table({
    id: "trade-offs",
    caption: html`<span>One shader, assembled in eight ways. Each row but the last differs from the first in one choice.
      <i>series</i> reads one value at sixteen stages. The rate is the most that the beat allows, in millions of points a
      second. Our default has a FIFO for one reader, splits regions and shares operators by 4.</span>`,
    controls: controls(shader),
    rows,
    columns: [
      {key: "choice", label: "Choice"},
      {key: "cycles", label: "Cycles a beat"},
      {key: "rate", label: "Rate", format: (rate) => fixed(rate / 1e6)},
      {key: "stages", label: "Stages"},
      {key: "regions", label: "Regions"},
      {key: "rams", label: "RAMs"},
      {key: "fifoBits", label: "FIFO bits", format: count},
      {key: "multipliers", label: "Multipliers"},
    ],
  });
}

export function wordsChart({wordLengths}: Results): HTMLElement {
  const names = {maxError: "Largest", rmsError: "Root mean square"};
  const measure = radios({label: "Error", values: ["maxError", "rmsError"] as const, format: (key) => names[key]});
  return chart({
    id: "word-length",
    caption: `The circuit's picture against that of a plain interpreter, where white is 64 levels, with each scene diced into ${SAMPLED}
      micropolygons. ${INTEGER_BITS} bits of each word are for the sign and the whole part.`,
    controls: controls(measure),
    rows: wordLengths,
    plot: (data) => ({
      height: 360,
      marginLeft: 78,
      x: {label: "Bits in a word", ticks: [...new Set(data.map(({bits}) => bits))], inset: 8},
      y: {type: "log", domain: [1e-7, 100], clamp: true},
      color: {domain: [...new Set(data.map(({name}) => name))], range: SERIES, legend: true},
      marks: [
        logAxis(decades(-7, 2), `${names[measure.value]} error, in grey levels`),
        measure.value === "maxError" ? majorRule() : null,
        Plot.line(data, {x: "bits", y: measure.value, stroke: "name", marker: "dot", tip: true}),
      ],
    }),
  });
}
