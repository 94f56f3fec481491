// Which of two chains is on the left.
import {Active, HEAD} from "./active";
import {Chain, xAt} from "./chains";
import {spend} from "./debug";
import {LEAP, leapTo, mayLeap, staysLeft} from "./leap";
import {Point} from "./polygons";

/** Edges that stay this close, in pixels, lie on one another. */
const COINCIDENT: f64 = 1e-9;
/** How many edges `orderedUntil` looks ahead, with a leap counted as two. More would be wasted whenever the neighbours change. */
const LOOK_AHEAD = 64;

/** The chain after which a new one belongs. Rounding may put it a little off, which `orderedUntil` then finds. */
export function findPlace(chain: Chain, y: f64): Active {
  const low = chain.point;
  const high = low.plus(chain.step);
  const x = y === low.y ? low.x : xAt(low, high, y);
  let before = HEAD;
  for (let other = HEAD.highChild; other.exists; ) {
    spend(1);
    let isPast = x > other.right;
    if (!isPast && x >= other.left) {
      const from = other.advance(y);
      const dx = from.plus(other.step).x - from.x;
      const dy = from.plus(other.step).y - from.y;
      // The gap along x, times dy. Chains that meet here are ordered by their slopes. A new chain goes before
      // any that it lies on, so that the last of them goes on bounding the region.
      const gap = (x - from.x) * dy - (y - from.y) * dx;
      isPast = abs(gap) > COINCIDENT * dy ? gap > 0 : (high.x - low.x) * dy > (high.y - low.y) * dx;
    }
    before = select<Active>(other, before, isPast);
    other = other.child(i32(isPast));
  }
  return before;
}

/**
 * A height up to which chain a stays left of chain b, or stays on it, going up from y; y itself if it is right of b there.
 * `a.coincides` says which of the two holds.
 *
 * Two edges are compared at the ends of the heights that they share, never at y. The answer for (b, a) is then the
 * exact opposite, whatever the rounding, so swapping neighbours always comes to an end. A pair that rounding puts in
 * the wrong order encloses no area to speak of.
 */
export function orderedUntil(a: Active, b: Active, y: f64): f64 {
  a.coincides = false;
  if (a.right < b.left) return Infinity;
  a.advance(y);
  b.advance(y);
  return mayLeap(a) && mayLeap(b) ? compareCurves(a, b, y) : compare(a, b, y, false);
}

/** A function of its own, as the leaps' registers would slow the comparing of short chains. */
function compareCurves(a: Active, b: Active, y: f64): f64 {
  return compare(a, b, y, true);
}

// @inline
function compare(a: Active, b: Active, y: f64, leaps: bool): f64 {
  const end = a.top < b.top ? a.top : b.top;
  const neverCross = a.outline !== 0 && a.outline === b.outline;
  const stepA = a.step;
  const stepB = b.step;
  let lowA = a.point;
  let lowB = b.point;
  let coincided = false;
  for (let edge = 0; edge < LOOK_AHEAD; edge++) {
    // The first edges often meet, and a leap that fails is not worth trying again at once.
    if (leaps && (edge & 7) === 1 && !coincided && !neverCross) {
      for (; edge < LOOK_AHEAD && staysLeft(lowA, stepA, lowB, stepB, end); edge += 2) {
        y = f64x2.extract_lane(f64x2.pmin(lowA.plus(LEAP * stepA).vector, lowB.plus(LEAP * stepB).vector), 1);
        lowA = leapTo(lowA, stepA, y);
        lowB = leapTo(lowB, stepB, y);
      }
    }
    spend(2);
    const highA = lowA.plus(stepA);
    const highB = lowB.plus(stepB);
    const topA = highA.y;
    const topB = highB.y;
    const high = f64x2.extract_lane(f64x2.pmin(highA.vector, highB.vector), 1);
    // Most edges are plainly apart: both ends of one are left of both ends of the other.
    const xsA = f64x2(lowA.x, highA.x);
    if (i64x2.bitmask(v128.and(f64x2.lt(xsA, f64x2.splat(lowB.x)), f64x2.lt(xsA, f64x2.splat(highB.x)))) === 0b11) {
      if (coincided) return y;
      if (neverCross) return Infinity;
    } else {
      const low = lowA.y > lowB.y ? lowA.y : lowB.y;
      const gaps = f64x2.sub(xsAt(lowB, highB, f64x2(low, high)), xsAt(lowA, highA, f64x2(low, high)));
      const gapLow = f64x2.extract_lane(gaps, 0);
      const gapHigh = f64x2.extract_lane(gaps, 1);
      const meetLow = abs(gapLow) < COINCIDENT;
      const meetHigh = abs(gapHigh) < COINCIDENT;
      if (edge === 0) a.coincides = coincided = meetLow && meetHigh;
      if (coincided !== (meetLow && meetHigh)) return y;
      if (gapLow * gapHigh < 0 && !meetLow && !meetHigh) {
        // The gap is linear in y, so this is where it is zero.
        const crossing = min(high, low + (high - low) * (gapLow / (gapLow - gapHigh)));
        if (y < crossing) return gapLow > 0 ? crossing : y;
        if (gapHigh < 0) return y;
      } else if (!coincided && gapLow + gapHigh < 0) return y;
      if (neverCross && gapHigh >= COINCIDENT) return Infinity;
    }
    y = high;
    if (y >= end) return Infinity;
    lowA = select<Point>(highA, lowA, topA <= topB);
    lowB = select<Point>(highB, lowB, topB <= topA);
  }
  return y;
}

/** x at two heights, on the edge between two points. */
// @inline
function xsAt(low: Point, high: Point, ys: v128): v128 {
  const shares = f64x2.div(f64x2.sub(ys, f64x2.splat(low.y)), f64x2.splat(high.y - low.y));
  return f64x2.add(f64x2.splat(low.x), f64x2.mul(f64x2.splat(high.x - low.x), shares));
}
