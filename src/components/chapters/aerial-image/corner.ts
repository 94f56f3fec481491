import {html} from "htl";
import {PIXEL} from "../../../lib/chapters/aerial-image/print-experiments.js";
import type {Box} from "../../../lib/layout/grid.js";
import {COLOR} from "../../kit/colors.js";
import {controls, readout, slider} from "../../kit/controls.js";
import {figure, panel} from "../../kit/figure.js";
import {signed} from "../../kit/format.js";
import {DASHED, label} from "../../kit/marks.js";
import {multiples} from "../../kit/parts.js";
import {gridLines} from "../../kit/pixels.js";
import {line, plane, rectangle} from "../../kit/plane.js";
import {contourMark, follower, nm} from "../../kit/print/parts.js";
import {connect} from "../../kit/worker.js";
import type {tasks} from "./worker.js";

const FAR: Box = [1.5, 1.5, 5.5, 5.5];
const NEAR: Box = [3.85, 3.85, 4.25, 4.25];
const TEN_NM = 0.01 / PIXEL;

export function cornerFigure(): HTMLElement {
  const caption = html`<span>Only the shaded pixel, which holds the <span class="shape">corner</span>, is wrong. The
    <span class="sample">edge that prints</span> lies on top of <span class="exact">that of exact pixels</span>, until
    the small square is magnified ten times. Simulated.</span>`;
  return figure({id: "corner", caption, height: 440}, async () => {
    const {call} = connect<typeof tasks>(import.meta.resolve("./worker.js"));
    const far = plane({box: FAR, label: "A corner and its print", width: 320});
    const near = plane({box: NEAR, label: "The printed corner, magnified", width: 320});
    const error = slider({
      label: "Error",
      min: -16,
      max: 16,
      step: 1,
      value: 3,
      format: (v) => `${signed(v, 0)} levels`,
    });
    const [moved, rounding] = [readout("moved", "The edge moves by", nm), readout("rounding", "Corner rounding", nm)];
    const exact = await call("corner", 0);
    const {update, status} = follower(async () => {
      const {contours, measures} = await call("corner", error.value);
      const edges = () => [contourMark(exact.contours, COLOR.exact), contourMark(contours, COLOR.sample, DASHED)];
      const frame = {fill: "none", stroke: COLOR.ink};
      const [x, y] = [NEAR[0] + 0.03, NEAR[1] + 0.03];
      far.draw(
        rectangle([4, 4, 5, 5], {fill: COLOR.sample, "fill-opacity": 0.2}),
        gridLines([1, 1, 6, 6]),
        rectangle([0, 0, 4.5, 4.5]),
        edges(),
        rectangle(NEAR, frame),
      );
      near.draw(
        edges(),
        rectangle(NEAR, frame),
        line(x, y, x + TEN_NM, y),
        label(x + TEN_NM / 2, y, "10 nm", COLOR.ink, {dy: -10}),
      );
      moved.set(measures.maxAddedEpe, "sample");
      rounding.set(measures.cornerRounding);
    });
    error.addEventListener("input", update);
    await update();
    return [
      multiples(2, 2, [panel("Four pixels across", far), panel("Magnified", near)]),
      controls(error, moved, rounding),
      status,
    ];
  });
}
