import * as Plot from "@observablehq/plot";
import {range, sum} from "d3";
import {html} from "htl";
import {UNITS} from "../../../lib/chapters/surface-splatting/arithmetic.js";
import {
  ASSUMED,
  CYCLES,
  countOperations,
  outputWords,
  PUBLISHED,
  throughput,
} from "../../../lib/chapters/surface-splatting/budget.js";
import {chart} from "../../kit/chart.js";
import {COLOR} from "../../kit/colors.js";
import {controls, slider} from "../../kit/controls.js";
import {table} from "../../kit/table.js";

const LABELS = {stage: "Stage", adders: "Add", multipliers: "Multiply", inverses: "1/x", inverseRoots: "1/√x"};

export function operationsTable(): HTMLElement {
  const stages = countOperations();
  const total = Object.fromEntries(UNITS.map((unit) => [unit, sum(stages, (row) => row[unit])]));
  const published = [
    {stage: "Chip, without sharing", ...PUBLISHED.unshared},
    {stage: "Chip, as built", ...PUBLISHED.shared},
  ];
  return table<{stage: string}>({
    id: "operations",
    caption: html`<span>Floating-point operations for one visible splat, counted by running the code on this page, and the
      chip's units as <span class="published">published</span>. Comparisons and the table search are not counted.</span>`,
    rows: [...stages, {stage: "All of ours", ...total}, ...published],
    columns: (["stage", ...UNITS] as const).map((key) => ({
      key,
      label: LABELS[key],
      render: (text, row) => (published.some((r) => r === row) ? html`<span class="published">${text}</span>` : text),
    })),
  });
}

export function burstsChart(): HTMLElement {
  const wait = slider({
    label: "Handshake",
    values: [8, 16, 32, 64, 128, 256, 512],
    value: 128,
    format: (n) => `${n} cycles`,
  });
  const cycles = slider({
    label: "A splat takes",
    values: [10, 15, 20, 25, 35, CYCLES],
    value: CYCLES,
    format: (n) => `${n} cycles`,
  });
  const published = PUBLISHED.splatsPerSecond / 1e6;
  return chart({
    id: "bursts",
    caption: html`<span>A model, not a measurement. The clock, the buffers and the <span class="published">chip's
      throughput</span> are published. We assume the handshake's length, one word a cycle, ${ASSUMED.inputWords} words
      a splat going in and ${outputWords()} coming out, and that none is culled.</span>`,
    controls: controls(wait, cycles),
    rows: () =>
      range(4, PUBLISHED.longestBurst + 1, 4).map((burst) => ({
        burst,
        millionSplatsPerSecond: throughput({burst, wait: wait.value}, cycles.value) / 1e6,
      })),
    plot: (rows) => ({
      height: 270,
      x: {label: "Words in a burst", domain: [0, PUBLISHED.longestBurst], ticks: range(0, 513, 128)},
      y: {label: "Million splats a second (modelled)", grid: true, zero: true, nice: true, insetTop: 20},
      marks: [
        Plot.ruleY([published], {stroke: COLOR.published, strokeDasharray: "4 3"}),
        Plot.text([published], {
          y: Plot.identity,
          text: () => "published",
          fill: COLOR.published,
          frameAnchor: "right",
          dy: -9,
        }),
        Plot.line(rows, {x: "burst", y: "millionSplatsPerSecond", strokeWidth: 2, tip: true}),
      ],
    }),
  });
}
