import {html, svg} from "htl";
import {compare} from "../../../lib/fidelity/compare.js";
import {outlineOf, primitivesOf} from "../../../lib/fidelity/one-trapezoid.js";
import type {Trapezoid} from "../../../lib/geometry/primitives.js";
import {render} from "../../../lib/raster/engine/render.js";
import {COLOR} from "../../kit/colors.js";
import {controls, radios} from "../../kit/controls.js";
import {figure, panel} from "../../kit/figure.js";
import {DASHED, type Point, rightOf} from "../../kit/marks.js";
import {comparison, multiples} from "../../kit/parts.js";
import {levelAt, pixelGrid} from "../../kit/pixels.js";
import {plane, polygon, rectangle} from "../../kit/plane.js";

const SIDE = 5;

export function faultFigure(): HTMLElement {
  const caption = html`<span>Drag the <span class="shape">corner</span>. The close-up is of the pixel where
    <code>quad-table</code> is worst. Each line takes away the <span class="sample">part beyond it</span>, and where two
    such parts overlap, in the stronger tint, the pixel loses that area twice.</span>`;
  return figure({id: "fault", caption, height: 460}, () => {
    const view = plane({box: [0, 0, SIDE, SIDE], label: "A trapezoid's pixels, with their errors"});
    const close = plane({box: [-0.25, -0.25, 1.25, 1.25], label: "The worst pixel, and the lines that cross it"});
    const method = radios({label: "Method", values: ["quad-table", "trap-table"]}, update);
    const numbers = comparison("By the method");
    const corner = view.handle({
      name: "corner",
      label: "Upper right corner",
      x: 3.875,
      y: 3.625,
      within: [1, 1.5, 4.75, 4.75],
      step: 1 / 16,
      onMove: update,
    });
    function update(): void {
      const trapezoid: Trapezoid = [1, corner.y, 0, 2, corner.x - 0.5, corner.x];
      const primitives = primitivesOf(SIDE, SIDE, [trapezoid]);
      const draw = (name: string) => render(primitives, {method: name, float: true});
      const [exact, shown] = [draw("exact"), draw(method.value)];
      const {x, y} = compare(draw("quad-table"), exact).worst ?? {x: 0, y: 0};
      const outline = outlineOf(trapezoid);
      const corners = [0, 2, 4, 6].map((i): Point => [outline[i] - x, outline[i + 1] - y]);
      const beyond = (look: object) => corners.map((from, i) => rightOf(from, corners[(i + 1) % 4], look));
      view.draw(pixelGrid(shown, {reference: exact}), polygon(outline, {class: "outline"}));
      close.draw(
        // A nested SVG clips what it holds to the pixel.
        svg`<svg width="1" height="1">${beyond({fill: COLOR.sample, "fill-opacity": 0.35})}</svg>`,
        beyond({fill: "none", stroke: COLOR.muted, ...DASHED}),
        polygon(corners.flat()),
        rectangle([0, 0, 1, 1], {fill: "none", stroke: COLOR.ink, "stroke-width": 1.5}),
      );
      numbers.show(levelAt(shown, x, y), levelAt(exact, x, y));
    }
    update();
    return [multiples(2, 2, [panel("As rendered", view), panel("Close-up", close)]), numbers, controls(method)];
  });
}
