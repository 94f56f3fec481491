/**
 * The corners of a trapezoid within a box at the origin. `a` and `b` say how far its two slanted sides lean: the left
 * and the right one, or the bottom and the top one if its parallel sides are vertical.
 */
export function trapezoidPoints(vertical: boolean, width: number, height: number, a: number, b: number): number[] {
  const [aUp, aDown, bUp, bDown] = [Math.max(a, 0), Math.max(-a, 0), Math.max(b, 0), Math.max(-b, 0)];
  return vertical
    ? [0, aUp, 0, height - bDown, width, height - bUp, width, aDown]
    : [aUp, height, width - bDown, height, width - bUp, 0, aDown, 0];
}

/** A CTRAPEZOID type: a trapezoid whose sides lean by 45° or not at all. */
export interface CompactForm {
  readonly vertical: boolean;
  /** −1, 0 or 1 for each slanted side. */
  readonly a: number;
  readonly b: number;
  /** Set where the type fixes one side of the box as a multiple of the other. */
  readonly heightInWidths?: number;
  readonly widthInHeights?: number;
}

const horizontal = (a: number, b: number): CompactForm => ({vertical: false, a, b});
const vertical = (a: number, b: number): CompactForm => ({vertical: true, a, b});

const HORIZONTAL = [
  horizontal(0, -1),
  horizontal(0, 1),
  horizontal(1, 0),
  horizontal(-1, 0),
  horizontal(1, -1),
  horizontal(-1, 1),
];
const VERTICAL = [vertical(0, 1), vertical(0, -1), vertical(-1, 0), vertical(1, 0), vertical(-1, 1), vertical(1, -1)];

/** Types 0 to 25. The triangles, 16 to 23, are trapezoids in a box that leaves one parallel side no length. */
export const COMPACT_FORMS: readonly CompactForm[] = [
  ...HORIZONTAL,
  horizontal(1, 1),
  horizontal(-1, -1),
  ...VERTICAL,
  vertical(-1, -1),
  vertical(1, 1),
  ...HORIZONTAL.slice(0, 4).map((form) => ({...form, heightInWidths: 1})),
  ...HORIZONTAL.slice(4).map((form) => ({...form, widthInHeights: 2})),
  ...VERTICAL.slice(4).map((form) => ({...form, heightInWidths: 2})),
  horizontal(0, 0),
  {...horizontal(0, 0), heightInWidths: 1},
];
