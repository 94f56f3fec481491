import type {Grid} from "../grid.js";
import {SUBPIXELS} from "../shapes.js";
import type {Linear} from "./transform.js";
import type {Frame} from "./walk.js";

/** Boxes `first` up to `end` of a flat list, in a cell that lies at (x, y). Its transform keeps the axes. */
export interface RectRun {
  readonly boxes: Float64Array;
  readonly first: number;
  readonly end: number;
  readonly linear: Linear;
  readonly x: number;
  readonly y: number;
}

/** Runs hold rectangles that miss the stamp too, which no limit on a stamp counts. These bound the memory that they take. */
const MOST_RECTS = 2 ** 21;
const MOST_RUNS = 2 ** 17;

/** Rectangles of one stamp that a query leaves as they are, for the exact kernel to place just as the query would. */
export class RectRuns {
  readonly list: RectRun[] = [];
  /** Subpixels a database unit. */
  readonly steps: number;
  /** The rectangles of all the runs. */
  count = 0;

  constructor(
    readonly grid: Grid,
    frame: Frame,
  ) {
    this.steps = SUBPIXELS / frame.pixel;
  }

  /** False if there is no room for the run, which must not be empty. */
  add(run: RectRun): boolean {
    const count = this.count + run.end - run.first;
    if (count > MOST_RECTS || this.list.length === MOST_RUNS) return false;
    this.count = count;
    this.list.push(run);
    return true;
  }
}
