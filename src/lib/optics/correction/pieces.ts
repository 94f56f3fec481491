// How a window is cut for the fit, so that no pixel depends on what is asked for, by whom, or in what order.
//
// Pieces that were rounded apart would not agree where they meet. So the window is cut into squares with narrow streets
// between them. Each crossing is fitted first, with its surroundings. Each street is then fitted between its two
// crossings, which hold still, and each square within its four streets. A square thus depends on eight other pieces at
// most, and every pixel is rounded knowing those beside it.
import type {Box} from "../../layout/grid.js";
import {powerOfTwo} from "../spectrum.js";
import type {Model} from "./model.js";

export interface Lattice {
  /** The width of a street, and the distance from one to the next, in pixels. */
  readonly street: number;
  readonly period: number;
}

/** Even columns and rows are streets, and odd ones lie between them. */
export interface Piece {
  readonly column: number;
  readonly row: number;
}

/** A longer period spends less on streets, but more on squares of which a block needs only a part. */
const SHORTEST_PERIOD = 128;

/** A street is so wide that no site feels the squares on both sides of it. The period divides the usual stamps. */
export function latticeOf({imager}: Model): Lattice {
  const {side} = imager.kernels;
  return {street: Math.ceil(0.75 * side), period: Math.max(SHORTEST_PERIOD, powerOfTwo(4 * side))};
}

/** The window's corner is that of a square. */
function startOf({street, period}: Lattice, index: number): number {
  return Math.floor(index / 2) * period - (index & 1 ? 0 : street);
}

function indexAt({street, period}: Lattice, pixel: number): number {
  const periods = Math.floor((pixel + street) / period);
  return 2 * periods + (pixel < periods * period ? 0 : 1);
}

/** In pixels of the window. */
export function boxOf(lattice: Lattice, {column, row}: Piece): Box {
  return [startOf(lattice, column), startOf(lattice, row), startOf(lattice, column + 1), startOf(lattice, row + 1)];
}

export function* piecesIn(lattice: Lattice, [x0, y0, x1, y1]: Box): Generator<Piece> {
  for (let row = indexAt(lattice, y0); row <= indexAt(lattice, y1 - 1); row++) {
    for (let column = indexAt(lattice, x0); column <= indexAt(lattice, x1 - 1); column++) yield {column, row};
  }
}

/** The neighbours that are fitted before a piece, and hold still while it is. */
export function piecesBefore({column, row}: Piece): Piece[] {
  const around = (index: number): number[] => (index & 1 ? [index - 1, index, index + 1] : [index]);
  return around(row)
    .flatMap((y) => around(column).map((x) => ({column: x, row: y})))
    .filter((other) => other.column !== column || other.row !== row);
}
