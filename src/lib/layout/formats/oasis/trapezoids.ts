/**
 * The corners of a trapezoid within a box at the origin. `a` and `b` say how far its two slanted sides lean: the left
 * and the right one, or the bottom and the top one if its parallel sides are upright.
 */
export function trapezoidPoints(upright: boolean, width: number, height: number, a: number, b: number): number[] {
  const [aUp, aDown, bUp, bDown] = [Math.max(a, 0), Math.max(-a, 0), Math.max(b, 0), Math.max(-b, 0)];
  return upright
    ? [0, aUp, 0, height - bDown, width, height - bUp, width, aDown]
    : [aUp, height, width - bDown, height, width - bUp, 0, aDown, 0];
}

/** A CTRAPEZOID type: a trapezoid whose sides lean by 45° or not at all. */
export interface CompactForm {
  readonly upright: boolean;
  /** −1, 0 or 1 for each slanted side. */
  readonly a: number;
  readonly b: number;
  /** Set where the type fixes one side of the box as a multiple of the other. */
  readonly heightInWidths?: number;
  readonly widthInHeights?: number;
}

const level = (a: number, b: number): CompactForm => ({upright: false, a, b});
const upright = (a: number, b: number): CompactForm => ({upright: true, a, b});

const LEVEL = [level(0, -1), level(0, 1), level(1, 0), level(-1, 0), level(1, -1), level(-1, 1)];
const UPRIGHT = [upright(0, 1), upright(0, -1), upright(-1, 0), upright(1, 0), upright(-1, 1), upright(1, -1)];

/** Types 0 to 25. The triangles, 16 to 23, are trapezoids in a box that leaves one parallel side no length. */
export const COMPACT_FORMS: readonly CompactForm[] = [
  ...LEVEL,
  level(1, 1),
  level(-1, -1),
  ...UPRIGHT,
  upright(-1, -1),
  upright(1, 1),
  ...LEVEL.slice(0, 4).map((form) => ({...form, heightInWidths: 1})),
  ...LEVEL.slice(4).map((form) => ({...form, widthInHeights: 2})),
  ...UPRIGHT.slice(4).map((form) => ({...form, heightInWidths: 2})),
  level(0, 0),
  {...level(0, 0), heightInWidths: 1},
];
