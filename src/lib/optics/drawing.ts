// Printed contours as files.

import {type Primitives, primitiveAt, primitiveCount} from "../geometry/primitives.js";
import {type Grid, gridBox} from "../layout/grid.js";
import {tidy} from "../layout/window.js";
import {describeOptics, type OpticalSettings} from "./settings.js";
import type {PrintMeasures} from "./tally.js";

/** Outlines are x, y, x, y, … in pixels of the grid. */
export interface Printed {
  readonly grid: Grid;
  readonly optics: OpticalSettings;
  readonly measures: PrintMeasures;
  readonly contours: readonly Float64Array[];
  readonly trueContours: readonly Float64Array[];
}

/** SVG path data, with y up. */
export function pathOf(outlines: readonly ArrayLike<number>[], decimals = 3): string {
  const rounded = (value: number): number => Math.round(value * 10 ** decimals) / 10 ** decimals;
  return outlines.map((outline) => `M${Array.from(outline, rounded).join(" ")}z`).join("");
}

/** In µm on the mask, to a hundredth of a nanometre. */
export function printedJson({grid, optics, measures, contours, trueContours}: Printed): string {
  const box = gridBox(grid);
  const points = (outline: Float64Array): number[][] =>
    Array.from({length: outline.length / 2}, (_, i) =>
      [0, 1].map((axis) => Math.round((box[axis] + outline[2 * i + axis] * grid.pixel) * 1e5) / 1e5),
    );
  const facts = {format: "micropixel-print", version: 1, units: "um", pixel: grid.pixel, window: box.map(tidy)};
  const outlines = {contours: contours.map(points), trueContours: trueContours.map(points)};
  return `${JSON.stringify({...facts, optics, measures, ...outlines})}\n`;
}

const LONGER_SIDE = 1000;

/** The drawn shapes in blue, the true geometry's print in green, and the method's in amber. */
export function printedSvg({grid, optics, contours, trueContours}: Printed, drawn: Primitives): string {
  const {width, height} = grid;
  const scale = LONGER_SIDE / Math.max(width, height);
  const shapes = Array.from({length: primitiveCount(drawn)}, (_, i) => {
    const [y0, y1, left0, right0, left1, right1] = primitiveAt(drawn, i);
    return [left0, y0, right0, y0, right1, y1, left1, y1];
  });
  const stroke = (color: string): string =>
    `fill="none" stroke="${color}" stroke-width="${Math.min(0.01 / grid.pixel, 1.5 / scale).toPrecision(2)}" stroke-linejoin="round"`;
  const size = `width="${Math.ceil(width * scale)}" height="${Math.ceil(height * scale)}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${width} ${height}">
<title>Simulated print of ${gridBox(grid).map(tidy).join(",")} µm with ${describeOptics(optics)}. One unit is a pixel of ${grid.pixel} µm.</title>
<rect width="${width}" height="${height}" fill="#fff"/>
<g transform="matrix(1 0 0 -1 0 ${height})">
<path id="drawn" fill="#cfe0f7" d="${pathOf(shapes)}"/>
<path id="true" ${stroke("#12805c")} d="${pathOf(trueContours)}"/>
<path id="printed" ${stroke("#c77700")} d="${pathOf(contours)}"/>
</g>
</svg>
`;
}
