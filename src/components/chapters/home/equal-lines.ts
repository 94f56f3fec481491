import {html} from "htl";
import {type GreyMap, LEVELS} from "../../../lib/base/grey-map.js";
import type {Box} from "../../../lib/layout/grid.js";
import {shapesOf} from "../../../lib/layout/shapes-of.js";
import {render} from "../../../lib/raster/engine/render.js";
import {COLOR} from "../../kit/colors.js";
import {controls, slider} from "../../kit/controls.js";
import {figure} from "../../kit/figure.js";
import {significant} from "../../kit/format.js";
import {gridLines, levelAt, pixelGrid} from "../../kit/pixels.js";
import {plane, rectangle, text} from "../../kit/plane.js";

const [WIDTH, HEIGHT, LINES] = [36, 3, 7];
/** Not a whole number of pixels, so that each line meets the grid in its own way. */
const PITCH = 5 + 9 / LEVELS;
/** The room under a strip for the widths. */
const FOOT = 1.7;

type Span = readonly [left: number, right: number];

/** A way to draw the lines, as a map from their spans. */
interface Rule {
  readonly name: string;
  readonly title: string;
  draw(spans: readonly Span[]): GreyMap;
}

const blackAndWhite =
  (lit: (x: number, span: Span) => boolean): Rule["draw"] =>
  (spans) => ({
    width: WIDTH,
    height: HEIGHT,
    values: Float32Array.from({length: WIDTH * HEIGHT}, (_, i) => Number(spans.some((span) => lit(i % WIDTH, span)))),
  });

const boxOf = ([left, right]: Span): Box => [left, 0, right, HEIGHT];

const RULES: readonly Rule[] = [
  {
    name: "centre",
    title: "Black and white, lit if the centre is covered",
    draw: blackAndWhite((x, [left, right]) => left <= x + 0.5 && x + 0.5 < right),
  },
  {
    name: "touched",
    title: "Black and white, lit if touched",
    draw: blackAndWhite((x, [left, right]) => left < x + 1 && x < right),
  },
  {
    name: "grey",
    title: "Grey, by the area covered",
    draw: (spans) => render(shapesOf(WIDTH, HEIGHT, {rects: spans.map(boxOf)})),
  },
];

/** The light across one line, in whole pixels. */
function widthOf(map: GreyMap, [left, right]: Span): number {
  let levels = 0;
  for (let x = Math.floor(left); x < right; x++) levels += levelAt(map, x, 0);
  return levels / LEVELS;
}

function strip(name: string, title: string | Node, foot: number) {
  const view = plane({box: [0, -foot, WIDTH, HEIGHT], label: `Seven lines: ${name}`, width: 720});
  const summary = html`<output data-readout=${name} aria-live="off"></output>`;
  const element = html`<div class="strip"><div class="strip-title"><span>${title}</span>${summary}</div>${view}</div>`;
  return {view, summary, element};
}

const inWords = (widths: number[]): string => {
  const distinct = [...new Set(widths.toSorted((a, b) => a - b).map((width) => significant(width)))];
  return `${distinct.length > 1 ? distinct.join(" or ") : `all ${distinct[0]}`} wide`;
};

export function equalLines(): HTMLElement {
  const caption = html`<span>Drag the <span class="shape">lines</span> across the pixels. In black and white their
    width jumps with their position, whichever rule lights a pixel. In grey, the light across each line always adds up
    to its true width.</span>`;
  return figure({id: "equal-lines", caption, height: 520}, () => {
    const drawn = strip("drawn", html`<span>As <span class="shape">drawn</span></span>`, 0);
    const strips = RULES.map((rule) => ({rule, ...strip(rule.name, rule.title, FOOT)}));
    const format = (value: number): string => `${significant(value)} pixels`;
    const width = slider({label: "Line width", min: 0.25, max: 3, step: 1 / 4, value: 1.5, format}, update);
    const handle = drawn.view.handle({
      name: "lines",
      label: "Position of the lines",
      x: WIDTH / 2 + 1 / 8,
      y: HEIGHT / 2,
      axis: "x",
      within: [WIDTH / 2 - 1, 0, WIDTH / 2 + 1, HEIGHT],
      step: 1 / LEVELS,
      onMove: update,
    });
    function update(): void {
      const centres = Array.from({length: LINES}, (_, i) => handle.x + (i - (LINES - 1) / 2) * PITCH);
      const spans = centres.map((x): Span => [x - width.value / 2, x + width.value / 2]);
      const look = {fill: COLOR.shape, "fill-opacity": 0.45, stroke: COLOR.shape};
      drawn.view.draw(
        gridLines([0, 0, WIDTH, HEIGHT]),
        spans.map((span) => rectangle(boxOf(span), look)),
      );
      drawn.summary.textContent = inWords([width.value]);
      for (const {rule, view, summary} of strips) {
        const map = rule.draw(spans);
        const widths = spans.map((span) => widthOf(map, span));
        view.draw(
          pixelGrid(map),
          spans.map(([left, right]) => rectangle([left, -0.3, right, -0.1], {fill: COLOR.shape})),
          widths.map((value, i) => text(centres[i], -0.3, significant(value), {dy: 9})),
        );
        summary.textContent = inWords(widths);
        summary.dataset.value = widths.join();
      }
    }
    update();
    return [html`<div class="strips">${[drawn, ...strips].map(({element}) => element)}</div>`, controls(width)];
  });
}
