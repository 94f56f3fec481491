// Our figures beside the thesis's.
import * as Plot from "@observablehq/plot";
import {html} from "htl";
import {PUBLISHED} from "../../../lib/fidelity/published.js";
import type {Row} from "../../../lib/fidelity/study/results.js";
import {logScale, methodColour, SYMBOLS, withLegend} from "../../../lib/report/charts/parts.js";
import {brief, MEASURES} from "../../../lib/report/measures.js";
import {publishedPairs, publishedTable} from "../../../lib/report/study/tables.js";
import {chart} from "../../kit/chart.js";
import {COLOR, severity} from "../../kit/colors.js";
import {radios} from "../../kit/controls.js";
import {notice} from "../../kit/notice.js";
import {type Dataset, sampleText} from "../../kit/results/dataset.js";
import {lacksSupersampling, STILL_COMPUTING} from "../../kit/results/opening.js";
import {worstPixelView} from "../../kit/results/worst-pixel.js";
import {type TableColumn, table} from "../../kit/table.js";

/** Within this factor of the published figure, a point lies in the band. */
const NEAR = 2;

/** `complete` takes the whole study, where the figure opened on a part of it. */
export function agreementFigure(opening: readonly Dataset[]): HTMLElement & {complete(all: readonly Dataset[]): void} {
  let datasets = opening;
  const waiting = lacksSupersampling(opening[0].rows) ? notice(STILL_COMPUTING) : undefined;
  const values = ["maxError", "meanError"] as const;
  const measure = radios({label: "Measure", values, format: (key) => MEASURES[key].label});
  const view = worstPixelView();
  const rows = () =>
    datasets.flatMap((dataset) =>
      publishedPairs(dataset.rows, dataset.source.name).map(({row, published}) => {
        const {source, label, method} = row;
        return {dataset, row, source, label, method, ours: row[measure.value], published: published[measure.value]};
      }),
    );
  type Pair = ReturnType<typeof rows>[0];
  const element = chart<Pair>({
    id: "agreement",
    caption: html`<span>Every row of the thesis's three tables, in grey levels: ours against the
      <span class="published">published</span> figure. The band is a factor of ${NEAR} either way, and below it our
      error is the smaller. Click a point for its worst pixel.</span>`,
    height: 480,
    controls: measure,
    columns: ["source", "label", "ours", "published"].map((key) => ({key, label: key})),
    rows,
    plot(pairs, width) {
      const [across, up] = (["published", "ours"] as const).map((key) => logScale(pairs.map((pair) => pair[key])));
      const ends = across.scale.domain as number[];
      const place = {x: (pair: Pair) => across.at(pair.published), y: (pair: Pair) => up.at(pair.ours)};
      const title = (pair: Pair) =>
        `${pair.label} on ${pair.source}\nOurs: ${brief(pair.ours)}\nPublished: ${brief(pair.published)}`;
      const names = datasets.map(({source}) => source.name);
      const methods = [...new Set(pairs.map(({method}) => method))];
      const legend = [
        ...methods.map((text) => ({text, colour: methodColour(text), symbol: "square" as const})),
        ...names.map((text, i) => ({text, colour: "currentColor", symbol: SYMBOLS[i], hollow: true})),
      ];
      const name = MEASURES[measure.value].label.toLowerCase();
      const diagonal = {x: (end: number) => end, clip: true};
      return withLegend(legend, {
        width,
        height: 380,
        x: {...across.scale, label: `Published ${name}`},
        y: {...up.scale, label: `Our ${name}`, labelArrow: "none"},
        symbol: {domain: names, range: SYMBOLS.slice(0, names.length)},
        marks: [
          Plot.areaY(ends, {
            ...diagonal,
            y1: (x) => x / NEAR,
            y2: (x) => x * NEAR,
            fill: COLOR.published,
            fillOpacity: 0.12,
          }),
          Plot.line(ends, {...diagonal, y: (x) => x, stroke: COLOR.published, strokeWidth: 1}),
          Plot.dot(pairs, {
            ...place,
            symbol: "source",
            stroke: ({method}) => methodColour(method),
            strokeWidth: 2,
            r: 4.5,
          }),
          Plot.tip(pairs, Plot.pointer({...place, title})),
        ],
      });
    },
    below: html`<div class="contents">${waiting}${view}</div>`,
    onPick: ({dataset, row}) => view.show(dataset, row),
  });
  function complete(all: readonly Dataset[]): void {
    datasets = all;
    waiting?.remove();
    element.redraw();
  }
  return Object.assign(element, {complete});
}

function dress(column: TableColumn<Row>): TableColumn<Row> {
  const tone = (row: Row) => {
    if (column.key.endsWith("Published")) return "published";
    return column.key === "maxError" ? severity(row.maxError) : undefined;
  };
  return {...column, render: (text, row) => html`<span class=${tone(row)}>${text}</span>`};
}

/** One of the three tables of section 6.1.5. */
export function thesisTable(dataset: Dataset): HTMLElement {
  const {name} = dataset.source;
  const {columns, rows, misprints} = publishedTable(dataset.rows, name);
  const number = PUBLISHED.find(({pattern}) => pattern === name)?.number;
  return table<Row>({
    id: `pattern-${number}`,
    wide: true,
    caption: html`<span>Ours on <i>${name}</i>, beside the figures <span class="published">published</span> for pattern
      #${number}. Errors are in grey levels. Measured on ${sampleText(dataset)}.
      ${misprints.map((text) => html`<b>† Misprint in the thesis.</b> ${text}`)}</span>`,
    columns: columns.map(dress),
    rows: rows as Row[],
  });
}
