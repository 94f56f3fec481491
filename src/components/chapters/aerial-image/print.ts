import {html, svg} from "htl";
import {PIXEL} from "../../../lib/chapters/aerial-image/print-experiments.js";
import type {Box} from "../../../lib/layout/grid.js";
import {sceneOf} from "../../../lib/layout/requery.js";
import {shapesOf} from "../../../lib/layout/shapes-of.js";
import {controls} from "../../kit/controls.js";
import {figure, panel} from "../../kit/figure.js";
import {DASHED} from "../../kit/marks.js";
import {PALETTE} from "../../kit/palette.js";
import {greyRgb, multiples, paint} from "../../kit/parts.js";
import {pixelGrid} from "../../kit/pixels.js";
import {plane, polygon} from "../../kit/plane.js";
import {contourMark, doseMap, startPrinter} from "../../kit/print/parts.js";
import {printNumbers} from "./numbers.js";
import type {PrintSettings} from "./settings.js";

/** The figure's unit is the thesis's pixel, or the pixel that is chosen if that is larger. */
const [WIDTH, HEIGHT] = [11, 9];
const BOX: Box = [0, 0, WIDTH, HEIGHT];
/** Samples of the image to one unit. */
const FINE = 24;

export function printFigure(settings: PrintSettings): HTMLElement {
  const caption = html`<span>Drag the <span class="shape">corner</span>. The lens blurs the pixels, and the resist
    keeps what is bright enough. The <span class="sample">edge that these pixels print</span> stays close to the
    <span class="exact">one that the shape itself would</span>, and both miss its corners by far more. The log-slope is
    how steeply the light falls at the edge. Of several passes, the first is shown. Simulated.</span>`;
  return figure({id: "print", caption, height: 440}, async () => {
    const {call} = startPrinter();
    const canvas = document.createElement("canvas");
    const pixels = plane({box: BOX, label: "An L-shaped line as grey pixels"});
    const dose = plane({box: BOX, label: "The light in the resist, and the edges that print", canvas});
    const panels = multiples(2, 1, [panel("Grey pixels", pixels), panel("Light in the resist", dose)]);
    const {readouts, show} = printNumbers();
    const {update, element} = settings.drive({pictures: [panels], readouts}, async ({pixel, options}) => {
      const points = [1, 1, 10, 1, 10, corner.y, corner.x, corner.y, corner.x, 8, 1, 8];
      const size = Math.min(1, pixel / PIXEL);
      const [columns, rows] = [WIDTH, HEIGHT].map((side) => Math.ceil(side / size - 1e-9));
      const shapes = shapesOf(columns, rows, {polygons: [points.map((length) => length / size)]});
      const oversample = Math.ceil(FINE * size);
      const print = await call("print", {shapes, grid: sceneOf(shapes, pixel).grid, options: {...options, oversample}});
      const scaled = (...content: Node[]) => svg`<g transform="scale(${size})">${content}</g>`;
      pixels.draw(scaled(pixelGrid(print.pixels, {numbers: size === 1})), polygon(points, {class: "outline"}));
      const {width, height, values} = doseMap(print.image);
      const [across, up] = [WIDTH, HEIGHT].map((side) => Math.round((side / size) * oversample));
      paint(canvas, across, up, (column, row) => greyRgb(values[(height - up + row) * width + column]));
      dose.draw(
        polygon(points, {fill: "none", stroke: PALETTE.shape, "stroke-width": 1.5}),
        scaled(contourMark(print.trueContours, PALETTE.exact), contourMark(print.contours, PALETTE.sample, DASHED)),
      );
      show(print.measures);
    });
    const within: Box = [3, 3, 7, 6];
    const corner = pixels.handle({
      name: "corner",
      label: "Inner corner",
      x: 4.25,
      y: 4.25,
      within,
      step: 1 / 64,
      onMove: update,
    });
    await update();
    return [panels, controls(...readouts), element];
  });
}
