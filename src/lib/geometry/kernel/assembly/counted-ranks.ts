// The ranks of all the sides of a cell's rectangles, straight from their steps.
import {Cell} from "./cell";
import {spend} from "./debug";
import {fillSkipped, Grid, MOST_DISTINCT, Ranking, skipping, XS, YS} from "./ranks";
import {Table} from "./records";
import {Axis, lowCorner, Rect} from "./rect";
import {clearSteps, countSteps, rankOf, STEPS, setBit, stepShift} from "./steps";

/** Writes the ranks of each rectangle's sides to `ranked`, and fills `grid`, `XS` and `YS`. */
export function countRanks(cell: Cell, ranked: Rect, grid: Grid): Ranking {
  spend(3 * cell.rectCount);
  const corner = lowCorner(cell.vector);
  const shift = stepShift(cell);
  const firstSteps = i32x4(0, STEPS, 0, STEPS);
  const end = cell.rectsEnd;
  for (let rect = cell.rects, steps = ranked; rect < end; rect = rect.next, steps = steps.next) {
    steps.vector = i32x4.add(i32x4.shr_u(i32x4.sub(rect.vector, corner), shift), firstSteps);
    setBit(steps.x0);
    setBit(steps.y0);
    setBit(steps.x1);
    setBit(steps.y1);
  }
  const xs = countSteps(Axis.X);
  grid.rows = countSteps(Axis.Y);
  grid.columns = skipping(xs - 1) + 1;
  const fits = max(xs, grid.rows) <= MOST_DISTINCT;
  const apart = fits && writeRanks(cell, ranked, grid);
  clearSteps();
  return apart ? Ranking.Counted : fits ? Ranking.TooClose : Ranking.TooMany;
}

// @inline
function noted(coordinates: Table<i32>, rank: i32, coordinate: i32): i32 {
  coordinates[rank] = coordinate;
  return rank;
}

/** Turns steps into ranks. Returns false if different coordinates got the same one. */
function writeRanks(cell: Cell, ranked: Rect, grid: Grid): bool {
  const end = cell.rectsEnd;
  for (let rect = cell.rects, ranks = ranked; rect < end; rect = rect.next, ranks = ranks.next) {
    ranks.x0 = noted(XS, skipping(rankOf(ranks.x0)), rect.x0);
    ranks.y0 = noted(YS, rankOf(ranks.y0), rect.y0);
    ranks.x1 = noted(XS, skipping(rankOf(ranks.x1)), rect.x1);
    ranks.y1 = noted(YS, rankOf(ranks.y1), rect.y1);
  }
  fillSkipped(grid.columns);
  for (let rect = cell.rects, ranks = ranked; rect < end; rect = rect.next, ranks = ranks.next) {
    const across = (XS[ranks.x0] ^ rect.x0) | (XS[ranks.x1] ^ rect.x1);
    if ((across | (YS[ranks.y0] ^ rect.y0) | (YS[ranks.y1] ^ rect.y1)) !== 0) return false;
  }
  return true;
}
