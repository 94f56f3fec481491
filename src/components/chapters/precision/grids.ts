import {html} from "htl";
import {LEVELS} from "../../../lib/base/grey-map.js";
import {spacingAt} from "../../../lib/chapters/precision/cancellation.js";
import {STAMP_HEIGHT, STAMP_WIDTH} from "../../../lib/layout/grid.js";
import {SUBPIXELS} from "../../../lib/layout/shapes.js";
import {UNIT} from "../../../lib/raster/methods/shared/trapezoid/records.js";
import {COLOR, severity} from "../../kit/colors.js";
import {controls, readout, slider} from "../../kit/controls.js";
import {figure} from "../../kit/figure.js";
import {count, fixed, significant} from "../../kit/format.js";
import {DASHED, label} from "../../kit/marks.js";
import {errorReadout} from "../../kit/parts.js";
import {line, plane, rectangle} from "../../kit/plane.js";
import {table} from "../../kit/table.js";

/** In nm. */
export const PIXEL = 100;
/** Pixels across a mask of 150 mm. */
export const MASK_SIDE = 150e6 / PIXEL;

export function spacingFigure(): HTMLElement {
  const caption = html`<span>One pixel, and every <span class="sample">position that a float32 can hold</span> in it.
    Drag the <span class="shape">edge</span>, and the stored one hops from mark to mark. Then bring the pixel nearer to
    the origin.</span>`;
  return figure({id: "spacing", caption, height: 330}, () => {
    const view = plane({box: [-0.08, -0.07, 1.08, 0.27], label: "The float32 values within one pixel"});
    const values = [15, 16, 17, 18, 19, 20, 21, 22].map((power) => 2 ** power);
    const pixel = slider({label: "Pixel number", values, value: 2 ** 20, format: (v) => count(v)}, update);
    const wanted = readout("wanted", "Drawn at", (x) => fixed(x, 3));
    const stored = readout("stored", "Stored at", (x) => fixed(x, 3));
    const error = errorReadout("error", "Error in grey levels");
    const within = [0, 0, 1, 1] as const;
    const edge = view.handle({
      name: "edge",
      label: "The edge",
      x: 0.43,
      y: 0.21,
      axis: "x",
      within,
      step: 0.005,
      onMove: update,
    });
    function update(): void {
      const spacing = spacingAt(pixel.value);
      const held = Math.fround(pixel.value + edge.x) - pixel.value;
      view.draw(
        rectangle([-1, 0.17, edge.x, 0.25]),
        rectangle([0, 0.04, held, 0.12], {fill: COLOR.sample, "fill-opacity": 0.3}),
        Array.from({length: 1 / spacing + 1}, (_, i) =>
          line(i * spacing, 0, i * spacing, 0.04, {stroke: COLOR.sample}),
        ),
        line(held, 0, held, 0.12, {stroke: COLOR.sample, "stroke-width": 3}),
        rectangle([0, 0.04, 1, 0.12], {fill: "none", stroke: COLOR.ink}),
        line(edge.x, 0, edge.x, 0.17, {stroke: COLOR.shape, ...DASHED}),
        [0, 1].map((x) => label(x, 0, x ? "+1" : count(pixel.value), COLOR.muted, {dy: 12, dx: x ? 0 : 8})),
      );
      wanted.set(edge.x, "shape");
      stored.set(held, "sample");
      error.show((held - edge.x) * LEVELS);
    }
    update();
    return [view, controls(wanted, stored, error), controls(pixel)];
  });
}

export function gridTable(): HTMLElement {
  const steps: [grid: string, step: number][] = [
    ["float32 at the far side of a mask", spacingAt(MASK_SIDE)],
    ["A layout file's usual unit, 1 nm", 1 / PIXEL],
    [`16-bit integers across ${STAMP_WIDTH} pixels`, STAMP_WIDTH / 2 ** 16],
    ["float32 at the top of a stamp", spacingAt(STAMP_HEIGHT - 1)],
    ["Micropixel's records on the GPU", 1 / UNIT],
    ["Micropixel's shapes on the CPU", 1 / SUBPIXELS],
  ];
  return table({
    id: "grids",
    caption: `Coordinate grids, for pixels of ${PIXEL} nm and a mask of 150 mm. Rounding moves an edge by up to half a
      step. The last column is that, in grey levels of a vertical edge.`,
    rows: steps.map(([grid, step]) => ({grid, steps: 1 / step, error: (step / 2) * LEVELS})),
    columns: [
      {key: "grid", label: "Grid"},
      {key: "steps", label: "Steps in a pixel", format: (value) => count(value)},
      {
        key: "error",
        label: "Largest error",
        format: (value) => significant(value, 2),
        render: (text, {error}) => html`<span class=${severity(error)}>${text}</span>`,
      },
    ],
  });
}
