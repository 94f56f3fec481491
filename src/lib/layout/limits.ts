import {InputError} from "../base/errors.js";

/** Every limit on reading and querying a layout. docs/layouts.md sets them beside the sizes of real files. */
export const LIMITS = {
  /** Bytes of a file after decompression. */
  fileBytes: 2 ** 31,
  /** Compressed data may grow to `freeInflation` bytes, or to `inflation` times the file's size if that is more. */
  freeInflation: 2 ** 26,
  inflation: 200,
  /** Layers of compression and archives. A download can gzip a gzipped tar file once more. */
  wrappings: 3,
  /** Files in one archive. */
  members: 10_000,
  /** Bytes of a JSON or .glp file, which is held as one string. */
  textBytes: 2 ** 24,
  dxfBytes: 2 ** 27,
  /** Blocks within blocks. */
  dxfDepth: 200,
  /** Outlines in placed blocks that are looked at to find whether they make holes in outlines outside their block. */
  dxfPlacedOutlines: 500_000,
  splineDegree: 25,
  /** Bytes of a name of a cell or a layer: what a GDSII record holds. */
  nameBytes: 65_530,
  cells: 1_000_000,
  /** Placements and repetitions as the file states them: an array is one. */
  placements: 8_000_000,
  /** Copies in one direction of an array. */
  arraySide: 2 ** 32,
  /** Points of one polygon or path. */
  outlinePoints: 2 ** 23,
  raithVertices: 8192,
  layerNames: 100_000,
  /** Layer names times layers, since a name may cover any range. */
  layerNamePairs: 2 ** 24,
  /** Pairs of a cell and a layer that it draws on. */
  cellLayers: 3_000_000,
  /** Numbers kept for the shapes: 7 a rectangle, and 2 a vertex or listed offset. */
  numbers: 2 ** 29,
  /** An OASIS file may give `freeNumbers` numbers, or `numbersPerByte` for each of its bytes if that is more. */
  freeNumbers: 2 ** 25,
  numbersPerByte: 256,
  /** Vertices of the outlines that give the bounds of rotated cells. */
  hullVertices: 50_000_000,
  stampShapes: 32_000_000,
  /** Vertices of the shapes other than axis-aligned rectangles. */
  stampVertices: 64_000_000,
  /** Cell instances and array rows looked at for one stamp. */
  stampVisits: 64_000_000,
  /** Those of them that are found and wait to be entered, at one time. */
  stampWaiting: 4_000_000,
  /** References in exported GDSII, which needs one for each listed offset. */
  exportReferences: 200_000_000,
  exportStamps: 10_000_000,
  /** Pixels along one side of a window. */
  windowSide: 2 ** 31,
} as const;

export function formatCount(count: number): string {
  // The first call of toLocaleString takes as long as reading a megabyte.
  return Number.isSafeInteger(count) ? `${count}`.replace(/\B(?=(\d{3})+$)/g, ",") : count.toLocaleString("en-US");
}

/** The refusal of a layout that passes one of the limits on reading. */
export function layoutTooLarge(limit: number, what: string): InputError {
  return new InputError(
    `The layout has more than ${formatCount(limit)} ${what}, which is the limit. Export only the cells and layers that you need.`,
  );
}

export function checkOutline(points: number): void {
  if (points > LIMITS.outlinePoints) throw layoutTooLarge(LIMITS.outlinePoints, "points in one polygon or path");
}

/** The refusal of a stamp that passes one of the limits on querying. */
export function stampTooFull(limit: number, what: string): InputError {
  return new InputError(
    `Too many ${what} fall in one stamp: the limit is ${formatCount(limit)}. Choose a smaller pixel or a smaller window.`,
  );
}
