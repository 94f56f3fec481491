import {InputError, option} from "../../base/errors.js";
import {FLATNESS, flattened} from "../curves/flatten.js";
import {formatCount, LIMITS} from "../limits.js";
import type {Cell, Layout, Placement, Repetition} from "../model.js";
import {
  CIRCLE,
  CURVED,
  copyCount,
  forEachShape,
  PATH,
  PATH_HEADER,
  POLYGON,
  RECT,
  ROUND_PATH,
  SHAPE_HEADER,
} from "../model.js";
import {flattenDisc} from "../query/discs.js";
import {heading, spineOf} from "../query/paths.js";
import {RECORD_POINTS, splitPolygon} from "./split.js";

/** An element as GDSII states it, but with lengths not yet rounded. */
export type Element =
  | {
      readonly layer: string;
      /** A boundary's last point repeats its first. */
      readonly points: ArrayLike<number>;
      /** The width and, for type 4, the two extensions. */
      readonly path?: {readonly type: number; readonly lengths: readonly number[]};
    }
  | {
      readonly placement: Omit<Placement, "x" | "y" | "repetition" | "offset">;
      readonly points: ArrayLike<number>;
      readonly counts?: readonly [columns: number, rows: number];
    };

const MOST_COPIES = 32767;
/** A curve gets the polygon that it has at this pixel size in µm. */
const CURVE_PIXEL = 0.1;
const EVERYWHERE = [-Infinity, -Infinity, Infinity, Infinity] as const;
const UNTURNED = {mirror: false, magnification: 1, angle: 0, absoluteMagnification: false, absoluteAngle: false};

/** Gives each repeated shape a cell of its own, as GDSII repeats only cells. */
export function withoutRepeatedShapes(layout: Layout, cells: readonly Cell[]): Cell[] {
  const result: Cell[] = [];
  let [serial, references] = [0, 0];
  for (const cell of cells) {
    const placements = [...cell.placements];
    for (const [layer, geometry] of cell.layers) {
      forEachShape(geometry, (_kind, start, end, repetition) => {
        if (!repetition) return;
        while (layout.cells.has(`REPEATED_${serial}`)) serial++;
        const name = `REPEATED_${serial++}`;
        const data = geometry.data.slice(start - SHAPE_HEADER, end);
        data[SHAPE_HEADER - 1] = -1;
        result.push({name, layers: new Map([[layer, {data, repetitions: []}]]), placements: []});
        placements.push({...UNTURNED, cell: name, x: 0, y: 0, repetition, offset: undefined});
      });
    }
    result.push({...cell, placements});
    for (const {repetition} of placements) references += referenceCount(repetition);
  }
  if (references > LIMITS.exportReferences) {
    throw new InputError(
      `As GDSII the layout needs ${formatCount(references)} references, and the limit is ${formatCount(LIMITS.exportReferences)}. Export a smaller cell with ${option("cell")}.`,
    );
  }
  return result;
}

function referenceCount(repetition: Repetition | undefined): number {
  if (!repetition || "offsets" in repetition) return copyCount(repetition);
  return Math.ceil(repetition.columns / MOST_COPIES) * Math.ceil(repetition.rows / MOST_COPIES);
}

/** A cell's placements, and its shapes that are not repeated. `unit` is the layout's. */
export function* elementsOf(cell: Cell, unit: number): Generator<Element> {
  for (const [layer, geometry] of cell.layers) {
    const shapes: number[] = [];
    forEachShape(geometry, (kind, start, end, repetition) => {
      const fewest = kind === POLYGON ? 6 : kind === PATH || kind === ROUND_PATH ? PATH_HEADER + 2 : 0;
      if (!repetition && end - start >= fewest) shapes.push(kind, start, end);
    });
    for (let i = 0; i < shapes.length; i += 3) {
      yield* shapeElements(layer, shapes[i], geometry.data.subarray(shapes[i + 1], shapes[i + 2]), unit);
    }
  }
  for (const placement of cell.placements) yield* references(placement);
}

function boundary(layer: string, points: ArrayLike<number>): Element {
  const closed = Array.from(points);
  closed.push(closed[0], closed[1]);
  return {layer, points: closed};
}

export function rectangle(layer: string, x0: number, y0: number, x1: number, y1: number): Element {
  return {layer, points: [x0, y0, x1, y0, x1, y1, x0, y1, x0, y0]};
}

/** One boundary, or as many as it takes for each to fit an XY record. */
export function boundaries(layer: string, points: ArrayLike<number>): Element[] {
  return splitPolygon(points).map((part) => boundary(layer, part));
}

function shapeElements(layer: string, kind: number, values: Float64Array, unit: number): Element[] {
  if (kind === RECT) return [rectangle(layer, values[0], values[1], values[2], values[3])];
  if (kind === POLYGON) return boundaries(layer, values);
  const pixel = CURVE_PIXEL / unit;
  if (kind === CURVED) return boundaries(layer, flattened(values, {tolerance: FLATNESS * pixel}));
  if (kind === CIRCLE) {
    const points: number[] = [];
    flattenDisc([...values, 0, 0], pixel, EVERYWHERE, (x, y) => points.push(x, y));
    return boundaries(layer, points);
  }
  const [width, start, end] = values;
  const points = values.subarray(PATH_HEADER);
  if (points.length > 2 * RECORD_POINTS) return longPath(layer, kind, values, unit);
  const type = kind === ROUND_PATH ? 1 : start !== end ? 4 : start === 0 ? 0 : 2 * start === Math.abs(width) ? 2 : 4;
  return [{layer, points, path: {type, lengths: type === 4 ? [width, start, end] : [width]}}];
}

/**
 * A path that one record cannot hold, as several. Each shares a whole segment with the next, so that every corner keeps
 * its mitre, and is flush where it is cut. Round ends become boundaries.
 */
function longPath(layer: string, kind: number, values: Float64Array, unit: number): Element[] {
  const [width, start, end] = values;
  const spine = spineOf(values, PATH_HEADER, values.length);
  const elements: Element[] = [];
  for (let at = 0, last = false; !last; at += 2 * (RECORD_POINTS - 2)) {
    last = at + 2 * RECORD_POINTS >= spine.length;
    const part = [width, at === 0 ? start : 0, last ? end : 0, ...spine.slice(at, at + 2 * RECORD_POINTS)];
    elements.push(...shapeElements(layer, PATH, Float64Array.from(part), unit));
  }
  if (kind !== ROUND_PATH) return elements;
  const cap = (at: number, towards: number): Element[] => {
    const [dx, dy] = heading(spine, Math.min(at, towards));
    const sign = at < towards ? -1 : 1;
    const points: number[] = [];
    const half = [spine[at], spine[at + 1], Math.abs(width) / 2, sign * dx, sign * dy];
    flattenDisc(half, CURVE_PIXEL / unit, EVERYWHERE, (x, y) => points.push(x, y));
    return boundaries(layer, points);
  };
  return [...elements, ...cap(0, 2), ...cap(spine.length - 2, spine.length - 4)];
}

/** GDSII has no list of offsets, and counts at most 32767 columns or rows. */
function* references(placement: Placement): Generator<Element> {
  const {x, y, repetition} = placement;
  if (!repetition || "offsets" in repetition) {
    const offsets = repetition?.offsets ?? [0, 0];
    for (let i = 0; i < offsets.length; i += 2) yield {placement, points: [x + offsets[i], y + offsets[i + 1]]};
    return;
  }
  const {columnStep: u, rowStep: v} = repetition;
  const at = (i: number, j: number) => [x + i * u[0] + j * v[0], y + i * u[1] + j * v[1]];
  for (let j = 0; j < repetition.rows; j += MOST_COPIES) {
    for (let i = 0; i < repetition.columns; i += MOST_COPIES) {
      const counts = [
        Math.min(MOST_COPIES, repetition.columns - i),
        Math.min(MOST_COPIES, repetition.rows - j),
      ] as const;
      yield {placement, counts, points: [...at(i, j), ...at(i + counts[0], j), ...at(i, j + counts[1])]};
    }
  }
}
