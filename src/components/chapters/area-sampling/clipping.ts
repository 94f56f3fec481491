import {html} from "htl";
import {LEVELS} from "../../../lib/base/grey-map.js";
import {outlineOf} from "../../../lib/fidelity/one-trapezoid.js";
import type {Trapezoid} from "../../../lib/geometry/primitives.js";
import type {Box} from "../../../lib/layout/grid.js";
import {configure} from "../../../lib/raster/methods/index.js";
import {COLOR} from "../../kit/colors.js";
import {figure, panel} from "../../kit/figure.js";
import {fixed} from "../../kit/format.js";
import {DASHED, dot, type Point, rightOf} from "../../kit/marks.js";
import {multiples} from "../../kit/parts.js";
import {plane, polygon, rectangle} from "../../kit/plane.js";

const BOX: Box = [-0.35, -0.2, 1.35, 1.2];
const TITLES = ["1. The bottom", "2. The top", "3. The left side", "4. The right side"];
const SQUARE = [0, 0, 1, 0, 1, 1, 0, 1];

export function clippingFigure(): HTMLElement {
  const caption = html`<span>Drag the corners of the <span class="shape">trapezoid</span>. The pixel is cut by one line
    after another, and <span class="exact">what is left</span> is always a convex polygon. Under each step is its area
    in grey levels.</span>`;
  return figure({id: "clipping", caption, height: 460}, () => {
    const {method, settings} = configure({method: "clip"});
    const view = plane({box: BOX, label: "A trapezoid over one pixel", width: 300});
    const steps = TITLES.map((title, i) => {
      const small = plane({box: BOX, label: `The pixel after step ${i + 1}`});
      const note = html`<output class="panel-note" data-readout="step-${i + 1}" aria-live="off"></output>`;
      return {small, note, element: panel(title, small, note)};
    });
    const options = {step: 1 / 32, onMove: update};
    const low = view.handle({
      ...options,
      name: "low",
      label: "Lower left",
      x: -0.25,
      y: 0.1875,
      within: [-0.25, -0.125, 0.5, 0.375],
    });
    const high = view.handle({
      ...options,
      name: "high",
      label: "Upper right",
      x: 0.6875,
      y: 0.8125,
      within: [0.5, 0.5, 1.25, 1.125],
    });
    function update(): void {
      const trapezoid: Trapezoid = [low.y, high.y, low.x, 1.25, 0.375, high.x];
      const outline = outlineOf(trapezoid);
      const [a, b, c, d] = [0, 2, 4, 6].map((i): Point => [outline[i], outline[i + 1]]);
      const cuts: [Point, Point][] = [
        [a, b],
        [c, d],
        [d, a],
        [b, c],
      ];
      const pixel = () => polygon(SQUARE, {fill: "none", stroke: COLOR.ink, "stroke-width": 1.5});
      view.draw(polygon(outline), pixel());
      for (const [i, {polygon: kept = [], value = 0}] of method.explain(trapezoid, 0, 0, settings).steps.entries()) {
        steps[i].small.draw(
          rightOf(...cuts[i], {
            fill: "#808080",
            "fill-opacity": 0.14,
            stroke: COLOR.shape,
            "stroke-width": 1.5,
            ...DASHED,
          }),
          rectangle([0, 0, 1, 1], {fill: "none", stroke: COLOR.muted}),
          polygon(kept, {fill: COLOR.exact, "fill-opacity": 0.3, stroke: COLOR.exact, "stroke-width": 2}),
          kept.map((x, k) => k % 2 === 0 && dot(x, kept[k + 1], COLOR.exact, 3)),
        );
        steps[i].note.textContent = `${fixed(value * LEVELS)}, ${kept.length / 2} vertices`;
        steps[i].note.dataset.value = String(value * LEVELS);
      }
    }
    update();
    return [
      view,
      multiples(
        4,
        2,
        steps.map(({element}) => element),
      ),
    ];
  });
}
