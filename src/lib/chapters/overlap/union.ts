// The ideas behind the exact renderer, in their plainest form and small enough to draw.
import type {Box} from "../../layout/grid.js";

/** Rows from the bottom. */
export type Cells = number[][];

/** A rectangle as the bilinear weights of its four corners. Weights past the grid's top and right are not needed. */
export function cornerWeights([x0, y0, x1, y1]: Box, width: number, height: number): Cells {
  const weight = (corner: number, cell: number): number => Math.max(0, 1 - Math.abs(corner - cell));
  return Array.from({length: height}, (_, y) =>
    Array.from({length: width}, (_, x) => (weight(x0, x) - weight(x1, x)) * (weight(y0, y) - weight(y1, y))),
  );
}

const total = (values: number[]): number => values.reduce((a, b) => a + b);

export function sumUpwards(cells: Cells): Cells {
  return cells.map((row, y) => row.map((_, x) => total(cells.slice(0, y + 1).map((below) => below[x]))));
}

export function sumRightwards(cells: Cells): Cells {
  return cells.map((row) => row.map((_, x) => total(row.slice(0, x + 1))));
}

/** The distinct coordinates of some rectangles in order, and the rectangles with each coordinate's rank in its place. */
export function byRank(rects: readonly Box[]): {xs: number[]; ys: number[]; ranked: Box[]} {
  const [xs, ys] = [0, 1].map((axis) =>
    [...new Set(rects.flatMap((rect) => [rect[axis], rect[axis + 2]]))].sort((a, b) => a - b),
  );
  const ranked = rects.map(([x0, y0, x1, y1]): Box => [xs.indexOf(x0), ys.indexOf(y0), xs.indexOf(x1), ys.indexOf(y1)]);
  return {xs, ys, ranked};
}
