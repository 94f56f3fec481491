import type {CellBuilder} from "../builder.js";

/** Every pattern is drawn on this layer, in whole nanometres. */
export const LAYER = "1/0";
export const UNIT = 0.001;

export type Random = () => number;

/** A whole number from `low` to `high`, both included. */
export function between(random: Random, low: number, high: number): number {
  return low + Math.floor(random() * (high - low + 1));
}

export function pick<T>(random: Random, choices: readonly T[]): T {
  return choices[between(random, 0, choices.length - 1)];
}

/** A flat-topped trapezoid: its bottom and top, then the left and right x of each. It may narrow to a point. */
export function trapezoid(
  cell: CellBuilder,
  y0: number,
  y1: number,
  l0: number,
  r0: number,
  l1: number,
  r1: number,
): void {
  if (l0 === l1 && r0 === r1) cell.rect(LAYER, l0, y0, r0, y1);
  else if (l0 === r0) cell.polygon(LAYER, [l0, y0, r1, y1, l1, y1]);
  else if (l1 === r1) cell.polygon(LAYER, [l0, y0, r0, y0, r1, y1]);
  else cell.polygon(LAYER, [l0, y0, r0, y0, r1, y1, l1, y1]);
}

/** A square reaching `half` from its centre. A chamfer makes it an octagon, cut into three as a mask writer needs. */
export function pad(cell: CellBuilder, x: number, y: number, half: number, chamfer = 0): void {
  const flat = half - chamfer;
  cell.rect(LAYER, x - half, y - flat, x + half, y + flat);
  if (chamfer === 0) return;
  trapezoid(cell, y - half, y - flat, x - flat, x + flat, x - half, x + half);
  trapezoid(cell, y + flat, y + half, x - half, x + half, x - flat, x + flat);
}

/** Repeats a cell on an axis-aligned grid. */
export function tile(
  cell: CellBuilder,
  name: string,
  at: {x: number; y: number},
  counts: number[],
  steps: number[],
): void {
  const [columns, rows] = counts;
  cell.place(name, {...at, repetition: {columns, rows, columnStep: [steps[0], 0], rowStep: [0, steps[1]]}});
}
