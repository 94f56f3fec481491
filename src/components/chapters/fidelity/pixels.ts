// Where the errors of a configuration lie.
import {html} from "htl";
import {HISTOGRAM_BINS} from "../../../lib/fidelity/compare.js";
import type {Row} from "../../../lib/fidelity/study/results.js";
import {histogramChart} from "../../../lib/report/charts/pixels.js";
import {counted, decimals} from "../../../lib/report/measures.js";
import {LABEL, measureColumn} from "../../../lib/report/study/columns.js";
import {kindTable} from "../../../lib/report/study/tables.js";
import {chart} from "../../kit/chart.js";
import {controls, radios, readout, select} from "../../kit/controls.js";
import {count} from "../../kit/format.js";
import {type Dataset, sampleText} from "../../kit/results/dataset.js";
import {table} from "../../kit/table.js";

/** The histogram and the split by kind of pixel, which follow one choice. */
export function breakdown(datasets: readonly Dataset[]): {histogram: HTMLElement; kinds: HTMLElement} {
  const values = datasets.flatMap(({rows}) => rows);
  const format = ({source, label}: Row): string => `${source}: ${label}`;
  const value = values.find(({source, label}) => source === "mixed" && label === "trap-mask 256×256");
  const chosen = select({label: "Row", values, value, format}, update);
  const [bias, pixels] = [readout("bias", "Signed bias", decimals), readout("pixels", "Pixels", count)];
  const which = html`<span></span>`;
  const histogram = chart({
    id: "histogram",
    caption: "Pixels by their signed error. Each bin is twice as wide as the one nearer zero.",
    height: 300,
    controls: controls(chosen, bias, pixels),
    rows: () => HISTOGRAM_BINS.map((bin, i) => ({...bin, pixels: chosen.value.histogram[i]})),
    plot: (_, width) => histogramChart(chosen.value.histogram, {width, tip: true}),
  });
  const kinds = table({
    id: "kinds",
    wide: true,
    caption: html`<span>The same errors by kind of pixel, for ${which}. Here the pixels of all stamps are pooled.</span>`,
    columns: kindTable({...chosen.value, sampled: false}).columns,
    rows: () => chosen.value.kinds,
  });
  function update(): void {
    const row = chosen.value;
    bias.set(row.bias);
    pixels.set(row.pixels);
    which.textContent = `${row.label} on ${counted(row.stamps, "stamp")} of ${row.source}`;
    kinds.redraw();
  }
  update();
  return {histogram, kinds};
}

export function schemeTable(datasets: readonly Dataset[]): HTMLElement {
  const note = html`<span></span>`;
  const format = ({source}: Dataset): string => source.name;
  const dataset = radios({label: "Pattern", values: datasets, value: datasets[1], format});
  const scale = radios({label: "Supersampling", values: [1, 2, 4], format: (n) => `${n}×${n}`});
  const split = [
    ["slopedMax", "Sloped edge: max", "sloped edge", "maxError"],
    ["slopedMean", "mean", "sloped edge", "meanError"],
    ["cornerMax", "Corner: max", "corner", "maxError"],
    ["cornerMean", "mean", "corner", "meanError"],
  ] as const;
  return table({
    id: "schemes",
    wide: true,
    caption: html`<span>Each scheme of equalization: over all pixels, and in those with one sloped edge or one corner.
      ${note}</span>`,
    controls: controls(dataset, scale),
    columns: [
      {...LABEL, key: "equalize", label: "Scheme"},
      ...(["maxError", "meanError", "majorShare", "minorShare"] as const).map((key) => measureColumn(key)),
      ...split.map(([key, label]) => ({key, label, format: decimals})),
    ],
    rows() {
      const rows = dataset.value.rows.filter(({supersample}) => supersample === scale.value);
      note.textContent = `Measured with ${rows[0].method} on ${sampleText(dataset.value)}.`;
      return rows.map((row) => {
        const parts = split.map(([key, , kind, measure]) => [key, row.kinds.find((k) => k.kind === kind)?.[measure]]);
        return {...row, intervals: undefined, ...Object.fromEntries(parts)};
      });
    },
  });
}
