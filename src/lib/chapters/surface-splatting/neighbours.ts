import {quickselect} from "d3";
import type {Vector} from "./arithmetic.js";

/**
 * A k-d tree over points in space. The function that it returns gives the `count` other points that are nearest to
 * one of them, nearest first.
 */
export function neighbourFinder(points: readonly Vector[], count: number): (index: number) => number[] {
  const coordinates = [0, 1, 2].map((axis) => Float64Array.from(points, (point) => point[axis]));
  const [xs, ys, zs] = coordinates;
  // Each range of `order` is a node. Its middle point splits it along its widest axis.
  const order = Array.from(points.keys());
  const axes = new Uint8Array(points.length);
  function split(from: number, to: number): void {
    if (to - from < 2) return;
    const widths = coordinates.map((values) => {
      let [least, most] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
      for (let i = from; i < to; i++) {
        least = Math.min(least, values[order[i]]);
        most = Math.max(most, values[order[i]]);
      }
      return most - least;
    });
    const middle = (from + to) >> 1;
    axes[middle] = widths.indexOf(Math.max(...widths));
    const values = coordinates[axes[middle]];
    quickselect(order, middle, from, to - 1, (a, b) => values[a as number] - values[b as number]);
    split(from, middle);
    split(middle + 1, to);
  }
  split(0, points.length);

  return (index) => {
    const found = new Array<number>(count).fill(-1);
    const squares = new Array<number>(count).fill(Number.POSITIVE_INFINITY);
    function visit(from: number, to: number): void {
      if (from >= to) return;
      const middle = (from + to) >> 1;
      const other = order[middle];
      const dx = xs[other] - xs[index];
      const dy = ys[other] - ys[index];
      const dz = zs[other] - zs[index];
      const square = dx * dx + dy * dy + dz * dz;
      if (other !== index && square < squares[count - 1]) {
        let place = count - 1;
        for (; place > 0 && squares[place - 1] > square; place--) {
          squares[place] = squares[place - 1];
          found[place] = found[place - 1];
        }
        squares[place] = square;
        found[place] = other;
      }
      const offset = coordinates[axes[middle]][index] - coordinates[axes[middle]][other];
      if (offset < 0) visit(from, middle);
      else visit(middle + 1, to);
      if (offset * offset >= squares[count - 1]) return;
      if (offset < 0) visit(middle + 1, to);
      else visit(from, middle);
    }
    visit(0, order.length);
    return found.filter((other) => other >= 0);
  };
}
