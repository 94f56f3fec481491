import {html} from "htl";
import {PIXEL} from "../../../lib/chapters/aerial-image/print-experiments.js";
import type {Box} from "../../../lib/layout/grid.js";
import {sceneOf} from "../../../lib/layout/requery.js";
import {shapesOf} from "../../../lib/layout/shapes-of.js";
import {render} from "../../../lib/raster/engine/render.js";
import {controls, readout} from "../../kit/controls.js";
import {figure, panel} from "../../kit/figure.js";
import {DASHED} from "../../kit/marks.js";
import {PALETTE} from "../../kit/palette.js";
import {greyRgb, multiples, paint} from "../../kit/parts.js";
import {pixelGrid} from "../../kit/pixels.js";
import {plane, polygon} from "../../kit/plane.js";
import {contourMark, doseMap, follower, nm, startPrinter} from "../../kit/print/parts.js";

const [WIDTH, HEIGHT] = [11, 9];
const BOX: Box = [0, 0, WIDTH, HEIGHT];

export function printFigure(): HTMLElement {
  const caption = html`<span>Drag the <span class="shape">corner</span>. The lens blurs the pixels, and the resist
    keeps what is bright enough. The <span class="sample">edge that these pixels print</span> stays within a few
    nanometres of the <span class="exact">one that the shape itself would</span>, and both miss its corners by far more.
    The log-slope is how steeply the light falls at the edge. A pixel is 100 nm. Simulated.</span>`;
  return figure({id: "print", caption, height: 400}, async () => {
    const {call} = startPrinter();
    const canvas = document.createElement("canvas");
    const pixels = plane({box: BOX, label: "An L-shaped line as grey pixels"});
    const dose = plane({box: BOX, label: "The light in the resist, and the edges that print", canvas});
    const numbers = {
      maxEpe: readout("epe", "Largest edge error", nm),
      maxWidthError: readout("width", "Largest width error", nm),
      cornerRounding: readout("rounding", "Corner rounding", nm),
      nils: readout("nils", "Log-slope"),
    };
    const outline = (): number[] => [1, 1, 10, 1, 10, corner.y, corner.x, corner.y, corner.x, 8, 1, 8];
    const shapes = () => shapesOf(WIDTH, HEIGHT, {polygons: [outline()]});
    const {update, status} = follower(async () => {
      const [points, drawn] = [outline(), shapes()];
      const print = await call("print", {shapes: drawn, grid: sceneOf(drawn, PIXEL).grid, options: {oversample: 24}});
      const {width, height, values} = doseMap(print.image);
      paint(canvas, width, height, (column, row) => greyRgb(values[row * width + column]));
      dose.draw(
        polygon(points, {fill: "none", stroke: PALETTE.shape, "stroke-width": 1.5}),
        contourMark(print.trueContours, PALETTE.exact),
        contourMark(print.contours, PALETTE.sample, DASHED),
      );
      for (const [key, number] of Object.entries(numbers)) number.set(print.measures[key as keyof typeof numbers]);
    });
    function move(): Promise<void> {
      pixels.draw(pixelGrid(render(shapes()), {numbers: true}), polygon(outline(), {class: "outline"}));
      return update();
    }
    const within: Box = [3, 3, 7, 6];
    const corner = pixels.handle({
      name: "corner",
      label: "Inner corner",
      x: 4.25,
      y: 4.25,
      within,
      step: 1 / 64,
      onMove: move,
    });
    await move();
    const panels = multiples(2, 1, [panel("Grey pixels", pixels), panel("Light in the resist", dose)]);
    return [panels, controls(...Object.values(numbers)), status];
  });
}
