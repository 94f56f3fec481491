import {html} from "htl";
import {LEVELS} from "../../../lib/base/grey-map.js";
import {COLOR, grey} from "../../kit/colors.js";
import {controls, readout} from "../../kit/controls.js";
import {figure} from "../../kit/figure.js";
import {arrow, END, label, START} from "../../kit/marks.js";
import {line, plane, polygon, rectangle} from "../../kit/plane.js";

/** The beam is one unit thick, as is the gap in the stop, so a shift of one unit blocks it all. */
const [MIRROR, STOP, PLATE] = [2, 6.5, 9];

export function mirrorFigure(): HTMLElement {
  const caption = html`<span>One mirror, as a schematic. Drag its <span class="sample">beam</span>: the more the mirror
    tilts, the more of the light misses the opening, and the darker its pixel. A mirror this small diffracts the light
    more than it aims it, but the effect is the same.</span>`;
  return figure({id: "mirror", caption, height: 300}, () => {
    const view = plane({box: [0, -1.5, 11, 2.4], label: "A tilted mirror sends part of its beam past a stop"});
    const level = readout("level", "Grey level", (value) => `${value} of ${LEVELS}`);
    const beam = view.handle({
      name: "beam",
      label: "Where the beam meets the stop",
      x: STOP - 0.5,
      y: 3 / 8,
      axis: "y",
      within: [0, 0, 11, 1],
      step: 1 / LEVELS,
      color: COLOR.sample,
      onMove: update,
    });
    function update(): void {
      const shift = beam.y;
      // The flash comes from above, and a mirror turns the beam by twice its own tilt.
      const normal = Math.PI / 4 + Math.atan2(shift, STOP - MIRROR) / 2;
      const reach = 0.5 * Math.tan(normal);
      const [top, bottom] = [MIRROR - reach, MIRROR + reach];
      const light = {fill: COLOR.sample, "fill-opacity": 0.25};
      const bar = {stroke: COLOR.ink, "stroke-width": 5};
      view.draw(
        polygon([top, 2.4, top, 0.5, bottom, -0.5, bottom, 2.4], light),
        polygon([top, 0.5, STOP, shift + 0.5, STOP, shift - 0.5, bottom, -0.5], light),
        rectangle([STOP, shift - 0.5, PLATE, 0.5], light),
        arrow([MIRROR, 2.1], [MIRROR, 1.2], COLOR.sample),
        line(top, 0.5, bottom, -0.5, {...bar, "stroke-linecap": "round"}),
        line(STOP, 0.5, STOP, 1.8, bar),
        line(STOP, -0.5, STOP, -1.3, bar),
        rectangle([PLATE, -0.5, PLATE + 1, 0.5], {fill: grey(1 - shift), stroke: "#808080"}),
        label(bottom, 1.9, "laser flash", COLOR.sample, {...START, dx: 6}),
        label(MIRROR, -0.95, "mirror", COLOR.ink),
        label(STOP, -0.95, "stop", COLOR.ink, {...END, dx: -8}),
        label(PLATE + 0.5, -0.95, "its pixel", COLOR.ink),
      );
      level.set((1 - shift) * LEVELS);
    }
    update();
    return [view, controls(level)];
  });
}
