import * as Plot from "@observablehq/plot";
import {html} from "htl";
import {STEPS} from "../../../lib/raster/methods/shared/mask/bits.js";
import {chartDownloads, plot} from "../../kit/chart.js";
import {COLOR} from "../../kit/colors.js";
import {slider} from "../../kit/controls.js";
import {figure, onWidth} from "../../kit/figure.js";
import {
  boxOutline,
  inMicropixels,
  levelOf,
  type Outline,
  pixelPanels,
  type Variant,
} from "../../kit/masks/pixel-panels.js";

const THIN: readonly Variant[] = (["none", "published", "nested"] as const).map((name) => ({
  name,
  options: {method: "rect-mask", equalize: name},
}));

const SUPERSAMPLED: readonly Variant[] = ([1, 2, 4] as const).map((supersample) => ({
  name: `${supersample}`,
  title: `${supersample} × ${supersample}`,
  options: {method: "trap-mask", supersample},
}));

export function thinFigure(): HTMLElement {
  const caption = html`<span>Drag a thin <span class="shape">line</span> across the pixel. Its
    <span class="exact">true level</span> never changes. The traces show the <span class="sample">level that it gets</span>
    at each position.</span>`;
  const format = (steps: number): string => inMicropixels(steps / STEPS);
  const width = slider({label: "Width", min: 1, max: 16, step: 1, value: 2, format});
  const lineAt = (x: number): Outline[] => [boxOutline(x, -0.25, x + width.value / STEPS, 1.25)];
  const places = Array.from({length: 0.75 * STEPS + 1}, (_, step) => step / STEPS);
  const rows = () =>
    THIN.flatMap(({name, options}) => places.map((x) => ({name, x, level: levelOf(lineAt(x), options)})));
  let position = 0;
  const tracesOf = (levels: object[]): Plot.PlotOptions => ({
    height: 170,
    marginLeft: 30,
    fx: {domain: THIN.map(({name}) => name), label: null, padding: 0.15},
    x: {label: "Position of the left edge, in pixels", ticks: [0, 0.5], labelAnchor: "center"},
    y: {label: "Level", zero: true, ticks: 4, insetTop: 8},
    marks: [
      Plot.ruleX([position], {stroke: COLOR.shape}),
      Plot.ruleY([width.value], {stroke: COLOR.exact, strokeWidth: 5, strokeOpacity: 0.4}),
      Plot.line(levels, {x: "x", y: "level", fx: "name", curve: "step", stroke: COLOR.sample}),
    ],
  });
  function draw(body: HTMLElement): Node[] {
    const traces = html`<div class="chart" role="img" aria-label="The level of the line at each position"></div>`;
    let room = body.clientWidth;
    const drawTraces = (): void => traces.replaceChildren(plot(tracesOf(rows()), room));
    onWidth(traces, (available) => {
      room = available;
      drawTraces();
    });
    const panels = pixelPanels({
      variants: THIN,
      handles: [
        {
          name: "line",
          label: "Position of the line",
          x: 27 / STEPS,
          y: 0.5,
          axis: "x",
          step: 1 / STEPS,
          within: [0, 0, 0.75, 1],
        },
      ],
      shapes: ([{x}]) => lineAt(x),
      beside: [width],
      onDraw([{x}]) {
        position = x;
        drawTraces();
      },
    });
    return [...panels, traces];
  }
  return figure({id: "thin", caption, height: 620}, draw, chartDownloads({id: "thin", caption, rows, plot: tracesOf}));
}

export function supersampleFigure(): HTMLElement {
  const caption = html`<span>Drag the tip of the <span class="shape">triangle</span>. Each sub-pixel has 64 micropixels
    of its own, and the level is the mean of their counts.</span>`;
  return figure({id: "supersample", caption, height: 400}, () =>
    pixelPanels({
      variants: SUPERSAMPLED,
      handles: [
        {name: "tip", label: "Tip of the triangle", x: 0.5625, y: 0.6875, step: 1 / 128, within: [0, 0.125, 1, 1]},
      ],
      shapes: ([{x, y}]) => [[-0.1, -0.25, 0.6, -0.25, x, y]],
    }),
  );
}

export function starFigure(): HTMLElement {
  const caption = html`<span>Drag the point where the <span class="shape">wedges</span> meet. Half of the pixel is
    covered, more or less, but which micropixels are lit is down to chance once the wedges are thinner than they are.</span>`;
  return figure({id: "star", caption, height: 400}, () => {
    const wedges = slider({label: "Wedges", values: [6, 12, 24, 48, 96, 120], value: 96});
    const handle = {name: "apex", label: "Where the wedges meet", x: 0.5625, y: 0.4375, step: 1 / 128};
    return pixelPanels({
      variants: SUPERSAMPLED,
      handles: [{...handle, within: [0.25, 0.25, 0.75, 0.75]}],
      shapes([{x, y}]) {
        const rim = (share: number): number[] => {
          const angle = (2 * Math.PI * share) / wedges.value;
          return [x + 1.25 * Math.cos(angle), y + 1.25 * Math.sin(angle)];
        };
        return Array.from({length: wedges.value}, (_, i) => [x, y, ...rim(i), ...rim(i + 0.5)]);
      },
      beside: [wedges],
    });
  });
}
