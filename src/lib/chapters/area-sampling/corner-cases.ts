import type {Trapezoid} from "../../geometry/primitives.js";

/** The pixel that holds the upper right corner of each example. Its row is 0. */
export const CORNER_COLUMN = 1;

/** x of a side at the top and at the bottom, from the pixel's left. */
type Course = readonly [top: number, bottom: number];

/** For each way out of the corner's own side, the routes that the other side can take left of it. */
const FAMILIES: readonly (readonly [own: Course, ...others: Course[]])[] = [
  [
    [0.8, -0.15],
    [-0.2, -0.35],
    [0.35, -0.35],
  ],
  [
    [0.75, 0.85],
    [-0.2, -0.3],
    [0.3, -0.3],
    [0.2, 0.4],
    [-0.3, 0.45],
  ],
  [
    [0.7, 1.4],
    [-0.2, -0.3],
    [0.3, -0.3],
    [0.2, 0.5],
    [-0.3, 0.55],
    [0.2, 1.25],
    [-0.3, 1.25],
  ],
];

/** One trapezoid for each of the twelve cases of `cornerCase`, in order. */
export const CORNER_EXAMPLES: readonly Trapezoid[] = FAMILIES.flatMap(([own, ...others]) =>
  others.map((other) => [0, 0.8, ...[other[1], own[1], other[0], own[0]].map((x) => x + CORNER_COLUMN)] as Trapezoid),
);
