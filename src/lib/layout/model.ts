export type LayoutFormat = "GDSII" | "OASIS" | "DXF" | "GLP" | "JSON" | "generated";

/** A layout with its hierarchy, as plain cloneable data. Coordinates are database units, y up. */
export interface Layout {
  readonly format: LayoutFormat;
  /** The database unit, in µm. */
  readonly unit: number;
  /** Every cell that a placement names is here, and none contains itself. */
  readonly cells: ReadonlyMap<string, Cell>;
  /** The layers, such as "68/20", that each layer name stands for. */
  readonly layerNames: ReadonlyMap<string, readonly string[]>;
}

export interface Cell {
  readonly name: string;
  readonly layers: ReadonlyMap<string, Geometry>;
  readonly placements: readonly Placement[];
}

/** A cell within another: mirrored in the x axis, magnified, rotated, then moved. */
export interface Placement {
  readonly cell: string;
  readonly x: number;
  readonly y: number;
  readonly mirror: boolean;
  readonly magnification: number;
  /** Degrees, anticlockwise. */
  readonly angle: number;
  readonly repetition: Repetition | undefined;
  /** GDSII's flags that shield a placement from the transforms of the cells above it. */
  readonly absoluteMagnification: boolean;
  readonly absoluteAngle: boolean;
  /** Where the file states it, in bytes, for messages. */
  readonly offset: number | undefined;
}

export type Vector = readonly [x: number, y: number];

/** Copies at i · columnStep + j · rowStep. The steps are in the coordinates of the cell that holds the copies. */
export interface Lattice {
  readonly columns: number;
  readonly rows: number;
  readonly columnStep: Vector;
  readonly rowStep: Vector;
}

/** Copies at listed offsets: x, y of each, the first copy included. */
export interface Scatter {
  readonly offsets: Float64Array;
}

export type Repetition = Lattice | Scatter;

export function copyCount(repetition: Repetition | undefined): number {
  if (!repetition) return 1;
  return "offsets" in repetition ? repetition.offsets.length / 2 : repetition.columns * repetition.rows;
}

/**
 * The shapes of one cell on one layer, packed one after another. Each has a header (its kind, how many values follow,
 * and the index of its repetition or −1) and then its values.
 */
export interface Geometry {
  readonly data: Float64Array;
  readonly repetitions: readonly Repetition[];
}

export const SHAPE_HEADER = 3;
/** x0, y0, x1, y1, with x0 ≤ x1 and y0 ≤ y1. */
export const RECT = 0;
/** x, y of each vertex. */
export const POLYGON = 1;
/** Width, extension at the start and at the end, then x, y of each point. A negative width is not magnified. */
export const PATH = 2;
/** The same values as a path. Its ends are half discs, and its extensions 0. */
export const ROUND_PATH = 3;
/** x, y, radius. */
export const CIRCLE = 4;
/** The nodes of an outline with curves: see curves/curve.ts. */
export const CURVED = 5;
export const PATH_HEADER = 3;

/** Calls back with each shape's kind, the range of its values in `geometry.data`, and its repetition. */
export function forEachShape(
  {data, repetitions}: Geometry,
  visit: (kind: number, start: number, end: number, repetition: Repetition | undefined) => void,
): void {
  for (let at = 0; at < data.length; ) {
    const start = at + SHAPE_HEADER;
    const end = start + data[at + 1];
    visit(data[at], start, end, data[at + 2] < 0 ? undefined : repetitions[data[at + 2]]);
    at = end;
  }
}
