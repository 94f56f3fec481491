// The experiments behind each explanation.
import * as Plot from "@observablehq/plot";
import {html} from "htl";
import type {Causes} from "../../../lib/fidelity/causes.js";
import {SCENE_NAMES} from "../../../lib/fidelity/probes.js";
import type {Row} from "../../../lib/fidelity/study/results.js";
import {PARAMETERS} from "../../../lib/raster/methods/parameters.js";
import {SYMBOLS, withLegend} from "../../../lib/report/charts/parts.js";
import {chart} from "../../kit/chart.js";
import {SERIES} from "../../kit/colors.js";
import {radios} from "../../kit/controls.js";
import {figure} from "../../kit/figure.js";
import {count, fixed, percent} from "../../kit/format.js";
import {type Dataset, sampleText} from "../../kit/results/dataset.js";
import {worstPixelView} from "../../kit/results/worst-pixel.js";
import {table} from "../../kit/table.js";

export function sceneTable({scenes}: Causes): HTMLElement {
  return table({
    id: "scenes",
    caption: `The largest error of rect-mask in ${count(scenes[0].cases)} random cases of each thing that a pixel can hold, in grey levels.`,
    columns: [
      {key: "scene", label: "In the pixel"},
      ...PARAMETERS.supersample.values.map((n) => ({
        key: `at${n}x${n}`,
        label: `${n}×${n}`,
        format: (v: number) => fixed(v),
      })),
    ],
    rows: SCENE_NAMES.map((scene) => {
      const own = scenes.filter((row) => row.scene === scene);
      return {scene, ...Object.fromEntries(own.map(({supersample: n, maxError}) => [`at${n}x${n}`, maxError]))};
    }),
  });
}

/** `stress` holds every scheme's rows. */
export function apexFigure(stress: Dataset): HTMLElement {
  const values = stress.rows.filter(({supersample, equalize}) => supersample === 4 && equalize !== "none");
  const caption = `The worst pixel of trap-mask at 4×4 under each scheme, rendered again here. Measured on ${sampleText(stress)}.`;
  return figure({id: "apex", caption, height: 440}, () => {
    const view = worstPixelView();
    const show = (row: Row): void => view.show(stress, row);
    show(values[0]);
    return [radios({label: "Equalization", values, format: ({equalize}) => String(equalize)}, show), view];
  });
}

export function starsFigure({stars}: Causes): HTMLElement {
  const entries = [...new Set(stars.map(({equalize}) => equalize))].map((text) => {
    const i = PARAMETERS.equalize.values.indexOf(text);
    return {text, colour: SERIES[i], symbol: SYMBOLS[i]};
  });
  return chart({
    id: "stars",
    caption: html`<span>How often the pixel at the centre of a star has a <span class="major">major</span> error under
      trap-mask at 4×4. Each point is ${count(stars[0].cases)} stars, turned and placed at random.</span>`,
    height: 280,
    rows: stars,
    plot(rows, width) {
      const place = {x: "wedges", y: "majorShare"};
      const title = ({equalize, wedges, majorShare, rms}: (typeof rows)[0]) =>
        `${equalize}, ${wedges} wedges\n${percent(majorShare)} major, RMS error ${fixed(rms)}`;
      return withLegend(entries, {
        width,
        height: 240,
        x: {type: "log", base: 2, ticks: [...new Set(rows.map(({wedges}) => wedges))], label: "Wedges", inset: 12},
        y: {
          label: "Stars with a major error",
          labelArrow: "none",
          tickFormat: (share) => percent(share),
          grid: true,
          nice: true,
        },
        marks: [
          entries.map(({text, colour, symbol}) => {
            const own = rows.filter(({equalize}) => equalize === text);
            return [
              Plot.line(own, {...place, stroke: colour}),
              Plot.dot(own, {...place, fill: colour, symbol, r: 3.5}),
            ];
          }),
          Plot.tip(rows, Plot.pointer({...place, title})),
        ],
      });
    },
  });
}
