import * as Plot from "@observablehq/plot";
import {html} from "htl";
import {PUBLISHED} from "../../../lib/chapters/lenticular/published.js";
import type {CacheShape} from "../../../lib/chapters/lenticular/render/cache.js";
import type {CacheRow, CacheSweep} from "../../../lib/chapters/lenticular/sweeps.js";
import {chart} from "../../kit/chart.js";
import {COLOR, SERIES} from "../../kit/colors.js";
import {controls, radios} from "../../kit/controls.js";
import {bytes, count, percent} from "../../kit/format.js";

/** The row of the paper's cache, with any of its settings changed as given. */
export function cacheRow(
  {rows}: CacheSweep,
  change: Partial<CacheShape> & {order?: string} = {},
): CacheRow | undefined {
  const wanted = {...PUBLISHED.cache, order: rows[0].order, ...change};
  return rows.find((row) => (["bytes", "line", "ways", "order"] as const).every((key) => row[key] === wanted[key]));
}

const MEASURES = {
  hitRate: {name: "hit rate", axis: {label: "Hit rate", tickFormat: (share: number) => percent(share)}},
  bytesPerFragment: {name: "traffic", axis: {label: "Bytes fetched for a fragment", type: "log", tickFormat: "~r"}},
} as const;

export function cacheChart(sweep: CacheSweep): HTMLElement {
  const valuesOf = <Key extends keyof CacheRow>(key: Key) => [...new Set(sweep.rows.map((row) => row[key]))];
  const ways = radios({label: "Ways", values: valuesOf("ways"), value: PUBLISHED.cache.ways});
  const order = radios({label: "Rasterized in", values: valuesOf("order")});
  const keys = ["hitRate", "bytesPerFragment"] as const;
  const measure = radios({label: "Show", values: keys, format: (key) => MEASURES[key].name});
  return chart({
    id: "cache",
    caption: html`<span>A simulated cache that starts empty, fed every texel of the ${count(sweep.fragments)} fragments of
      one left view. The ring marks <span class="published">the paper's size, line and ways</span>. The paper gives no
      hit rate.</span>`,
    controls: controls(measure, ways, order),
    rows: () => sweep.rows.filter((row) => row.ways === ways.value && row.order === order.value),
    plot: (rows) => {
      const place = {x: "bytes", y: measure.value};
      const chosen = rows.filter((row) => row === cacheRow(sweep, {order: order.value}));
      return {
        height: 340,
        x: {type: "point", label: "Size of the cache", padding: 0.3, tickFormat: (size: number) => bytes(size)},
        y: {...MEASURES[measure.value].axis, grid: true, inset: 10},
        color: {
          type: "ordinal",
          domain: valuesOf("line"),
          range: [SERIES[7], SERIES[1], SERIES[0], SERIES[2], SERIES[3]],
          legend: true,
          tickFormat: (line: number) => `${line}-byte lines`,
        },
        marks: [
          Plot.line(rows, {...place, stroke: "line", marker: "circle", tip: true}),
          Plot.dot(chosen, {...place, r: 8, stroke: COLOR.published, strokeWidth: 2.5}),
        ],
      };
    },
  });
}
