import {html} from "htl";
import {LEVELS} from "../../../lib/base/grey-map.js";
import {shadeOfEdge} from "../../../lib/fidelity/one-trapezoid.js";
import {COLOR} from "../../kit/colors.js";
import {controls, slider} from "../../kit/controls.js";
import {edgeInPixel} from "../../kit/edge-in-pixel.js";
import {figure, panel} from "../../kit/figure.js";
import {signed} from "../../kit/format.js";
import {arrow, curve, DASHED, dot, END, graph, label} from "../../kit/marks.js";
import {comparison, multiples} from "../../kit/parts.js";
import {line, plane} from "../../kit/plane.js";

const QUAD = {method: "quad"};
const REACH = 0.8;
/** A grey level's height in the graph. */
const up = (level: number): number => (1.3 * level) / LEVELS;

/** The largest error of `quad` at a lone edge that leans by so many degrees. */
export function worstLinearError(degrees: number): number {
  const errors = graph(0, REACH, (d) => [d, Math.abs(shadeOfEdge(degrees, d, QUAD) - shadeOfEdge(degrees, d))], 800);
  return Math.max(...errors.map(([, error]) => error));
}

export function slopeFigure(): HTMLElement {
  const caption = html`<span>Drag the <span class="shape">edge</span> through the pixel. The
    <span class="exact">true area</span> starts slowly, while the edge only cuts off a corner, so a
    <span class="sample">straight ramp</span> cannot follow it. Set the edge vertical and the two agree.</span>`;
  return figure({id: "slope", caption, height: 450}, () => {
    const view = plane({box: [-0.9, -0.9, 0.9, 0.9], label: "An edge across one pixel"});
    const plot = plane({box: [-1.02, -0.3, 0.88, 1.6], label: "Grey level against the edge's distance"});
    const lean = slider({label: "Lean", min: 0, max: 80, step: 1, value: 45, format: (v) => `${v}°`}, update);
    const numbers = comparison("By distance");
    const point = view.handle({
      name: "edge",
      label: "A point on the edge",
      x: -5 / 32,
      y: -5 / 32,
      within: [-0.5, -0.5, 0.5, 0.5],
      step: 1 / 64,
      onMove: update,
    });
    function update(): void {
      const angle = (lean.value * Math.PI) / 180;
      const [nx, ny] = [Math.cos(angle), Math.sin(angle)];
      // As it is shown, so that the levels can be checked by hand.
      const distance = Math.round(100 * (point.x * nx + point.y * ny)) / 100;
      const [exact, linear] = [{}, QUAD].map((options) => shadeOfEdge(lean.value, distance, options));
      view.draw(edgeInPixel(angle, distance), label(0, 0.62, `distance ${signed(distance)}`, COLOR.sample));
      const levels = (options = {}) => graph(-REACH, REACH, (d) => [d, up(shadeOfEdge(lean.value, d, options))], 96);
      plot.draw(
        [0, LEVELS / 2, LEVELS].map((level) => [
          line(-REACH, up(level), REACH, up(level), {stroke: COLOR.rule}),
          label(-REACH, up(level), String(level), COLOR.muted, {...END, dx: -4}),
        ]),
        [-0.5, 0, 0.5].map((d) => label(d, 0, signed(d, 1), COLOR.muted, {dy: 12})),
        curve(levels(), COLOR.exact),
        curve(levels(QUAD), COLOR.sample, DASHED),
        arrow([distance, 1.55], [distance, up(Math.max(exact, linear)) + 0.05], COLOR.shape),
        dot(distance, up(exact), COLOR.exact),
        dot(distance, up(linear), COLOR.sample),
      );
      numbers.show(linear, exact);
    }
    update();
    return [
      multiples(2, 2, [panel("One pixel", view), panel("Level against distance", plot)]),
      numbers,
      controls(lean),
    ];
  });
}
