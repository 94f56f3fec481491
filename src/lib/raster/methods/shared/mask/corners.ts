// Corner tables: the few micropixels to invert so that a corner has the right count.
//
// Call the quadrants around a corner A, B (below: left, right) and C, D (above). The edge masks are exact, so if A has
// one micropixel too many then so has D, and B and C each have one too few. A hands one up to C and D one down to B.
// The four still partition the pixel, and so do A and C with the right edge's mask, and B and D with the left's. But A
// and B with the top edge's mask now miss what A gave away, and likewise C and D with the bottom's. No table does
// better: any three T-junctions that partition the pixel force a corner to be the AND of its edges.
import {STEPS} from "./bits.js";
import type {Points} from "./points.js";

/** Entries along each side of a corner's table. */
export const PLACES = STEPS + 1;

/** Quadrants count 1 for the right of the corner and 2 for above it. */
export function flipIndex(quadrant: number, x: number, y: number): number {
  return (quadrant * PLACES + y) * PLACES + x;
}

// #region generate
/** Moves micropixels between quadrants until no corner on the grid is wrong by more than `tolerance` grey levels. */
export function cornerFlips(points: Points, tolerance = 0.5): BigUint64Array {
  const flips = new BigUint64Array(4 * PLACES * PLACES);
  const bits = Array.from({length: 64}, (_, bit) => bit);
  for (let y = 1; y < STEPS; y++) {
    for (let x = 1; x < STEPS; x++) {
      const inQuadrant = (quadrant: number): number[] =>
        bits.filter((bit) => Number(points.x[bit] >= x) + 2 * Number(points.y[bit] >= y) === quadrant);
      const excess = inQuadrant(0).length - (x * y) / STEPS;
      const moves = Math.ceil(Math.abs(excess) - tolerance);
      if (moves <= 0) continue;
      // Those nearest the corner go, because a neighbour that overlaps a little covers them again.
      const away = (bit: number): number => (points.x[bit] + 0.5 - x) ** 2 + (points.y[bit] + 0.5 - y) ** 2;
      for (const giver of excess > 0 ? [0, 3] : [1, 2]) {
        const nearest = inQuadrant(giver).sort((a, b) => away(a) - away(b));
        for (const [move, bit] of nearest.slice(0, moves).entries()) {
          // Up or down first, since fracture stacks its pieces. A second goes sideways, so no seam is wider than one.
          const taker = giver ^ (move % 2 === 0 ? 2 : 1);
          for (const quadrant of [giver, taker]) flips[flipIndex(quadrant, x, y)] |= 1n << BigInt(bit);
        }
      }
    }
  }
  return flips;
}
// #endregion
