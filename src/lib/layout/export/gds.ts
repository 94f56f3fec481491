import {InputError, option} from "../../base/errors.js";
import {Type} from "../formats/gds/records.js";
import {type Grid, gridBox} from "../grid.js";
import {childrenFirst, chooseCell} from "../hierarchy.js";
import type {Cell, Layout} from "../model.js";
import type {Shapes} from "../shapes.js";
import {tidy} from "../window.js";
import {boundaries, elementsOf, rectangle, withoutRepeatedShapes} from "./elements.js";
import {GdsWriter} from "./records.js";

const LARGEST = 2 ** 31 - 1;
/** By how much a layout's database unit may be divided to hold its coordinates. */
const SCALES = [1, 10, 100, 1000];

export interface WriteOptions {
  /** Writes only this cell and those under it. */
  readonly cell?: string;
  readonly onWarning?: (message: string) => void;
}

/** A layout as GDSII with its hierarchy, in chunks. The database unit is kept unless a coordinate falls between two. */
export function* writeGds(layout: Layout, {cell, onWarning}: WriteOptions = {}): Generator<Uint8Array> {
  const roots = cell === undefined ? layout.cells.values() : [chooseCell(layout, cell)];
  const cells = withoutRepeatedShapes(layout, childrenFirst(layout.cells, roots));
  const {scale, exact} = chooseScale(cells, layout.unit);
  const unit = scale === 1 ? layout.unit : tidy(layout.unit / scale);
  if (!exact) onWarning?.(`GDSII holds neither curves nor fractions, so vertices are rounded to ${unit} µm.`);
  const writer = new GdsWriter(unit, scale);
  for (const each of cells) {
    writer.beginCell(each.name);
    for (const element of elementsOf(each, layout.unit)) {
      writer.element(element);
      if (writer.full) yield writer.take();
    }
    writer.mark(Type.ENDSTR);
  }
  writer.mark(Type.ENDLIB);
  yield writer.take();
}

/** The least scale that makes every length whole, or else the greatest that keeps them all within 32 bits. */
function chooseScale(cells: readonly Cell[], unit: number): {scale: number; exact: boolean} {
  let [needed, largest] = [0, 0];
  const measure = (lengths: ArrayLike<number>) => {
    for (let i = 0; i < lengths.length; i++) {
      largest = Math.max(largest, Math.abs(lengths[i]));
      while (needed < SCALES.length && !isWhole(lengths[i] * SCALES[needed])) needed++;
    }
  };
  for (const cell of cells) {
    for (const element of elementsOf(cell, unit)) {
      measure(element.points);
      if ("path" in element && element.path) measure(element.path.lengths);
    }
  }
  const finest = SCALES.findLastIndex((scale) => largest * scale <= LARGEST);
  if (finest < 0) {
    throw new InputError(
      `The layout reaches ${tidy(largest * unit)} µm, and GDSII ends at ${tidy(LARGEST * unit)} µm in its database unit. Export a smaller cell with ${option("cell")}.`,
    );
  }
  return {scale: SCALES[Math.min(needed, finest)], exact: needed <= finest};
}

function isWhole(value: number): boolean {
  return Math.abs(value - Math.round(value)) < 1e-6;
}

/** The finest power of ten, in µm, at which differences of the window's coordinates fit 32 bits. 1 pm is enough. */
export function flatUnit(window: Grid): number {
  const reach = Math.max(...gridBox(window).map(Math.abs));
  return Number(`1e${Math.max(-6, Math.ceil(Math.log10((2 * reach) / LARGEST)))}`);
}

/** The stamps of a window as one flat cell, TOP, in chunks. Each stamp must state its place in `left` and `bottom`. */
export function* writeFlatGds(window: Grid, stamps: Iterable<Shapes>, layer: string): Generator<Uint8Array> {
  const unit = flatUnit(window);
  const writer = new GdsWriter(unit, 1 / unit);
  writer.beginCell("TOP");
  for (const {left = 0, bottom = 0, rects, points, starts} of stamps) {
    // Whole pixels are added first, so that neighbouring stamps agree on their border.
    const x = (value: number) => window.x + (left + value) * window.pixel;
    const y = (value: number) => window.y + (bottom + value) * window.pixel;
    for (let i = 0; i < rects.length; i += 4) {
      writer.element(rectangle(layer, x(rects[i]), y(rects[i + 1]), x(rects[i + 2]), y(rects[i + 3])));
      if (writer.full) yield writer.take();
    }
    for (let i = 1; i < starts.length; i++) {
      const outline = points.subarray(2 * starts[i - 1], 2 * starts[i]);
      const placed = outline.map((value, k) => (k & 1 ? y(value) : x(value)));
      for (const element of boundaries(layer, placed)) writer.element(element);
      if (writer.full) yield writer.take();
    }
  }
  writer.mark(Type.ENDSTR);
  writer.mark(Type.ENDLIB);
  yield writer.take();
}
