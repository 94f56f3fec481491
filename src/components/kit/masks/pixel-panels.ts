// One pixel under several methods side by side, each with the same handles. Most figures of both chapters are this.
import {html, svg} from "htl";
import type {Box} from "../../../lib/layout/grid.js";
import {shapesOf} from "../../../lib/layout/shapes-of.js";
import {prepare, render} from "../../../lib/raster/engine/render.js";
import type {BuiltInOptions} from "../../../lib/raster/methods/index.js";
import {configure} from "../../../lib/raster/methods/index.js";
import {severity} from "../colors.js";
import {controls, readout} from "../controls.js";
import {panel} from "../figure.js";
import {fixed, signed, significant} from "../format.js";
import type {HandleOptions} from "../handle.js";
import {errorMark, levelAt, maskGrid} from "../pixels.js";
import {plane, polygon} from "../plane.js";

/** The pixel is the unit square, with a little of its neighbours around it. */
export const AROUND: Box = [-0.1, -0.1, 1.1, 1.1];

/** x, y of each vertex, from the pixel's lower-left corner and less than a pixel outside it. */
export type Outline = readonly number[];
export type Point = {readonly x: number; readonly y: number};

export function boxOutline(x0: number, y0: number, x1: number, y1: number): Outline {
  return [x0, y0, x1, y0, x1, y1, x0, y1];
}

/** The pixel is the middle one of nine, so that the stamp's border cuts no shape. */
function stampOf(outlines: readonly Outline[]) {
  return shapesOf(3, 3, {polygons: outlines.map((outline) => outline.map((c) => c + 1))});
}

/** The pixel's grey level before rounding. Without options it is the exact one. */
export function levelOf(outlines: readonly Outline[], options: BuiltInOptions = {}): number {
  return levelAt(render(stampOf(outlines), {...options, float: true}), 1, 1);
}

/** The method's own micropixels. With `holes`, the dark ones are marked as errors. */
function drawMicropixels(outlines: readonly Outline[], options: BuiltInOptions, holes?: boolean): Node[] {
  const {method, settings} = configure(options);
  const words = method.micropixels?.(prepare(stampOf(outlines), options), settings, [1, 1, 2, 2]) ?? [];
  const side = settings.supersample;
  const grids = Array.from({length: side * side}, (_, i) =>
    maskGrid([words[2 * i], words[2 * i + 1]], {x: (i % side) / side, y: Math.floor(i / side) / side, size: 1 / side}),
  );
  if (!holes) return grids;
  const dark = Array.from({length: 64}, (_, bit) => bit).filter((bit) => !((words[bit >> 5] >> (bit & 31)) & 1));
  const marks = dark.map((bit) => errorMark(bit & 7, bit >> 3, dark.length));
  return [...grids, svg`<g transform="scale(0.125)">${marks}</g>`];
}

export interface Variant {
  /** Tests find its readouts as `level-NAME` and `error-NAME`, and its handles as `HANDLE-NAME`. */
  readonly name: string;
  readonly title?: string;
  readonly options: BuiltInOptions;
}

export interface PixelPanelsOptions {
  readonly variants: readonly Variant[];
  readonly handles: readonly Omit<HandleOptions, "onMove">[];
  /** The shapes, given where the handles are. */
  shapes(points: readonly Point[]): readonly Outline[];
  /** Shown after the exact level, such as controls. Any `input` event from within redraws the panels. */
  readonly beside?: readonly Node[];
  /** The shapes cover the pixel, so that a dark micropixel is a seam. */
  readonly holes?: boolean;
  onDraw?(points: readonly Point[]): void;
}

export function pixelPanels({variants, handles, shapes, beside = [], holes, onDraw}: PixelPanelsOptions): Node[] {
  const points: Point[] = handles.map(({x, y}) => ({x, y}));
  const exact = readout("exact", "Exact level");
  const panels = variants.map(({name, title, options}) => {
    const view = plane({box: AROUND, label: `One pixel's micropixels: ${title ?? name}`, width: 270});
    const knobs = handles.map((handle, i) =>
      view.handle({
        within: [0, 0, 1, 1],
        ...handle,
        name: `${handle.name}-${name}`,
        onMove(x, y) {
          points[i] = {x, y};
          update();
        },
      }),
    );
    const level = readout(`level-${name}`, "Level", (value) =>
      Number.isInteger(value) ? String(value) : fixed(value),
    );
    const error = readout(`error-${name}`, "Error", signed);
    const element = panel(title ?? html`<code>${name}</code>`, view, controls(level, error));
    return {options, view, knobs, level, error, element};
  });
  function update(): void {
    const outlines = shapes(points);
    const truth = levelOf(outlines);
    exact.set(truth, "exact");
    for (const {options, view, knobs, level, error} of panels) {
      for (const [i, knob] of knobs.entries()) knob.moveTo(points[i].x, points[i].y);
      const rendered = levelOf(outlines, options);
      level.set(rendered, "sample");
      error.set(rendered - truth, severity(rendered - truth));
      const crowded = outlines.length > 3;
      const look = (i: number): object =>
        crowded ? {class: "geometry", style: {strokeWidth: 0.3}} : {class: i % 2 ? "geometry other" : "geometry"};
      view.draw(
        drawMicropixels(outlines, options, holes),
        outlines.map((outline, i) => polygon(outline, look(i))),
      );
    }
    onDraw?.(points);
  }
  const below = controls(exact, ...beside);
  below.addEventListener("input", update);
  update();
  return [html`<div class="mask-panels">${panels.map(({element}) => element)}</div>`, below];
}

/** A length in pixels, as the number of micropixels that it spans. */
export function inMicropixels(length: number): string {
  return `${significant(8 * length)} micropixel${8 * length === 1 ? "" : "s"}`;
}
