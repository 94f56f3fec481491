import type {CellBuilder} from "../builder.js";
import {between, LAYER, pad, type Random, trapezoid} from "./drawing.js";

/** A field of routing tracks and the rules for the wires on it. Lengths are in nanometres. */
export interface Tracks {
  /** Where the lowest, leftmost tracks cross. */
  readonly x: number;
  readonly y: number;
  readonly columns: number;
  readonly rows: number;
  readonly pitchX: number;
  readonly pitchY: number;
  /** Half the width of a wire, and of the pad at its end. Both are under half a pitch, so nets never touch. */
  readonly wire: number;
  readonly pad: number;
  /** The most tracks that one run crosses, sideways and upwards. */
  readonly runX: number;
  readonly runY: number;
  /** The most bends in one net. */
  readonly bends: number;
  /** The share of wire ends that get a pad. */
  readonly padded: number;
  /** How far the corners of pads and bends are cut back. */
  readonly chamfer?: number;
}

type Crossing = readonly [column: number, row: number];

/** Fills a field with nets, as a router would: each takes free crossings, in runs that turn at right angles. */
export function drawWiring(cell: CellBuilder, random: Random, tracks: Tracks): void {
  const {columns, rows, runX, runY} = tracks;
  const taken = new Uint8Array(columns * rows);
  const free = (i: number, j: number) => i >= 0 && i < columns && j >= 0 && j < rows && !taken[j * columns + i];
  for (let start = 0; start < taken.length; start++) {
    if (taken[start]) continue;
    taken[start] = 1;
    let [i, j] = [start % columns, Math.floor(start / columns)];
    const net: Crossing[] = [[i, j]];
    let vertical = random() * (runX + runY) < runY;
    if (vertical ? !free(i, j + 1) : !free(i + 1, j)) vertical = !vertical;
    for (let runs = between(random, 1, tracks.bends + 1); runs > 0; runs--, vertical = !vertical) {
      const sign = net.length === 1 || random() < 0.7 ? 1 : -1;
      const [di, dj] = vertical ? [0, sign] : [sign, 0];
      const longest = vertical ? runY : runX;
      if (longest === 0 || !free(i + di, j + dj)) break;
      for (let n = between(random, Math.ceil(longest / 3), longest); n > 0 && free(i + di, j + dj); n--) {
        i += di;
        j += dj;
        taken[j * columns + i] = 1;
      }
      net.push([i, j]);
    }
    drawNet(cell, random, tracks, net);
  }
}

/** Level runs own the bends and pads own the ends, so the pieces of a net abut and never overlap. */
function drawNet(cell: CellBuilder, random: Random, tracks: Tracks, net: readonly Crossing[]): void {
  const {wire, chamfer = 0} = tracks;
  const points = net.map(([i, j]) => [tracks.x + i * tracks.pitchX, tracks.y + j * tracks.pitchY]);
  const last = points.length - 1;
  const isEnd = (k: number) => k === 0 || k === last;
  const padded = points.map((_, k) => last === 0 || (isEnd(k) && random() < tracks.padded));
  for (const [k, [x, y]] of points.entries()) if (padded[k]) pad(cell, x, y, tracks.pad, chamfer);

  for (let k = 0; k < last; k++) {
    const vertical = points[k][0] === points[k + 1][0];
    const axis = vertical ? 1 : 0;
    const [low, high] = points[k][axis] < points[k + 1][axis] ? [k, k + 1] : [k + 1, k];
    const reach = (end: number) => (padded[end] ? -tracks.pad : vertical && !isEnd(end) ? -wire : wire);
    const [from, to] = [points[low][axis] - reach(low), points[high][axis] + reach(high)];
    const [x, y] = points[k];
    if (vertical) {
      cell.rect(LAYER, x - wire, from, x + wire, to);
      continue;
    }
    // A bend is cut back on its outer side: the bottom where the net turns up, and the top where it turns down.
    const cut = (end: number, side: number) => {
      if (isEnd(end)) return 0;
      return Math.sign(points[end === k ? k - 1 : k + 2][1] - y) === -side ? 2 * chamfer : 0;
    };
    trapezoid(cell, y - wire, y + wire, from + cut(low, -1), to - cut(high, -1), from + cut(low, 1), to - cut(high, 1));
  }
}
