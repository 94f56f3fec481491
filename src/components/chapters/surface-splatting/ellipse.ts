import {html} from "htl";
import {degrees} from "../../../lib/chapters/surface-splatting/arctangent.js";
import {FLOAT64} from "../../../lib/chapters/surface-splatting/arithmetic.js";
import {CUTOFF} from "../../../lib/chapters/surface-splatting/cloud.js";
import {axesOf, type Conic, conicAt, outlineError, spreadOf} from "../../../lib/chapters/surface-splatting/ellipse.js";
import {
  ANGLE_BITS,
  angleOfBits,
  axesBits,
  axesFormat,
  conicFormat,
  MANTISSA_BITS,
  matchingBits,
  REFERENCE,
} from "../../../lib/chapters/surface-splatting/formats.js";
import {DEFAULTS} from "../../../lib/chapters/surface-splatting/project.js";
import {COLOR} from "../../kit/colors.js";
import {controls, readout, slider} from "../../kit/controls.js";
import {figure} from "../../kit/figure.js";
import {fixed, percent} from "../../kit/format.js";
import {curve, DASHED, graph, label, type Point} from "../../kit/marks.js";
import {gridLines} from "../../kit/pixels.js";
import {line, plane, rectangle} from "../../kit/plane.js";

const BOX = [-80, -48, 80, 48] as const;
/** Far outside the picture, for the directions in which a conic does not close. */
const FAR = 1000;

function outline(conic: Conic): Point[] {
  const at = (angle: number): Point => {
    const [x, y] = [Math.cos(angle), Math.sin(angle)];
    const radius = Math.max(conicAt(conic, x, y), FAR ** -2) ** -0.5;
    return [radius * x, radius * y];
  };
  return graph(0, 2 * Math.PI, at, 1440);
}

export function ellipseFigure(): HTMLElement {
  const caption = html`<span>Drag the splat's two <span class="shape">tangents</span>. A square is 8 pixels wide. The
    <span class="exact">true ellipse</span> and its box are set against two of about equal cost: one sent as
    <span class="sample">axes and an angle</span>, and one as <span class="other">three fixed-point coefficients</span>.
    The sliders start at the chip's bits. Shrink the splat, and the coefficients catch up.</span>`;
  return figure({id: "ellipse", caption, height: 540}, () => {
    const view = plane({box: BOX, label: "One splat's true and quantized ellipses"});
    const angle = slider({label: "Angle bits", min: 2, max: 12, step: 1, value: ANGLE_BITS}, update);
    const mantissa = slider({label: "Mantissa bits", min: 0, max: 12, step: 1, value: MANTISSA_BITS}, update);
    const titles = [html`<span></span>`, html`<span></span>`];
    const errors = ["axes", "conic"].map((name, i) => readout(name, titles[i], (share) => percent(share, 2)));
    const turned = readout("angle", "Angle off by", (value) => `${fixed(value)}°`);
    const tangents = [
      view.handle({name: "u", label: "The tangent u", x: 64, y: 18, step: 0.5, onMove: update}),
      view.handle({name: "v", label: "The tangent v", x: -8, y: 26, step: 0.5, onMove: update}),
    ];
    function update(): void {
      const [u, v] = tangents.map(({x, y}) => [x / CUTOFF, y / CUTOFF]);
      const spread = spreadOf(u, v, DEFAULTS.filter, FLOAT64);
      const bits = axesBits(mantissa.value, angle.value);
      const arctangent = angleOfBits(angle.value);
      const formats = [REFERENCE, axesFormat(mantissa.value, arctangent), conicFormat(matchingBits(bits))];
      const [truth, axes, conic] = formats.map((format) => format.store(spread));
      const [across, up] = truth.extent;
      view.draw(
        gridLines(BOX, 8, {"stroke-opacity": 0.15}),
        rectangle([-across, -up, across, up], {fill: "none", stroke: COLOR.exact, ...DASHED}),
        curve(outline(truth), COLOR.exact, {
          "stroke-width": 6,
          "stroke-opacity": 0.45,
          fill: COLOR.exact,
          "fill-opacity": 0.1,
        }),
        curve(outline(conic), COLOR.other, {"stroke-dasharray": "7 4"}),
        curve(outline(axes), COLOR.sample),
        tangents.map(({x, y}, i) => [
          line(0, 0, x, y, {stroke: COLOR.shape, "stroke-width": 2}),
          label(x / 2, y / 2, "uv"[i], COLOR.shape, {dx: -9, dy: -9}),
        ]),
      );
      titles[0].textContent = `Radius off by, with axes (${bits} bits)`;
      titles[1].textContent = `With coefficients (${3 * matchingBits(bits)} bits)`;
      for (const [i, stored] of [axes, conic].entries()) {
        const error = outlineError(stored, truth);
        errors[i].set(Number.isFinite(error) ? error : "not closed", ["sample", "other"][i]);
      }
      const {slope} = axesOf(spread, FLOAT64);
      turned.set(degrees(Math.abs(arctangent(slope) - Math.atan(slope))), "sample");
    }
    update();
    return [view, controls(turned, ...errors), controls(angle, mantissa)];
  });
}
