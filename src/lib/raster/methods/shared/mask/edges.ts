// The masks of vertical and horizontal edges, under each scheme of equalization.
import type {Equalize} from "../../parameters.js";
import {FULL, type Mask, maskWhere, STEPS} from "./bits.js";
import {cornerFlips} from "./corners.js";
import {CLUMPED, NESTED_POINTS, type Points} from "./points.js";

/** Which micropixels an axis-aligned box lights. Its edges lie at whole steps, 0 to STEPS. */
export interface EdgeMasks {
  readonly name: string;
  /** What is added to a coordinate, in 1024ths of a step, before it is rounded down to a step. */
  readonly rounding: number;
  across(left: number, right: number): Mask;
  up(bottom: number, top: number): Mask;
  /** Micropixels to invert where a pixel holds a single corner, as corners.ts lays them out. */
  readonly flips?: BigUint64Array;
}

export const NEAREST_STEP = 512;

// #region published
/** The thesis's patterns (5.2.1): entry n lights n of the eight micropixels in a line along the edge. */
export const PUBLISHED_BITS = [0x00, 0x10, 0x22, 0x92, 0xaa, 0x6d, 0xdd, 0xef, 0xff];

/** Whether a micropixel is lit when `eighths` of it are covered. `along` is its place along the edge. */
export function ditherBit(eighths: number, along: number): boolean {
  return ((PUBLISHED_BITS[eighths] >> along) & 1) === 1;
}

/** How many eighths of the line of micropixels at `place` lie before an edge. */
function eighthsBefore(step: number, place: number): number {
  return Math.min(Math.max(step - 8 * place, 0), 8);
}
// #endregion

/** Whether a micropixel lies before an edge. `place` counts across the edge, and `along` along it. */
type Before = (step: number, place: number, along: number) => boolean;

// #region complement
/** Far edges light what lies before them, and near edges the exact complement, so that abutting shapes leave no seam. */
function complemented(name: string, vertical: Before, horizontal = vertical, rounding = NEAREST_STEP): EdgeMasks {
  const steps = Array.from({length: STEPS + 1}, (_, step) => step);
  const leftOf = steps.map((step) => maskWhere((column, row) => vertical(step, column, row)));
  const below = steps.map((step) => maskWhere((column, row) => horizontal(step, row, column)));
  return {
    name,
    rounding,
    across: (left, right) => leftOf[right] & (FULL ^ leftOf[left]),
    up: (bottom, top) => below[top] & (FULL ^ below[bottom]),
  };
}
// #endregion

/** The masks that light each micropixel as an edge passes its sample point. */
export function sampledAt({x, y}: Points, name: string): EdgeMasks {
  return complemented(
    name,
    (step, column, row) => x[8 * row + column] < step,
    (step, row, column) => y[8 * row + column] < step,
  );
}

/** The published table read by each micropixel's coverage, whichever side of it is covered, as `rect-dither` does. */
function bothSides(): EdgeMasks {
  const lit = (from: number, to: number, place: number, along: number): boolean =>
    ditherBit(Math.max(eighthsBefore(to, place) - eighthsBefore(from, place), 0), along);
  return {
    name: "both-sides",
    rounding: NEAREST_STEP,
    across: (left, right) => maskWhere((column, row) => lit(left, right, column, row)),
    up: (bottom, top) => maskWhere((column, row) => lit(bottom, top, row, column)),
  };
}

const pastCentre: Before = (step, place) => step > 8 * place + 4;

/** The schemes of `--equalize`, and two more to compare them with. */
export type EdgeScheme = Equalize | "clumped" | "both-sides";

const SCHEMES: Record<EdgeScheme, () => EdgeMasks> = {
  // Rounded up, a coordinate is past a step exactly when the true one is.
  none: () => complemented("none", pastCentre, pastCentre, 2 * NEAREST_STEP - 1),
  clumped: () => sampledAt(CLUMPED, "clumped"),
  "both-sides": bothSides,
  published: () => complemented("published", (step, place, along) => ditherBit(eighthsBefore(step, place), along)),
  // The published patterns are spread already: the omitted step concerns only sloped edges.
  spread: () => edgeMasks("published"),
  nested: () => sampledAt(NESTED_POINTS, "nested"),
  corner: () => ({...edgeMasks("nested"), name: "corner", flips: cornerFlips(NESTED_POINTS)}),
};

const built: Partial<Record<EdgeScheme, EdgeMasks>> = {};

export function edgeMasks(scheme: EdgeScheme): EdgeMasks {
  built[scheme] ??= SCHEMES[scheme]();
  return built[scheme];
}
