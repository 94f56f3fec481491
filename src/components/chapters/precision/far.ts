import * as Plot from "@observablehq/plot";
import {html} from "htl";
import {
  CURES,
  type Cure,
  drawFar,
  type FarError,
  farScene,
  HEIGHT,
  trueCoverage,
  WIDTH,
} from "../../../lib/chapters/precision/cancellation.js";
import {drawFarOnGpu} from "../../../lib/chapters/precision/cancellation-gpu.js";
import {compare} from "../../../lib/fidelity/compare.js";
import {STAMP_HEIGHT} from "../../../lib/layout/grid.js";
import {decades, logAxis, majorRule} from "../../kit/axes.js";
import {chart} from "../../kit/chart.js";
import {SERIES} from "../../kit/colors.js";
import {controls, readout} from "../../kit/controls.js";
import {figure, panel} from "../../kit/figure.js";
import {count} from "../../kit/format.js";
import {kitOf, onGpuChange, rendererNote, withGpu} from "../../kit/gpu.js";
import {errorReadout, multiples} from "../../kit/parts.js";
import {pixelGrid} from "../../kit/pixels.js";
import {plane, polygon} from "../../kit/plane.js";
import {MASK_SIDE} from "./grids.js";
import {ruler} from "./ruler.js";

const TRIANGLE = [0.43, 0.57, 7.61, 1.69, 3.27, 5.53];
const TITLES: Record<Cure, string> = {nothing: "As it comes", pixel: "Pixel first", stamp: "Stamp, then pixel"};

export function farFigure(): HTMLElement {
  const caption = html`<span>Drag the knob to send the <span class="shape">triangle</span> away from the origin. It moves by
    whole pixels, so its picture should never change. One shader draws all three. They differ only in what is subtracted from the
    coordinates before it starts. Errors are framed.</span>`;
  return figure({id: "far", caption, height: 470}, () => {
    const reference = trueCoverage(TRIANGLE);
    const parts = CURES.map((cure) => ({
      cure,
      view: plane({box: [0, 0, WIDTH, HEIGHT], label: `The triangle's pixels: ${TITLES[cure]}`}),
      error: errorReadout(cure, "Largest error"),
    }));
    const shown = readout("distance", "Pixels from the origin, up and across", count);
    const renderer = rendererNote();
    const power = ruler({
      name: "distance",
      title: "Distance from the origin, as a power of two",
      from: 0,
      to: 21,
      step: 1 / 4,
      value: 10.5,
      marks: [
        [0, "1"],
        [Math.log2(STAMP_HEIGHT), count(STAMP_HEIGHT), "a stamp"],
        [Math.log2(MASK_SIDE), count(MASK_SIDE), "a mask"],
      ],
      onMove: update,
    });
    function update(): void {
      const distance = Math.round(2 ** power.at());
      const scenes = CURES.map((cure) => farScene(TRIANGLE, distance, cure));
      const drawn = withGpu(
        (gpu) => scenes.map((scene) => drawFarOnGpu(kitOf(gpu), scene)),
        () => scenes.map(drawFar),
      );
      for (const [i, {view, error}] of parts.entries()) {
        view.draw(pixelGrid(drawn.result[i], {reference}), polygon(TRIANGLE, {class: "outline"}));
        error.show(compare(drawn.result[i], reference).worst?.error ?? 0);
      }
      shown.set(distance, "shape");
      renderer.set(drawn.renderer);
    }
    update();
    onGpuChange(update);
    const panels = parts.map(({cure, view, error}) => panel(TITLES[cure], view, controls(error)));
    return [multiples(3, 3, panels), power, controls(shown), renderer];
  });
}

export function farChart({triangles, rows}: {triangles: number; rows: readonly FarError[]}): HTMLElement {
  return chart({
    id: "distances",
    caption: `The largest error among ${triangles} random triangles, by a model of that shader which rounds each step to
      float32. No error can pass 64, a full pixel.`,
    rows: rows.map((row) => ({...row, cure: TITLES[row.cure]})),
    plot: (data) => ({
      height: 330,
      marginLeft: 52,
      x: {type: "log", ticks: decades(0, 6), label: "Pixels from the origin", inset: 8},
      y: {type: "log", domain: [1e-5, 100]},
      color: {domain: Object.values(TITLES), range: SERIES.slice(0, 3), legend: true},
      marks: [
        logAxis(decades(-4, 2), "Largest error (grey levels)"),
        majorRule("left"),
        Plot.line(data, {x: "distance", y: "maxError", stroke: "cure", marker: "dot", tip: true}),
      ],
    }),
  });
}
