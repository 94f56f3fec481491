import {html} from "htl";
import {
  example,
  LAST_X,
  sampleTexture,
  tabulate,
  textureCoordinate,
} from "../../../lib/chapters/table-quantization/sampled.js";
import {COLOR} from "../../kit/colors.js";
import {controls, radios} from "../../kit/controls.js";
import {figure} from "../../kit/figure.js";
import {fixed} from "../../kit/format.js";
import {arrow, curve, DASHED, dot, END, graph, label, START} from "../../kit/marks.js";
import {line, plane, rectangle} from "../../kit/plane.js";
import {axes, up, valueReadouts, xHandle} from "./graph.js";

const TABLE = tabulate(8);
const TEXEL = LAST_X / TABLE.length;
/** The texture's bottom and top. It is as wide as the graph. */
const [BOTTOM, TOP] = [-1.5, -0.85];
const COORDINATES: Record<string, (x: number) => number> = {
  "x / 7": (x) => x / LAST_X,
  "from centre to centre": (x) => textureCoordinate(x / LAST_X, TABLE.length),
};

export function texelFigure(): HTMLElement {
  const caption = html`<span>The eight entries as a texture, read with linear filtering. Drag
    <span class="shape">x</span> from one whole number to the next. The arrow should hit the
    <span class="sample">centre</span> of a texel each time, and with the obvious coordinate it does not.</span>`;
  return figure({id: "texel", caption, height: 520}, () => {
    const view = plane({box: [-0.5, -1.95, 7.3, 3.2], label: "A parabola, read from a texture of eight texels"});
    const coordinate = radios({label: "u", values: Object.keys(COORDINATES)}, update);
    const numbers = valueReadouts();
    const at = xHandle(view, 6, 0, update);
    function update(): void {
      const u = COORDINATES[coordinate.value];
      const read = (x: number): number => sampleTexture(TABLE, u(x));
      view.draw(
        axes(),
        curve(
          graph(0, LAST_X, (x) => [x, up(read(x))], 224),
          COLOR.sample,
        ),
        TABLE.map((value, i) => [
          rectangle([i * TEXEL, BOTTOM, (i + 1) * TEXEL, TOP], {
            fill: COLOR.sample,
            "fill-opacity": 0.1,
            stroke: COLOR.muted,
          }),
          dot((i + 0.5) * TEXEL, TOP, COLOR.sample),
          label((i + 0.5) * TEXEL, (BOTTOM + TOP) / 2, fixed(value, 1), COLOR.ink, {class: null}),
          line(i, 0, u(i) * LAST_X, TOP, {stroke: COLOR.muted, "stroke-opacity": 0.4}),
          label(i, 0, String(i), COLOR.muted, {dy: 20}),
        ]),
        label(0, BOTTOM, "u = 0", COLOR.muted, {...START, dy: 11}),
        label(LAST_X, BOTTOM, "u = 1", COLOR.muted, {...END, dy: 11}),
        arrow([at.x, 0], [u(at.x) * LAST_X, TOP], COLOR.shape),
        line(at.x, 0, at.x, up(Math.max(read(at.x), example(at.x))), {stroke: COLOR.shape, ...DASHED}),
        dot(at.x, up(example(at.x)), COLOR.exact, 4.5),
        dot(at.x, up(read(at.x)), COLOR.sample, 4.5),
      );
      numbers.show(at.x, read(at.x));
    }
    update();
    return [view, numbers, controls(coordinate)];
  });
}
