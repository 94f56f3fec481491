// A stamp that keeps its hierarchy: runs of copies of cells, and the few primitives that had to be flattened.
import {Doubles} from "../../layout/doubles.js";
import {SUBPIXELS} from "../../layout/shapes.js";
import type {Primitives} from "../primitives.js";

/**
 * Numbers in a run: how many primitives come before it, where its cell's primitives start in `cells`, how many they are,
 * the number of copies, x and y of the first copy from the stamp's corner, and the step to the next.
 */
export const RUN = 8;

export interface Runs {
  readonly runs: Int32Array;
  /** Primitives in all the copies together. */
  readonly count: number;
}

export interface Placed {
  readonly loose: Primitives;
  /** The side of a pixel in database units, which `cells` and the runs count in. */
  readonly pixel: number;
  /** The layer's cells: 4 numbers for a rectangle and 6 for a trapezoid. The same array until a new cell is met. */
  readonly cells: Int32Array;
  /** These may reach outside the stamp. */
  readonly rects: Runs;
  /** These lie inside it. */
  readonly traps: Runs;
}

/** Gathers copies of cells. Those of one cell that follow at an even step, as in an array's row, make one run. */
export class RunList {
  private readonly numbers = new Doubles();
  private count = 0;

  add(first: number, size: number, x: number, y: number): void {
    if (size === 0) return;
    const list = this.numbers.reserve(RUN);
    const [last, next] = [this.numbers.length - RUN, this.numbers.length];
    this.count += size;
    if (last >= 0 && list[last + 1] === first) {
      const copies = list[last + 3];
      if (copies === 1) {
        list[last + 6] = x - list[last + 4];
        list[last + 7] = y - list[last + 5];
      }
      if (x === list[last + 4] + copies * list[last + 6] && y === list[last + 5] + copies * list[last + 7]) {
        list[last + 3]++;
        return;
      }
    }
    list[next] = this.count - size;
    list[next + 1] = first;
    list[next + 2] = size;
    list[next + 3] = 1;
    list[next + 4] = x;
    list[next + 5] = y;
    this.numbers.length += RUN;
  }

  finish(): Runs {
    return {runs: new Int32Array(this.numbers.view()), count: this.count};
  }
}

const room = new Doubles();

/** The loose trapezoids and then the placed ones, in pixels. Valid until the next call. */
export function allTrapezoids({loose, cells, pixel, traps: {runs, count}}: Placed): Float64Array {
  const steps = SUBPIXELS / pixel;
  room.length = 0;
  const out = room.reserve(loose.traps.length + 6 * count);
  out.set(loose.traps);
  let n = loose.traps.length;
  for (let run = 0; run < runs.length; run += RUN) {
    const [first, end] = [runs[run + 1], runs[run + 1] + 6 * runs[run + 2]];
    for (let copy = 0; copy < runs[run + 3]; copy++) {
      const x = runs[run + 4] + copy * runs[run + 6];
      const y = runs[run + 5] + copy * runs[run + 7];
      for (let at = first; at < end; at += 6) {
        for (let i = 0; i < 6; i++) out[n++] = Math.floor(((i < 2 ? y : x) + cells[at + i]) * steps + 0.5) / SUBPIXELS;
      }
    }
  }
  return out.subarray(0, n);
}
