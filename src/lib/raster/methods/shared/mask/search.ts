// The search for nested edge masks.
//
// Masks that only gain micropixels as an edge advances give each micropixel one step at which it lights: its x for
// vertical edges and its y for horizontal ones. So they are a set of 64 sample points. Each step must light exactly one, so
// the eight points of a column share out its eight steps, and likewise in each row. What is left to choose is 16
// orders of 8, and a corner's error is how far the number of points in its quadrant is from its area.
import {seededRandom} from "../../../../base/random.js";
import {STEPS} from "./bits.js";
import {CLUMPED, type Points} from "./points.js";

export interface SearchOptions {
  readonly seed: number;
  readonly moves: number;
}

export interface Progress {
  readonly moves: number;
  /** The worst corner error of the points in hand, in grey levels, over every position and all four corners. */
  readonly error: number;
  readonly points: Points;
  readonly bestError: number;
  readonly best: Points;
}

/** The run that found NESTED_POINTS. */
export const SHIPPED_SEARCH: SearchOptions = {seed: 2, moves: 500_000};

const SIDE = STEPS + 1;
/** Errors are whole multiples of 1/256 grey level, so every engine takes the very same path. */
const LEVEL = 256;
/**
 * Most moves leave the worst error as it is, so that alone cannot guide the search. The penalty therefore counts every
 * error's excess over this target, which is set too low to be reached.
 */
const TARGET = 410;
const [HOT, COLD] = [300, 5];
const REPORTS = 200;

/**
 * For each place of a corner, the least and the most that its lower-left quadrant would have to count for one of the
 * four quadrants to be exact, as the true corner moves over all that rounds to this place.
 */
function idealCounts(): {least: Int32Array; most: Int32Array} {
  const least = new Int32Array(SIDE * SIDE).fill(2 ** 30);
  const most = new Int32Array(SIDE * SIDE).fill(-(2 ** 30));
  const ends = (step: number): number[] => [Math.max(2 * step - 1, 0), Math.min(2 * step + 1, 2 * STEPS)];
  for (let cell = 0; cell < least.length; cell++) {
    const [a, b] = [cell % SIDE, Math.floor(cell / SIDE)];
    for (const u of ends(a)) {
      for (const v of ends(b)) {
        // The other quadrants are this one taken from an edge mask, and so inherit that edge's rounding.
        const [x, y] = [a * LEVEL - u * 2 * STEPS, b * LEVEL - v * 2 * STEPS];
        least[cell] = Math.min(least[cell], u * v + Math.min(0, x, y, x + y));
        most[cell] = Math.max(most[cell], u * v + Math.max(0, x, y, x + y));
      }
    }
  }
  return {least, most};
}

/** Anneals from the masks that fill in order, and reports as it goes. The last report holds the result. */
export function* searchPoints({seed, moves}: SearchOptions = SHIPPED_SEARCH): Generator<Progress> {
  const random = seededRandom(seed);
  const {least, most} = idealCounts();
  const [x, y] = [[...CLUMPED.x], [...CLUMPED.y]];
  const counts = least.map(
    (_, cell) => LEVEL * x.filter((at, i) => at < cell % SIDE && y[i] < Math.floor(cell / SIDE)).length,
  );
  const errorAt = (cell: number, count: number): number => Math.max(count - least[cell], most[cell] - count);
  const penalty = Int32Array.from({length: 32 * LEVEL}, (_, error) => (Math.max(error - TARGET, 0) ** 2) >> 4);

  // #region move
  /** Swaps the steps of two points of one column or one row, unless that raises the penalty by more than `allowed`. */
  function trySwap(steps: number[], i: number, j: number, allowed: number): void {
    // Only corners inside the box between the two points count differently afterwards, and all by the same one.
    const change = x[i] < x[j] === y[i] < y[j] ? -LEVEL : LEVEL;
    const [left, right] = [Math.min(x[i], x[j]) + 1, Math.max(x[i], x[j])];
    const [bottom, top] = [(Math.min(y[i], y[j]) + 1) * SIDE, Math.max(y[i], y[j]) * SIDE];
    let rise = 0;
    for (let row = bottom; row <= top; row += SIDE) {
      for (let cell = row + left; cell <= row + right; cell++) {
        rise += penalty[errorAt(cell, counts[cell] + change)] - penalty[errorAt(cell, counts[cell])];
      }
    }
    if (rise > allowed) return;
    for (let row = bottom; row <= top; row += SIDE) {
      for (let cell = row + left; cell <= row + right; cell++) counts[cell] += change;
    }
    [steps[i], steps[j]] = [steps[j], steps[i]];
  }
  // #endregion

  let best: Pick<Progress, "best" | "bestError"> = {best: {x, y}, bestError: Infinity};
  for (let report = 0, done = 0; report <= REPORTS; report++) {
    const heat = COLD + (HOT - COLD) * (1 - report / REPORTS) ** 2;
    for (; done < (moves * report) / REPORTS; done++) {
      const i = Math.floor(random() * 64);
      const other = 1 + Math.floor(random() * 7);
      const allowed = heat * (1 / Math.sqrt(random()) - 1);
      if (done & 1) trySwap(x, i, i ^ (8 * other), allowed);
      else trySwap(y, i, i ^ other, allowed);
    }
    const error = counts.reduce((worst, count, cell) => Math.max(worst, errorAt(cell, count)), 0) / LEVEL;
    const points = {x: [...x], y: [...y]};
    if (error < best.bestError) best = {best: points, bestError: error};
    yield {moves: done, error, points, ...best};
  }
}
