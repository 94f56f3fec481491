import {html} from "htl";
import {RULE_NAMES, RULES} from "../../../lib/chapters/overlap/overlap.js";
import {compare} from "../../../lib/fidelity/compare.js";
import type {Box} from "../../../lib/layout/grid.js";
import {shapesOf} from "../../../lib/layout/shapes-of.js";
import {COLOR} from "../../kit/colors.js";
import {controls} from "../../kit/controls.js";
import {figure, panel} from "../../kit/figure.js";
import {errorReadout, multiples} from "../../kit/parts.js";
import {gridLines, pixelGrid} from "../../kit/pixels.js";
import {plane, rectangle} from "../../kit/plane.js";
import {OTHER, TITLES} from "./names.js";

const [WIDTH, HEIGHT] = [6, 3];
const BOX: Box = [0, 0, WIDTH, HEIGHT];
const FIRST: Box = [0.5, 0.625, 3.5, 2.5];

export function wireFigure(): HTMLElement {
  const caption = html`<span>One wire in two pieces. As they abut, blending leaves a dark seam. Drag the end of the
    <span class="other">second</span> to the left, into the <span class="shape">first</span>: the seam closes, and now
    both blending and adding make the wire bulge. Errors are framed.</span>`;
  return figure({id: "wire", caption, height: 660}, () => {
    const view = plane({box: BOX, label: "Two rectangles that make one wire", width: 328});
    const rules = RULE_NAMES.map((rule) => ({
      rule,
      picture: plane({box: BOX, label: `The wire's pixels, by the rule ${rule}`}),
      error: errorReadout(rule, "Largest error"),
    }));
    const end = view.handle({
      name: "end",
      label: "The left end of the second piece",
      x: FIRST[2],
      y: (FIRST[1] + FIRST[3]) / 2,
      axis: "x",
      within: [1, 0, 4.5, HEIGHT],
      step: 1 / 32,
      color: COLOR.other,
      onMove: update,
    });
    function update(): void {
      const second: Box = [end.x, FIRST[1], 5.5, FIRST[3]];
      const shapes = shapesOf(WIDTH, HEIGHT, {rects: [FIRST, second]});
      const reference = RULES.union(shapes);
      view.draw(gridLines(BOX), rectangle(FIRST), rectangle(second, OTHER));
      for (const {rule, picture, error} of rules) {
        const map = RULES[rule](shapes);
        picture.draw(pixelGrid(map, {numbers: true, reference}));
        error.show(compare(map, reference).worst?.error ?? 0);
      }
    }
    update();
    const panels = rules.map(({rule, picture, error}) => panel(TITLES[rule], picture, controls(error)));
    return [view, multiples(2, 2, panels)];
  });
}
