// The small experiments of the chapter on the aerial image. Results are in nm, for the thesis's pixel.

import {LEVELS, pixelIndex} from "../../base/grey-map.js";
import {sceneOf} from "../../layout/requery.js";
import {shapesOf} from "../../layout/shapes-of.js";
import {calibrationTable, printedEdge, type Stripe, stripeDose, thresholdOf} from "../../optics/edge.js";
import {edgeAlong} from "../../optics/field.js";
import {lensOf} from "../../optics/lens.js";
import {type Print, printWindow} from "../../optics/print.js";
import type {Optics} from "../../optics/settings.js";
import {passOffsets} from "../../raster/engine/passes.js";
import {applyStages, render} from "../../raster/engine/render.js";
import {RECORDED} from "../../raster/methods/index.js";

/** The numbers of passes that the chapter compares. */
export const PASSES = [1, 2, 4];

/** In µm. */
export const PIXEL = 0.1;

type Span = readonly [from: number, to: number];

/** Renders vertical bars into one row of whole grey levels for each pass. `shifts` replaces the passes' offsets. */
function rowWriter(optics: Optics, shifts?: readonly number[]) {
  const lens = lensOf(optics, PIXEL);
  const calibration = optics.calibrate ? calibrationTable(PIXEL, optics) : undefined;
  const write = (bars: readonly Span[], width: number): Stripe[][] =>
    (shifts ?? passOffsets(lens.settings.passes).map(([x]) => x)).map((shift) => {
      const rects = bars.map(([from, to]) => [from + shift, 0, to + shift, 1]);
      const {values} = applyStages(render(shapesOf(width, 1, {rects}), {float: true}), {calibration});
      const stripes = Array.from(values, (c, x): Stripe => [x - shift, x + 1 - shift, Math.round(c * LEVELS) / LEVELS]);
      return stripes.filter(([, , grey]) => grey > 0);
    });
  return {lens, threshold: thresholdOf(lens), write};
}

/** How far a lone edge prints from where it is drawn, at each of some places in a pixel. */
export function edgeErrors(phases: readonly number[], optics: Optics, shifts?: readonly number[]): number[] {
  const {lens, threshold, write} = rowWriter(optics, shifts);
  return phases.map((phase) => {
    // The shape is there already up to 0, so each pass's first pixel must not add to it.
    const passes = write([[-1, phase]], 2).map((row) => [...row, [row[0]?.[0] ?? 0, 0, -1] as const]);
    return lens.nm * (printedEdge(lens, threshold, passes) - phase);
  });
}

/** Equal lines whose pitch, in pixels, drifts through every phase twice. */
export const ARRAY = {lines: 100, pitch: 8.02, width: 4.5};

/** The printed width of each line of the array. */
export function lineWidths(optics: Optics): number[] {
  const {lens, threshold, write} = rowWriter(optics);
  const {lines, pitch, width} = ARRAY;
  const bars = Array.from({length: lines}, (_, i): Span => [1 + i * pitch, 1 + i * pitch + width]);
  const period = Math.round(lines * pitch);
  const dose = stripeDose(lens, period, write(bars, period));
  const outwards = (x: number, dx: number): number => edgeAlong(dose, threshold, {x, y: 0, dx, dy: 0}, 0.25, 2);
  return bars.map(([from, to]) => lens.nm * (width + outwards(from, -1) + outwards(to, 1)));
}

/**
 * The print of a large shape whose corner lies in the middle of a pixel, which is wrong by some grey levels. The corner is at
 * (`corner`, `corner`). `unit` is a third of the optics' resolution in whole pixels, and the window has four each way.
 */
export function cornerPrint(
  levels: number,
  pixel = PIXEL,
  optics: Optics = {},
): Print & {corner: number; unit: number} {
  const unit = Math.max(1, Math.round(lensOf(optics, pixel).resolution / 3));
  const corner = 4 * unit + 0.5;
  const shapes = shapesOf(8 * unit, 8 * unit, {rects: [[-9999, -9999, corner, corner]]});
  const map = render(shapes, {float: true});
  map.values[pixelIndex(map, 4 * unit, 4 * unit)] += levels / LEVELS;
  const scene = sceneOf(shapes, pixel);
  const options = {method: RECORDED, recording: {...map, full: 1, scale: 1}, float: true, optics};
  return {...printWindow(scene, scene.grid, {...options, oversample: Math.ceil(16 / unit)}), corner, unit};
}
