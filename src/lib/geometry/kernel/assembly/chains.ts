// A chain is a run of edges that only rises, or only falls. The sweep orders whole chains, so the many vertices of a
// curve are no events to it.
import {Polygon} from "./polygons";
import {reserve} from "./stack";

/** A view of raw memory. */
export class Chain {
  bottom: f64;
  top: f64;
  left: f64;
  right: f64;
  /** The height up to which this chain is known to stay left of `neighbour`. */
  safe: f64;
  /** The height from which it has been the left side of a span whose right side is `partner`. */
  since: f64;
  /** The lower end of the edge in hand, and the bytes from there to its upper end. */
  point: usize;
  step: isize;
  shape: usize;
  /** What crossing it from left to right adds to its shape's winding number. */
  winding: i32;
  neighbour: usize;
  partner: usize;
  /** `point` of this chain and of its partner, at `since`. */
  sincePoint: usize;
  partnerPoint: usize;
}

export const CHAIN: usize = 80;

/** Edges that stay this close, in pixels, lie on one another. */
const COINCIDENT: f64 = 1e-9;
/** How many edges `orderedUntil` looks ahead. More would be wasted whenever the neighbours change. */
const LOOK_AHEAD = 128;

function addChain(low: usize, high: usize, left: f64, right: f64, shape: usize, winding: i32): void {
  const chain = changetype<Chain>(reserve(CHAIN));
  chain.bottom = load<f64>(low, 8);
  chain.top = load<f64>(high, 8);
  chain.left = left;
  chain.right = right;
  chain.point = low;
  chain.step = high > low ? 16 : -16;
  chain.shape = shape;
  chain.winding = winding;
  chain.neighbour = 0;
  chain.partner = 0;
}

/** Puts a rectangle's two sides on the stack. `points` holds the ends of each, bottom first. */
export function addRectChains(points: usize, shape: usize): void {
  addChain(points, points + 16, load<f64>(points), load<f64>(points), shape, 1);
  addChain(points + 32, points + 48, load<f64>(points, 32), load<f64>(points, 32), shape, -1);
}

/** Puts a polygon's chains on the stack. `shape` is the address of its winding number. */
export function addChains(polygon: Polygon, shape: usize): void {
  const first = reserve(0);
  const last = polygon.last;
  let area: f64 = 0;
  for (let at = polygon.first; at < last; ) {
    const start = at;
    const rise = load<f64>(at, 24) - load<f64>(at, 8);
    if (rise === 0) {
      at += 16;
      continue;
    }
    let left = load<f64>(at);
    let right = left;
    do {
      const x = load<f64>(at, 16);
      area += (load<f64>(at) + x) * (load<f64>(at, 24) - load<f64>(at, 8));
      left = x < left ? x : left;
      right = x > right ? x : right;
      at += 16;
    } while (at < last && (load<f64>(at, 24) - load<f64>(at, 8)) * rise > 0);
    if (rise > 0) addChain(start, at, left, right, shape, -1);
    else addChain(at, start, left, right, shape, 1);
  }
  // The non-zero rule does not mind the orientation, but coincident edges are ordered by which of them enters.
  if (area >= 0) return;
  for (let at = first; at < reserve(0); at += CHAIN) changetype<Chain>(at).winding *= -1;
}

/** Moves a chain on to the edge that continues upwards from y, which must be below its top. */
export function advance(chain: Chain, y: f64): usize {
  let point = chain.point;
  const step = chain.step;
  while (load<f64>(point + step, 8) <= y) point += step;
  chain.point = point;
  return point;
}

/** x at height y, on the edge between two points. */
export function xAt(low: usize, high: usize, y: f64): f64 {
  const x0 = load<f64>(low);
  const y0 = load<f64>(low, 8);
  const x1 = load<f64>(high);
  const y1 = load<f64>(high, 8);
  return y === y1 ? x1 : x0 + (x1 - x0) * ((y - y0) / (y1 - y0));
}

/**
 * A height up to which chain a stays left of chain b, going up from y; y itself if it is not left of b there.
 *
 * Two edges are compared at the ends of the heights that they share, never at y. The answer for (b, a) is then the
 * exact opposite, whatever the rounding, so swapping neighbours always comes to an end. A pair that rounding puts in
 * the wrong order encloses no area to speak of.
 */
export function orderedUntil(a: Chain, b: Chain, y: f64, edges: i32 = LOOK_AHEAD): f64 {
  if (a.right < b.left) return Infinity;
  const end = a.top < b.top ? a.top : b.top;
  const stepA = a.step;
  const stepB = b.step;
  let p = inline.always(advance(a, y));
  let q = inline.always(advance(b, y));
  for (; edges > 0 && y < end; edges--) {
    const topA = load<f64>(p + stepA, 8);
    const topB = load<f64>(q + stepB, 8);
    const high = topA < topB ? topA : topB;
    const xsA = f64x2(load<f64>(p), load<f64>(p + stepA));
    const apart = v128.and(f64x2.lt(xsA, v128.load64_splat(q)), f64x2.lt(xsA, v128.load64_splat(q + stepB)));
    if (!i64x2.all_true(apart)) {
      const low = load<f64>(p, 8) > load<f64>(q, 8) ? load<f64>(p, 8) : load<f64>(q, 8);
      const gapLow = inline.always(xAt(q, q + stepB, low)) - inline.always(xAt(p, p + stepA, low));
      const gapHigh = inline.always(xAt(q, q + stepB, high)) - inline.always(xAt(p, p + stepA, high));
      if (abs(gapLow) < COINCIDENT && abs(gapHigh) < COINCIDENT) {
        // Entering before leaving joins shapes that abut.
        if (a.winding < b.winding) return y;
      } else if (gapLow * gapHigh < 0 && abs(gapLow) >= COINCIDENT && abs(gapHigh) >= COINCIDENT) {
        const crossing = min(high, low + (high - low) * (gapLow / (gapLow - gapHigh)));
        if (y < crossing) return gapLow > 0 ? crossing : y;
        if (gapHigh < 0) return y;
      } else if (gapLow + gapHigh < 0) return y;
    }
    y = high;
    p += stepA & -isize(topA === high);
    q += stepB & -isize(topB === high);
  }
  return y;
}
