import {InputError} from "../errors.js";

/** Every limit on reading and querying a layout. docs/layouts.md sets them beside the sizes of real files. */
export const LIMITS = {
  /** Bytes of a file after decompression. */
  fileBytes: 2 ** 31,
  /** A download can gzip a gzipped file once more. */
  gzipDepth: 3,
  /** Bytes of a JSON or .glp file, which is held as one string. */
  textBytes: 2 ** 28,
  cells: 2_000_000,
  /** Placements and repetitions as the file states them: an array is one. */
  placements: 16_000_000,
  /** Pairs of a cell and a layer that it draws on. */
  cellLayers: 4_000_000,
  /** Numbers kept for the shapes: 7 a rectangle, and 2 a vertex or listed offset. */
  numbers: 2 ** 29,
  /** Vertices of the outlines that give the bounds of rotated cells. */
  hullVertices: 50_000_000,
  stampShapes: 32_000_000,
  /** Vertices of the shapes other than upright rectangles. */
  stampVertices: 64_000_000,
  /** Cell instances and array rows looked at for one stamp. */
  stampVisits: 64_000_000,
  /** Pixels along one side of a window. */
  windowSide: 2 ** 31,
} as const;

export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

/** The refusal of a layout that passes one of the limits on reading. */
export function layoutTooLarge(limit: number, what: string): InputError {
  return new InputError(
    `The layout has more than ${formatCount(limit)} ${what}, which is the limit. Export only the cells and layers that you need.`,
  );
}

/** The refusal of a stamp that passes one of the limits on querying. */
export function stampTooFull(limit: number, what: string): InputError {
  return new InputError(
    `Too many ${what} fall in one stamp: the limit is ${formatCount(limit)}. Choose a smaller pixel or a smaller window.`,
  );
}
