import type {Box} from "../grid.js";
import type {Lattice, Repetition, Scatter} from "../model.js";
import {pointBounds} from "./boxes.js";
import type {Linear} from "./transform.js";

// OASIS lets any number of shapes share one list of offsets, so what is derived from a list is kept with it.
const scatterBounds = new WeakMap<Scatter, Box>();

/** Drops copies that fall on one another along a zero step. They add nothing to a union. */
export function distinctCopies(repetition: Repetition | undefined): Repetition | undefined {
  if (!repetition || "offsets" in repetition) return repetition;
  const {columnStep, rowStep} = repetition;
  const columns = columnStep[0] || columnStep[1] ? repetition.columns : 1;
  const rows = rowStep[0] || rowStep[1] ? repetition.rows : 1;
  if (columns * rows === 1) return undefined;
  return columns === repetition.columns && rows === repetition.rows ? repetition : {columns, rows, columnStep, rowStep};
}

/** x, y of offsets whose hull holds all of a repetition's. */
export function outerOffsets(repetition: Repetition | undefined): ArrayLike<number> {
  if (!repetition) return [0, 0];
  if ("offsets" in repetition) return repetition.offsets;
  const {columns, rows, columnStep, rowStep} = repetition;
  const [ux, uy] = [columnStep[0] * (columns - 1), columnStep[1] * (columns - 1)];
  const [vx, vy] = [rowStep[0] * (rows - 1), rowStep[1] * (rows - 1)];
  return [0, 0, ux, uy, vx, vy, ux + vx, uy + vy];
}

export function offsetBounds(repetition: Repetition): Box {
  if (!("offsets" in repetition)) return pointBounds(outerOffsets(repetition));
  if (!scatterBounds.has(repetition)) scatterBounds.set(repetition, pointBounds(repetition.offsets));
  return scatterBounds.get(repetition) as Box;
}

/** A lattice with its steps transformed. */
export function turnLattice(lattice: Lattice, {a, b, c, d, orientation}: Linear): Lattice {
  if (orientation === 0) return lattice;
  const {columns, rows, columnStep: u, rowStep: v} = lattice;
  return {
    columns,
    rows,
    columnStep: [a * u[0] + c * u[1], b * u[0] + d * u[1]],
    rowStep: [a * v[0] + c * v[1], b * v[0] + d * v[1]],
  };
}

/** First and last of a run of whole numbers. It is empty when first > last. */
type Range = [first: number, last: number];

/** Narrows a range to the k with low ≤ k · step ≤ high. */
function narrow(range: Range, step: number, low: number, high: number): Range {
  if (step === 0) return low <= 0 && high >= 0 ? range : [0, -1];
  range[0] = Math.max(range[0], Math.ceil((step > 0 ? low : high) / step));
  range[1] = Math.min(range[1], Math.floor((step > 0 ? high : low) / step));
  return range;
}

/**
 * The i for which some point i·u + t·v, with t real in [0, m − 1], lies in the area. A segment meets a box when their
 * shadows overlap on x, on y and on the segment's normal, and each of the three is linear in i.
 */
function project(n: number, ux: number, uy: number, m: number, vx: number, vy: number, [x0, y0, x1, y1]: Box): Range {
  const [dx, dy] = [vx * (m - 1), vy * (m - 1)];
  let range = narrow([0, n - 1], ux, x0 - Math.max(dx, 0), x1 - Math.min(dx, 0));
  range = narrow(range, uy, y0 - Math.max(dy, 0), y1 - Math.min(dy, 0));
  if (dx === 0 || dy === 0) return range;
  const low = Math.min(x0 * vy, x1 * vy) - Math.max(y0 * vx, y1 * vx);
  const high = Math.max(x0 * vy, x1 * vy) - Math.min(y0 * vx, y1 * vx);
  return narrow(range, ux * vy - uy * vx, low, high);
}

/** The columns and the rows that have a point in the area. Of a skewed lattice, they may hold many other points too. */
export function latticeRanges(
  {columns, rows, columnStep: [ux, uy], rowStep: [vx, vy]}: Lattice,
  area: Box,
): [columns: Range, rows: Range] {
  return [project(columns, ux, uy, rows, vx, vy, area), project(rows, vx, vy, columns, ux, uy, area)];
}

/**
 * Calls back with blocks of columns and rows that together are the lattice's points in the area: one block if the
 * lattice is axis-aligned, and one a column or row, whichever are fewer, if it is skewed. Those blocks may be empty.
 */
export function latticeWithin(
  {columns, rows, columnStep: [ux, uy], rowStep: [vx, vy]}: Lattice,
  area: Box,
  block: (firstColumn: number, lastColumn: number, firstRow: number, lastRow: number) => void,
): void {
  const [x0, y0, x1, y1] = area;
  if (!(x0 <= x1 && y0 <= y1)) return;
  const [i0, i1] = project(columns, ux, uy, rows, vx, vy, area);
  const [j0, j1] = project(rows, vx, vy, columns, ux, uy, area);
  if (!(i0 <= i1 && j0 <= j1)) return;
  if (columns === 1 || rows === 1 || (uy === 0 && vx === 0) || (ux === 0 && vy === 0)) {
    block(i0, i1, j0, j1);
  } else if (j1 - j0 <= i1 - i0) {
    for (let j = j0; j <= j1; j++) {
      const [first, last] = narrow(narrow([i0, i1], ux, x0 - j * vx, x1 - j * vx), uy, y0 - j * vy, y1 - j * vy);
      block(first, Math.max(last, first - 1), j, j);
    }
  } else {
    for (let i = i0; i <= i1; i++) {
      const [first, last] = narrow(narrow([j0, j1], vx, x0 - i * ux, x1 - i * ux), vy, y0 - i * uy, y1 - i * uy);
      block(i, i, first, Math.max(last, first - 1));
    }
  }
}
