import type {Box} from "../../../layout/grid.js";

export type Axis = 0 | 1;

/** Covered areas in the cells of a grid whose lines need not be evenly spaced. */
export class AreaTable {
  /** In rows from the bottom. */
  readonly areas: Float64Array;
  readonly columns: number;

  /** The x of each vertical line and the y of each horizontal one, both rising. */
  constructor(readonly lines: readonly [xs: Float64Array, ys: Float64Array]) {
    this.columns = lines[0].length - 1;
    this.areas = new Float64Array(this.columns * (lines[1].length - 1));
  }

  /** The place in `areas` of the cell that holds a whole box, or −1. The box must lie in the table. */
  cellHolding(x0: number, y0: number, x1: number, y1: number): number {
    const xs = this.lines[0];
    const ys = this.lines[1];
    const column = cellAt(xs, x0);
    if (x1 > xs[column + 1]) return -1;
    const row = cellAt(ys, y0);
    return y1 > ys[row + 1] ? -1 : row * this.columns + column;
  }

  /** Adds the part of a flat-topped trapezoid that lies in `region`, which must lie in the table. */
  addTrapezoid(region: Box, y0: number, y1: number, left0: number, right0: number, left1: number, right1: number) {
    const {areas, columns} = this;
    const xs = this.lines[0];
    const ys = this.lines[1];
    const leftSlope = (left1 - left0) / (y1 - y0);
    const rightSlope = (right1 - right0) / (y1 - y0);
    const top = Math.min(y1, region[3]);
    let low = Math.max(y0, region[1]);
    for (let row = cellAt(ys, low); low < top; row++) {
      const high = Math.min(top, ys[row + 1]);
      const leftLow = left0 + (low - y0) * leftSlope;
      const leftHigh = left0 + (high - y0) * leftSlope;
      const rightLow = right0 + (low - y0) * rightSlope;
      const rightHigh = right0 + (high - y0) * rightSlope;
      const end = Math.min(Math.max(rightLow, rightHigh), region[2]);
      let from = Math.max(Math.min(leftLow, leftHigh), region[0]);
      for (let column = cellAt(xs, from); from < end; column++) {
        const to = Math.min(end, xs[column + 1]);
        const width = meanWithin(rightLow, rightHigh, from, to) - meanWithin(leftLow, leftHigh, from, to);
        areas[row * columns + column] += width * (high - low);
        from = to;
      }
      low = high;
    }
  }
}

/** The last cell between the lines that starts at or before a position. */
export function cellAt(lines: Float64Array, position: number): number {
  let low = 0;
  let high = lines.length - 1;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (lines[middle] <= position) low = middle;
    else high = middle;
  }
  return low;
}

/** An edge runs from x = a to x = b. The mean, along it, of how much of [from, to] lies to its left. */
function meanWithin(a: number, b: number, from: number, to: number): number {
  const least = Math.min(a, b);
  const most = Math.max(a, b);
  if (most <= from) return 0;
  if (least >= to) return to - from;
  if (least === most) return least - from;
  const enters = Math.max(least, from);
  const leaves = Math.min(most, to);
  return ((leaves - enters) * ((enters + leaves) / 2 - from) + (most - leaves) * (to - from)) / (most - least);
}
