// The ranks of all the sides of a cell's rectangles, straight from their steps.
import {Cell} from "./cell";
import {spend} from "./debug";
import {Grid, MOST_DISTINCT, Ranking, skipping, skippingAlongX, XS, YS} from "./ranks";
import {Table} from "./records";
import {Axis, lowCorner, Rect} from "./rect";
import {clearSteps, countSteps, Place, placesOf, rankOf, STEPS, setBit, stepShift} from "./steps";

/** Writes the ranks of each rectangle's sides to `ranked`, and fills `grid`, `XS` and `YS`. */
export function countRanks(cell: Cell, ranked: Rect, grid: Grid): Ranking {
  spend(3 * cell.rectCount);
  const corner = lowCorner(cell.vector);
  const shift = stepShift(cell);
  const firstSteps = i32x4(0, STEPS, 0, STEPS);
  const end = cell.rectsEnd;
  for (let rect = cell.rects, sides = ranked; rect < end; rect = rect.next, sides = sides.next) {
    sides.vector = placesOf(i32x4.add(i32x4.shr_u(i32x4.sub(rect.vector, corner), shift), firstSteps));
    const places = changetype<Place>(sides);
    setBit(places);
    setBit(places.plus(1));
    setBit(places.plus(2));
    setBit(places.plus(3));
  }
  const xs = countSteps(Axis.X);
  grid.rows = countSteps(Axis.Y);
  grid.columns = skipping(xs - 1) + 1;
  const fits = max(xs, grid.rows) <= MOST_DISTINCT;
  const apart = fits && writeRanks(cell, ranked);
  clearSteps();
  return apart ? Ranking.Counted : fits ? Ranking.TooClose : Ranking.TooMany;
}

// @inline
function noted(coordinates: Table<i32>, rank: i32, coordinate: i32): i32 {
  coordinates[rank] = coordinate;
  return rank;
}

/** Turns places into ranks. Returns false if different coordinates got the same one. */
function writeRanks(cell: Cell, ranked: Rect): bool {
  const end = cell.rectsEnd;
  for (let rect = cell.rects, ranks = ranked; rect < end; rect = rect.next, ranks = ranks.next) {
    const places = changetype<Place>(ranks);
    ranks.x0 = noted(XS, rankOf(places), rect.x0);
    ranks.y0 = noted(YS, rankOf(places.plus(1)), rect.y0);
    ranks.x1 = noted(XS, rankOf(places.plus(2)), rect.x1);
    ranks.y1 = noted(YS, rankOf(places.plus(3)), rect.y1);
  }
  let differences = i32x4.splat(0);
  for (let rect = cell.rects, ranks = ranked; rect < end; rect = rect.next, ranks = ranks.next) {
    const low = v128.load32_lane(YS.from(ranks.y0).address, v128.load32_zero(XS.from(ranks.x0).address), 1);
    const high = v128.load32_lane(YS.from(ranks.y1).address, v128.load32_zero(XS.from(ranks.x1).address), 1);
    differences = v128.or(differences, v128.xor(i64x2.shuffle(low, high, 0, 2), rect.vector));
    ranks.vector = skippingAlongX(ranks.vector);
  }
  return !v128.any_true(differences);
}
