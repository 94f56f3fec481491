// The general case: a sweep from bottom to top that finds the spans which any shapes cover, at any angle.
import {Cell} from "./cell";
import {advance, Chain, chainsOf, orderedUntil} from "./chains";
import {spend} from "./debug";
import {job} from "./job";
import {Point} from "./polygons";
import {Item, none, Table} from "./records";
import {sort} from "./sort";
import {allocate, allocateTable, mark} from "./stack";

/** What lies between two chains from y0 to y1. Each side is the lower end of its first edge, and its `Chain.step`. */
@unmanaged
export class Span extends Item<Span> {
  y0: f64;
  y1: f64;
  left: Point;
  leftStep: i32;
  right: Point;
  rightStep: i32;
}

/** A chain that the sweep line has yet to reach. */
@unmanaged
class Waiting extends Item<Waiting> {
  bottom: f64;
  chain: Chain;
}

@unmanaged
export class Sweep {
  /** The height of the sweep line. */
  y: f64;
  /** The chains that it meets, from left to right. */
  active: Table<Chain>;
  count: i32;
}

/**
 * Leaves the covered spans on top of the stack, and returns the first. Every event visits all the active chains. If that
 * comes to more than `budget` visits for each chain and a few for each vertex, the sweep gives up and returns none, as
 * cutting the cell in two is then cheaper. Crossings less than `grain` apart in height are taken together.
 */
export function sweep(state: Sweep, cell: Cell, budget: f64, grain: f64): Span {
  const chains = chainsOf(cell);
  const count = chains.countTo(changetype<Chain>(mark()));
  let waiting = allocate<Waiting>(count);
  const waitingEnd = waiting.plus(count);
  for (let i = 0; i < count; i++) {
    waiting.plus(i).bottom = chains.plus(i).bottom;
    waiting.plus(i).chain = chains.plus(i);
  }
  sort(waiting, waitingEnd);
  state.active = allocateTable<Chain>(count);
  state.count = 0;
  const spans = changetype<Span>(mark());

  let visitsLeft = budget * f64(count + 16);
  for (let polygon = cell.polygons; polygon < cell.polygonsEnd; polygon = polygon.next) {
    visitsLeft += 4 * polygon.edgeCount;
  }
  for (let y = count ? waiting.bottom : Infinity; y < Infinity; ) {
    state.y = y;
    retire(state);
    let swaps = reorder(state);
    if (waiting < waitingEnd && waiting.bottom <= y) {
      for (; waiting < waitingEnd && waiting.bottom <= y; waiting = waiting.next) insert(state, waiting.chain);
      swaps += reorder(state);
    }
    spend(state.count);
    visitsLeft -= f64(state.count + 8 * swaps);
    if (visitsLeft < 0) return none<Span>();
    y = pair(state.active, state.count, y, grain);
    if (waiting < waitingEnd && waiting.bottom < y) y = waiting.bottom;
    assert(y > state.y, "the sweep line must rise");
  }
  return spans;
}

/** Drops the chains that end at the sweep line. */
function retire(state: Sweep): void {
  const active = state.active;
  const y = state.y;
  let kept = 0;
  for (let i = 0, count = state.count; i < count; i++) {
    const chain = active[i];
    if (chain.top > y) active[kept++] = chain;
    else if (chain.partner.exists) close(chain, y);
  }
  state.count = kept;
}

/** Finds a new chain's place by bisection. */
function insert(state: Sweep, chain: Chain): void {
  const active = state.active;
  let low = 0;
  for (let high = state.count; low < high; ) {
    const middle = (low + high) >> 1;
    const other = active[middle];
    if (other.left <= chain.right && orderedUntil(other, chain, state.y, 1) > state.y) low = middle + 1;
    else high = middle;
  }
  memory.copy(active.from(low + 1).address, active.from(low).address, usize(state.count++ - low) * sizeof<Chain>());
  active[low] = chain;
}

/** Swaps neighbours that have crossed, and counts them. A pair is compared only if it is new or its safe height has come. */
function reorder(state: Sweep): i32 {
  const active = state.active;
  const count = state.count;
  const y = state.y;
  let swaps = 0;
  for (let i = 0; i + 1 < count; i++) {
    const a = active[i];
    const b = active[i + 1];
    if (a.neighbour === b && a.safe > y) continue;
    a.neighbour = b;
    a.safe = orderedUntil(a, b, y);
    if (a.safe > y) continue;
    active[i] = b;
    active[i + 1] = a;
    swaps++;
    // b now has a new neighbour on its left.
    i -= i > 0 ? 2 : 1;
  }
  if (count > 0) {
    active[count - 1].neighbour = none<Chain>();
    active[count - 1].safe = Infinity;
  }
  return swaps;
}

// #region winding
/** Walks left to right, pairs the chain that enters the covered region with the one that leaves, and finds the next event. */
function pair(active: Table<Chain>, count: i32, y: f64, grain: f64): f64 {
  let nextEnd = Infinity;
  let nextCrossing = Infinity;
  let depth = 0;
  let entry = none<Chain>();
  for (let i = 0; i < count; i++) {
    const chain = active[i];
    if (chain.top < nextEnd) nextEnd = chain.top;
    if (chain.safe < nextCrossing) nextCrossing = chain.safe;
    // A shape covers a point when its own winding number there is not zero.
    const before = chain.shapeWinding[0];
    const after = before + chain.winding;
    chain.shapeWinding[0] = after;
    depth += i32(after !== 0) - i32(before !== 0);
    const covered = job.isCovered(depth);
    if (covered && !entry.exists) {
      entry = chain;
      continue;
    }
    if (chain.partner.exists) close(chain, y);
    if (covered || !entry.exists) continue;
    if (entry.partner !== chain) open(entry, chain, y);
    entry = none<Chain>();
  }
  assert(depth === 0, "the sweep line must leave every shape that it enters");
  return min(nextEnd, max(nextCrossing, y + grain));
}
// #endregion

function open(left: Chain, right: Chain, y: f64): void {
  if (left.partner.exists) close(left, y);
  left.partner = right;
  left.since = y;
  left.sincePoint = advance(left, y);
  left.partnerPoint = advance(right, y);
}

function close(left: Chain, y: f64): void {
  const span = allocate<Span>();
  span.y0 = left.since;
  span.y1 = y;
  span.left = left.sincePoint;
  span.leftStep = left.step;
  span.right = left.partnerPoint;
  span.rightStep = left.partner.step;
  left.partner = none<Chain>();
}
