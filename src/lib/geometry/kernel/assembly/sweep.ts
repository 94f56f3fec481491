// The general case: a sweep from bottom to top that finds the spans which any shapes cover, at any angle.
import {addChains, addRectChains, advance, CHAIN, Chain, orderedUntil} from "./chains";
import {POLYGON, Polygon} from "./polygons";
import {sort} from "./sort";
import {reserve} from "./stack";
import {ONE} from "./tile";

/** What lies between two chains from y0 to y1. Each side is the lower end of its first edge, and a step to the next. */
export class Span {
  y0: f64;
  y1: f64;
  left: usize;
  leftStep: isize;
  right: usize;
  rightStep: isize;
}

export const SPAN: usize = 32;

/** A point is covered when the number of shapes over it is within these. */
let least = 1;
let most = i32.MAX_VALUE;

export function setDepth(from: i32, to: i32): void {
  least = from;
  most = to;
}

export function isUnion(): bool {
  return least === 1 && most === i32.MAX_VALUE;
}

/** The height at which the last sweep gave up. */
export let reached: f64 = 0;

/**
 * Leaves the covered spans on top of the stack, and returns where they start. Every event looks at all the chains that
 * it meets. If that comes to more than `budget` looks a chain and a few a vertex, the sweep gives up and returns 0, as
 * cutting the cell in two is then cheaper. Crossings less than `grain` apart in height are taken together.
 */
export function sweep(
  rects: usize,
  rectsEnd: usize,
  polygons: usize,
  polygonsEnd: usize,
  budget: f64,
  grain: f64,
): usize {
  const chains = chainsOf(rects, rectsEnd, polygons, polygonsEnd);
  const count = (reserve(0) - chains) / CHAIN;
  let waiting = reserve(count << 4);
  const waitingEnd = reserve(0);
  for (let at = waiting, chain = chains; at < waitingEnd; at += 16, chain += CHAIN) {
    store<f64>(at, changetype<Chain>(chain).bottom);
    store<usize>(at, chain, 8);
  }
  sort(waiting, waitingEnd);
  const active = reserve(count << 2);
  const spans = reserve(0);

  let end = active;
  let looks = budget * f64(count + 16);
  for (let at = polygons; at < polygonsEnd; at += POLYGON) {
    looks += f64((changetype<Polygon>(at).last - changetype<Polygon>(at).first) >> 2);
  }
  let y = count ? load<f64>(waiting) : Infinity;
  while (y < Infinity) {
    end = retire(active, end, y);
    swaps = 0;
    reorder(active, end, y);
    if (waiting < waitingEnd && load<f64>(waiting) <= y) {
      for (; waiting < waitingEnd && load<f64>(waiting) <= y; waiting += 16, end += 4) {
        insert(active, end, load<Chain>(waiting, 8), y);
      }
      reorder(active, end, y);
    }
    looks -= f64(((end - active) >> 2) + 8 * swaps);
    reached = y;
    if (looks < 0) return 0;
    y = pair(active, end, y, grain);
    if (waiting < waitingEnd && load<f64>(waiting) < y) y = load<f64>(waiting);
  }
  return spans;
}

function chainsOf(rects: usize, rectsEnd: usize, polygons: usize, polygonsEnd: usize): usize {
  const size = ((rectsEnd - rects) / 16 + (polygonsEnd - polygons) / POLYGON) << 2;
  let shape = reserve(size);
  memory.fill(shape, 0, size);
  let points = reserve((rectsEnd - rects) << 2);
  const chains = reserve(0);
  for (let at = rects; at < rectsEnd; at += 16, points += 64, shape += 4) {
    const low = f64x2.mul(f64x2.convert_low_i32x4_s(v128.load64_zero(at)), f64x2.splat(1 / ONE));
    const high = f64x2.mul(f64x2.convert_low_i32x4_s(v128.load64_zero(at, 8)), f64x2.splat(1 / ONE));
    v128.store(points, low);
    v128.store(points, i64x2.shuffle(low, high, 0, 3), 16);
    v128.store(points, i64x2.shuffle(low, high, 2, 1), 32);
    v128.store(points, high, 48);
    addRectChains(points, shape);
  }
  for (let at = polygons; at < polygonsEnd; at += POLYGON, shape += 4) addChains(changetype<Polygon>(at), shape);
  return chains;
}

/** Drops the chains that end at y. */
function retire(start: usize, end: usize, y: f64): usize {
  let out = start;
  for (let at = start; at < end; at += 4) {
    const chain = load<Chain>(at);
    if (chain.top > y) {
      store<Chain>(out, chain);
      out += 4;
    } else if (chain.partner) close(chain, y);
  }
  return out;
}

function insert(start: usize, end: usize, chain: Chain, y: f64): void {
  let low = start;
  for (let high = end; low < high; ) {
    const middle = low + (((high - low) >> 3) << 2);
    const other = load<Chain>(middle);
    if (other.left <= chain.right && orderedUntil(other, chain, y, 1) > y) low = middle + 4;
    else high = middle;
  }
  memory.copy(low + 4, low, end - low);
  store<Chain>(low, chain);
}

let swaps: usize = 0;

/** Swaps neighbours that have crossed. A pair is looked at again only when it is new or its safe height has come. */
function reorder(start: usize, end: usize, y: f64): void {
  for (let at = start; at + 4 < end; at += 4) {
    const a = load<Chain>(at);
    const b = load<Chain>(at, 4);
    if (a.neighbour === changetype<usize>(b) && a.safe > y) continue;
    a.neighbour = changetype<usize>(b);
    a.safe = orderedUntil(a, b, y);
    if (a.safe > y) continue;
    store<Chain>(at, b);
    store<Chain>(at, a, 4);
    swaps++;
    at -= at > start ? 8 : 4;
  }
  if (end > start) {
    const last = load<Chain>(end - 4);
    last.neighbour = 0;
    last.safe = Infinity;
  }
}

// #region winding
/** Walks left to right, pairs the chain that enters the covered region with the one that leaves, and finds the next event. */
function pair(start: usize, end: usize, y: f64, grain: f64): f64 {
  let nextEnd = Infinity;
  let nextCrossing = Infinity;
  let depth = 0;
  let entry: usize = 0;
  for (let at = start; at < end; at += 4) {
    const chain = load<Chain>(at);
    if (chain.top < nextEnd) nextEnd = chain.top;
    if (chain.safe < nextCrossing) nextCrossing = chain.safe;
    // A shape covers a point when its own winding number there is not zero.
    const before = load<i32>(chain.shape);
    const after = before + chain.winding;
    store<i32>(chain.shape, after);
    depth += i32(after !== 0) - i32(before !== 0);
    const covered = u32(depth - least) <= u32(most - least);
    if (covered && !entry) {
      entry = changetype<usize>(chain);
      continue;
    }
    if (chain.partner) close(chain, y);
    if (covered || !entry) continue;
    if (changetype<Chain>(entry).partner !== changetype<usize>(chain)) open(changetype<Chain>(entry), chain, y);
    entry = 0;
  }
  return min(nextEnd, max(nextCrossing, y + grain));
}
// #endregion

function open(left: Chain, right: Chain, y: f64): void {
  if (left.partner) close(left, y);
  left.partner = changetype<usize>(right);
  left.since = y;
  left.sincePoint = advance(left, y);
  left.partnerPoint = advance(right, y);
}

function close(left: Chain, y: f64): void {
  const span = changetype<Span>(reserve(SPAN));
  span.y0 = left.since;
  span.y1 = y;
  span.left = left.sincePoint;
  span.leftStep = left.step;
  span.right = left.partnerPoint;
  span.rightStep = changetype<Chain>(left.partner).step;
  left.partner = 0;
}
