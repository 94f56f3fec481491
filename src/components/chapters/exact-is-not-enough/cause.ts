import * as Plot from "@observablehq/plot";
import {html} from "htl";
import {waveOfEdge} from "../../../lib/chapters/exact-is-not-enough/cause.js";
import {PIXEL} from "../../../lib/chapters/exact-is-not-enough/wander.js";
import {ASSUMED, describeOptics} from "../../../lib/optics/settings.js";
import {chart} from "../../kit/chart.js";
import {COLOR} from "../../kit/colors.js";
import {controls, radios, slider} from "../../kit/controls.js";
import {fixed} from "../../kit/format.js";

const NM = PIXEL * 1000;
/** In cycles a pixel: what all of the source gets through the lens, and what any of it does. */
const [ALL, ANY] = [1 - ASSUMED.sigma, 1 + ASSUMED.sigma].map(
  (share) => (share * ASSUMED.na * NM) / ASSUMED.wavelength,
);

const SHOWN = {
  strength: {label: "Strength against the true edge's", domain: [0, 1.05], truth: 1},
  shift: {label: "Shift from the true edge (nm)", domain: [-NM / 2, NM / 2], truth: 0},
};

export function causeChart(): HTMLElement {
  const phase = slider({label: "Edge in its pixel", min: 0, max: 1, step: 0.01, value: 0.3, format: fixed});
  const shown = radios({label: "Show", values: ["strength", "shift"] as const});
  return chart({
    id: "cause",
    caption: html`<span>The waves that make up one edge in <span class="sample">exact pixels</span>, against those of
      <span class="exact">the edge itself</span>. The lens passes all of the darker band and part of the lighter one
      (${describeOptics({})}, pixels of ${NM} nm). A closed form.</span>`,
    controls: controls(phase, shown),
    columns: [
      {key: "frequency", label: "Cycles a pixel"},
      {key: "strength", label: SHOWN.strength.label},
      {key: "shift", label: SHOWN.shift.label},
    ],
    rows: () =>
      Array.from({length: 100}, (_, i) => {
        const {strength, shift} = waveOfEdge(phase.value, i / 200);
        return {frequency: i / 200, strength, shift: shift * NM};
      }),
    plot(rows) {
      const {label, domain, truth} = SHOWN[shown.value];
      return {
        height: 260,
        x: {label: "Frequency (cycles a pixel)", domain: [0, 0.5]},
        y: {label, domain, grid: true},
        marks: [
          Plot.rectX([ALL, ANY], {x1: 0, x2: (end: number) => end, fill: COLOR.shape, fillOpacity: 0.09}),
          Plot.ruleY([truth], {stroke: COLOR.exact, strokeWidth: 2}),
          Plot.line(rows, {x: "frequency", y: shown.value, stroke: COLOR.sample, strokeWidth: 2.5, tip: true}),
        ],
      };
    },
  });
}
