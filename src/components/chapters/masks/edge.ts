import {html} from "htl";
import {LEVELS} from "../../../lib/base/grey-map.js";
import {doseAt, printedEdge, rowOf} from "../../../lib/chapters/masks/exposure.js";
import {COLOR, grey} from "../../kit/colors.js";
import {controls, readout, slider} from "../../kit/controls.js";
import {figure} from "../../kit/figure.js";
import {fixed, signed} from "../../kit/format.js";
import {curve, DASHED, dot, END, graph, label} from "../../kit/marks.js";
import {gridLines} from "../../kit/pixels.js";
import {line, plane, rectangle, text} from "../../kit/plane.js";

const WIDTH = 9;
/** The bottom of each strip. The dose rises by GAIN from none to full. */
const [DRAWN, PIXELS, DOSE, PRINTED, GAIN] = [4.15, 2.9, 0.85, 0.1, 1.7];
const CAPTION = {...END, dx: -6};

/** `pixel` is in nm. */
export function edgeFigure(pixel: number): HTMLElement {
  const caption = html`<span>Drag the <span class="shape">drawn edge</span>. Only one pixel changes, but the optics blur
    it into its neighbours, so the <span class="sample">light</span> slides sideways and the printed edge follows. Then
    take the grey levels away. The blur and the resist are simulated.</span>`;
  return figure({id: "edge", caption, height: 450}, () => {
    const view = plane({box: [0, 0, WIDTH, 4.9], label: "An edge as drawn, as pixels, as light and as printed"});
    const format = (steps: number): string => (steps === 1 ? "black and white" : `0 to ${steps}`);
    const levels = slider({label: "Grey levels", values: [1, 2, 4, 8, 16, 32, LEVELS], value: LEVELS, format}, update);
    const inNanometres = (pixels: number): string => `${fixed(pixels * pixel, 1)} nm`;
    const drawn = readout("drawn", "Drawn at", inNanometres);
    const printed = readout("printed", "Printed at", inNanometres);
    const miss = readout("miss", "Misses by", (pixels) => `${signed(pixels * pixel, 1)} nm`);
    const level = readout("level", "The edge's pixel", (value) => `${value} of ${levels.value}`);
    const edge = view.handle({
      name: "edge",
      label: "Position of the edge",
      x: 4 + 19 / 64,
      y: DRAWN + 0.3,
      axis: "x",
      within: [2, 0, WIDTH - 2, 5],
      step: 1 / 128,
      onMove: update,
    });
    function update(): void {
      const row = rowOf(edge.x, WIDTH, levels.value);
      const at = printedEdge(row);
      const dose = graph(0, WIDTH, (x) => [x, DOSE + GAIN * doseAt(row, x)]);
      const half = DOSE + GAIN / 2;
      view.draw(
        rectangle([-1, DRAWN, edge.x, DRAWN + 0.6]),
        label(WIDTH, DRAWN + 0.3, "as drawn", COLOR.shape, CAPTION),
        row.map((light, x) => [
          rectangle([x, PIXELS, x + 1, PIXELS + 1], {fill: grey(light)}),
          text(x + 0.5, PIXELS + 0.5, String(light * levels.value), {fill: light > 0.46 ? "#000" : "#fff"}),
        ]),
        gridLines([0, PIXELS, WIDTH, PIXELS + 1], 1, {"stroke-opacity": 0.8}),
        curve([[0, DOSE], ...dose], "none", {fill: COLOR.sample, "fill-opacity": 0.14}),
        curve(dose, COLOR.sample),
        label(WIDTH, DOSE, "light on the plate", COLOR.sample, {...CAPTION, dy: -11}),
        line(0, half, WIDTH, half, {stroke: COLOR.muted, ...DASHED}),
        label(WIDTH, half, "the resist's threshold", COLOR.muted, {...CAPTION, dy: -11}),
        rectangle([0, PRINTED, at, PRINTED + 0.5], {fill: COLOR.muted}),
        label(WIDTH, PRINTED + 0.25, "as printed", COLOR.ink, CAPTION),
        line(edge.x, 0, edge.x, DRAWN, {stroke: COLOR.shape, ...DASHED}),
        line(at, PRINTED, at, half, {stroke: COLOR.ink}),
        dot(at, half, COLOR.ink),
      );
      drawn.set(edge.x, "shape");
      level.set(row[Math.floor(edge.x)] * levels.value);
      printed.set(at);
      miss.set(at - edge.x);
    }
    update();
    return [view, controls(drawn, level, printed, miss), controls(levels)];
  });
}
