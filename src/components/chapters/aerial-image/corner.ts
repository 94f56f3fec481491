import {html, svg} from "htl";
import type {Box} from "../../../lib/layout/grid.js";
import {COLOR} from "../../kit/colors.js";
import {controls, readout, slider} from "../../kit/controls.js";
import {figure, panel} from "../../kit/figure.js";
import {signed, significant} from "../../kit/format.js";
import {DASHED, label} from "../../kit/marks.js";
import {multiples} from "../../kit/parts.js";
import {gridLines} from "../../kit/pixels.js";
import {line, plane, rectangle} from "../../kit/plane.js";
import {contourMark, nm} from "../../kit/print/parts.js";
import {connect} from "../../kit/worker.js";
import type {PrintSettings} from "./settings.js";
import type {tasks} from "./worker.js";

/** Around the drawn corner, and around the printed one. The unit is a pixel, or more where the optics blur more. */
const FAR: Box = [-3, -3, 1, 1];
const NEAR: Box = [-0.2, -0.2, 0.2, 0.2];
const BAR = 0.1;

export function cornerFigure(settings: PrintSettings): HTMLElement {
  const caption = html`<span>Only the shaded pixel, which holds the <span class="shape">corner</span>, is wrong, by
    64ths. The <span class="sample">edge that prints</span> lies on top of <span class="exact">that of exact pixels</span>,
    until the small square is magnified ten times. Of the settings, the optics and the pixel's size count here. Simulated.</span>`;
  return figure({id: "corner", caption, height: 480}, async () => {
    const {call} = connect<typeof tasks>(import.meta.resolve("./worker.js"));
    const far = plane({box: FAR, label: "A corner and its print", width: 320});
    const near = plane({box: NEAR, label: "The printed corner, magnified", width: 320});
    const panels = multiples(2, 2, [panel("The corner", far), panel("Magnified", near)]);
    const error = slider({
      label: "Error",
      min: -16,
      max: 16,
      step: 1,
      value: 3,
      format: (v) => `${signed(v, 0)} levels`,
    });
    const [moved, rounding] = [readout("moved", "The edge moves by", nm), readout("rounding", "Corner rounding", nm)];
    const {update, element} = settings.drive(
      {pictures: [panels], readouts: [moved, rounding]},
      async ({pixel, options}) => {
        const optics = {...options.optics, passes: 1, correct: "off" as const};
        const {corner, unit, contours, exactContours, measures} = await call("corner", {
          levels: error.value,
          pixel,
          optics,
        });
        const printed = -measures.cornerRounding / (1000 * pixel * unit * Math.SQRT2);
        const inUnits = (shift: number, ...content: Node[]) =>
          svg`<g transform="translate(${shift},${shift}) scale(${1 / unit}) translate(${-corner},${-corner})">${content}</g>`;
        const edges = () => [contourMark(exactContours, COLOR.exact), contourMark(contours, COLOR.sample, DASHED)];
        const frame = {fill: "none", stroke: COLOR.ink};
        const wrong = rectangle([corner - 0.5, corner - 0.5, corner + 0.5, corner + 0.5], {
          fill: COLOR.sample,
          "fill-opacity": 0.2,
        });
        far.draw(
          inUnits(0, wrong, gridLines([0, 0, 2 * corner, 2 * corner]), rectangle([0, 0, corner, corner]), ...edges()),
          svg`<g transform="translate(${printed},${printed})">${rectangle(NEAR, frame)}</g>`,
        );
        const [x, y] = [NEAR[0] + 0.03, NEAR[1] + 0.03];
        const bar = `${significant(BAR * unit * pixel * 1000, 2)} nm`;
        near.draw(
          inUnits(-printed, ...edges()),
          rectangle(NEAR, frame),
          line(x, y, x + BAR, y),
          label(x + BAR / 2, y, bar, COLOR.ink, {dy: -10}),
        );
        moved.set(measures.maxAddedEpe, "sample");
        rounding.set(measures.cornerRounding);
      },
    );
    error.addEventListener("input", update);
    await update();
    return [panels, controls(error, moved, rounding), element];
  });
}
