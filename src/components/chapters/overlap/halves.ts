import {html, svg} from "htl";
import {RULE_NAMES, RULES, type Rule} from "../../../lib/chapters/overlap/overlap.js";
import type {Box} from "../../../lib/layout/grid.js";
import {shapesOf} from "../../../lib/layout/shapes-of.js";
import {prepare} from "../../../lib/raster/engine/render.js";
import {configure} from "../../../lib/raster/methods/index.js";
import {COLOR, severity} from "../../kit/colors.js";
import {controls, readout} from "../../kit/controls.js";
import {figure} from "../../kit/figure.js";
import {significant} from "../../kit/format.js";
import {label} from "../../kit/marks.js";
import {multiples} from "../../kit/parts.js";
import {levelAt, maskGrid} from "../../kit/pixels.js";
import {type Drawing, plane, rectangle} from "../../kit/plane.js";
import {OTHER, TITLES} from "./names.js";

const FIRST: Box = [0, -0.12, 0.5, 1.05];
const pixel = (): SVGElement => rectangle([0, 0, 1, 1], {fill: "none", stroke: COLOR.ink, "stroke-width": 1.5});

/** What each rule takes the pixel to hold. */
function belief(rule: Rule, second: Box): Drawing {
  const share = Math.max(0, Math.min(second[2], 1) - Math.max(second[0], 0));
  const first = rectangle([0, 0, 0.5, 1]);
  if (rule === "add") return [first, rectangle([0.5, 0, 0.5 + share, 1], OTHER)];
  if (rule === "blend") return [first, rectangle([0, 0, 1, share], OTHER)];
  if (rule === "union") {
    const parts = [FIRST, second].map(([x0, , x1]) => rectangle([Math.max(x0, 0), 0, Math.min(x1, 1), 1], {}));
    return svg`<g fill=${COLOR.exact} opacity="0.45">${parts}</g>`;
  }
  const options = {method: "rect-mask"};
  const {method, settings} = configure(options);
  const primitives = prepare(shapesOf(1, 1, {rects: [FIRST, second]}), options);
  const [low = 0, high = 0] = method.micropixels?.(primitives, settings, [0, 0, 1, 1]) ?? [];
  return maskGrid([low, high]);
}

export function halvesFigure(): HTMLElement {
  const caption = html`<span>Slide the <span class="other">second shape</span> over the <span class="shape">first</span>.
    Below is what each rule takes the pixel to hold, and the level that it gives. While both shapes stay inside, adding
    and blending notice nothing at all.</span>`;
  return figure({id: "halves", caption, height: 480}, () => {
    const view = plane({box: [-0.6, -0.2, 1.6, 1.2], label: "Two shapes over one pixel", width: 360});
    const rules = RULE_NAMES.map((rule) => ({
      rule,
      picture: plane({box: [-0.03, -0.03, 1.03, 1.03], label: `The pixel, by the rule ${rule}`, width: 130}),
      level: readout(rule, TITLES[rule], significant),
    }));
    const middle = view.handle({
      name: "second",
      label: "The second shape",
      x: 27 / 64,
      y: 0.5,
      axis: "x",
      within: [-0.25, 0, 1.25, 1],
      step: 1 / 64,
      color: COLOR.other,
      onMove: update,
    });
    function update(): void {
      const second: Box = [middle.x - 0.25, -0.05, middle.x + 0.25, 1.12];
      const shapes = shapesOf(1, 1, {rects: [FIRST, second]});
      const truth = levelAt(RULES.union(shapes), 0, 0);
      view.draw(rectangle(FIRST), rectangle(second, OTHER), pixel(), label(1.3, 0.92, "one pixel"));
      for (const {rule, picture, level} of rules) {
        const value = levelAt(RULES[rule](shapes), 0, 0);
        picture.draw(belief(rule, second), pixel());
        level.set(value, rule === "union" ? "exact" : severity(value - truth));
      }
    }
    update();
    const panels = rules.map(({picture, level}) => html`<div class="panel belief">${controls(level)}${picture}</div>`);
    return [view, multiples(4, 4, panels)];
  });
}
