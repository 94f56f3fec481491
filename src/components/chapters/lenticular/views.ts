import * as Plot from "@observablehq/plot";
import {range, sum} from "d3";
import {html} from "htl";
import {difference, differingBytes, type RgbImage, VIEW} from "../../../lib/chapters/lenticular/picture.js";
import {SHOT} from "../../../lib/chapters/lenticular/render/geometry.js";
import {renderOnCpu} from "../../../lib/chapters/lenticular/render/render-cpu.js";
import {type ViewError, WAYS} from "../../../lib/chapters/lenticular/sweeps.js";
import {synthesizeView, type View} from "../../../lib/chapters/lenticular/synthesis/interpolate.js";
import {LENS, placeOf} from "../../../lib/chapters/lenticular/synthesis/lens.js";
import {chart} from "../../kit/chart.js";
import {COLOR, SERIES} from "../../kit/colors.js";
import {controls, radios, readout, toggle} from "../../kit/controls.js";
import {figure, panel} from "../../kit/figure.js";
import {fixed, percent} from "../../kit/format.js";
import {multiples} from "../../kit/parts.js";
import {baselineSlider, oncePerFrame, pairAt, pictureView} from "./parts.js";

/** From the left camera to the right. */
const ORDER = range(LENS.views).reverse();
const HOLE = [255, 64, 220];
/** The error that is drawn white. */
const WHITE = 64;

function markHoles({width, height, data, holes}: View): RgbImage {
  const marked = data.slice();
  for (let i = holes.indexOf(1); i >= 0; i = holes.indexOf(1, i + 1)) marked.set(HOLE, 3 * i);
  return {width, height, data: marked};
}

export function viewsFigure(): HTMLElement {
  const caption = html`<span>The nine views, from the left camera to the right. <span class="other">Holes</span> open
    beside near things, where the left camera could not see, and as cracks in surfaces that stretch. Close the gap
    between the cameras: with no disparity, all nine are equal.</span>`;
  return figure({id: "views", caption, height: 740}, (body) => {
    const pictures = ORDER.map((view) => pictureView(VIEW, `View ${view}`));
    const redraw = oncePerFrame(body, update);
    const [baseline, mark] = [baselineSlider(redraw), toggle({label: "Mark the holes", value: true}, redraw)];
    const [distinct, holes] = [readout("distinct", "Different views", String), readout("holes", "Holes", percent)];
    function update(): void {
      const pair = pairAt(baseline.value);
      const views = ORDER.map((view) => synthesizeView(pair, placeOf(view, LENS.views)));
      for (const [i, view] of views.entries()) pictures[i].show(mark.value ? markHoles(view) : view);
      const isNew = ({data}: View, i: number) => views.slice(0, i).every((other) => differingBytes(data, other.data));
      distinct.set(views.filter(isNew).length);
      holes.set(sum(views, (view) => sum(view.holes)) / ((LENS.views - 2) * VIEW.width * VIEW.height));
    }
    update();
    const title = (view: number): string => `${view}${view === 0 ? ", right" : view === ORDER[0] ? ", left" : ""}`;
    const panels = ORDER.map((view, i) => panel(title(view), pictures[i]));
    return [multiples(3, 3, panels), controls(distinct, holes, mark), controls(baseline)];
  });
}

export function errorFigure(): HTMLElement {
  const caption = html`<span>A <span class="sample">synthesized view</span> against one that is
    <span class="exact">rendered</span> from the same place. The third picture shows each pixel's largest error of three
    colours, from none in black to ${WHITE} or more of 255 in white.</span>`;
  return figure({id: "view-error", caption, wide: true, height: 420}, (body) => {
    const [made, truth, errors] = ["The synthesized view", "The rendered view", "Their difference"].map((label) =>
      pictureView(VIEW, label),
    );
    const redraw = oncePerFrame(body, update);
    const [view, baseline] = [
      radios({label: "View", values: ORDER.slice(1, -1), value: 4}, redraw),
      baselineSlider(redraw),
    ];
    const mean = readout("mean", "Mean error, of 255");
    const psnr = readout("psnr", "PSNR", (decibels) => `${fixed(decibels, 1)} dB`);
    function update(): void {
      const place = placeOf(view.value, LENS.views);
      const synthesized = synthesizeView(pairAt(baseline.value), place);
      const {picture} = renderOnCpu({...SHOT, baseline: baseline.value}, place);
      const found = difference(synthesized, picture);
      made.show(synthesized);
      truth.show(picture);
      errors.showGrey(found.errors.map((error) => Math.min(255, (255 * error) / WHITE)));
      mean.set(found.mean);
      psnr.set(found.psnr);
    }
    update();
    const panels = [
      panel(html`<span class="sample">Synthesized</span>`, made),
      panel(html`<span class="exact">Rendered</span>`, truth),
      panel("Error", errors),
    ];
    return [multiples(3, 2, panels), controls(mean, psnr), controls(view, baseline)];
  });
}

export function viewsChart(rows: readonly ViewError[]): HTMLElement {
  return chart({
    id: "view-errors",
    caption: "The mean error of a byte in each in-between view of one frame, at the default gap between the cameras.",
    rows,
    plot: (data) => ({
      height: 290,
      x: {label: "View, from the left camera to the right", type: "point", domain: ORDER.slice(1, -1), padding: 0.3},
      y: {label: "Mean error (of 255)", zero: true, grid: true, nice: true},
      color: {domain: WAYS, range: [COLOR.sample, SERIES[1], SERIES[7]], legend: true},
      marks: [Plot.line(data, {x: "view", y: "meanError", stroke: "way", marker: "circle", tip: true})],
    }),
  });
}
