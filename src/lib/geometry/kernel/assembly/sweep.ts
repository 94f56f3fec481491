// The general case: Bentley and Ottmann's sweep from bottom to top, which finds the region that chains enclose.
//
// The order of the chains along the sweep line changes only where one starts, one ends, or two neighbours cross. At each
// such height the sweep mends the order, and then the winding numbers, and touches only the chains that have changed. So
// n chains with k crossings cost (n + k) log n, however many the line meets at once.
import {Active, clearLine, HEAD, linkAfter, placeOf, priorityOf, unlink} from "./active";
import {Chain} from "./chains";
import {spend} from "./debug";
import {dropFirst, newQueue, queue, reschedule, schedule} from "./events";
import {job} from "./job";
import {findPlace, orderedUntil} from "./order";
import {pairAll, Span, unpair, unpaired} from "./pairing";
import {Item, none, sizeOf} from "./records";
import {sort} from "./sort";
import {allocate, mark, release} from "./stack";
import {Worklist} from "./worklist";

/** Turns the winding number at a point into a level. The sweep finds where the level changes. */
export enum Rule {
  /** 1 inside a single shape. */
  NonZero,
  /** The depth, up to where the job no longer tells depths apart. */
  Capped,
  /** 1 where the job counts the depth as covered. */
  Covered,
}

export enum Product {
  /** The parts of chains at which the level changes, each with that change as its winding. */
  Outline,
  /** The spans in which the level is 1. */
  Spans,
}

/** A chain with a number to sort it by. */
@unmanaged
class Keyed extends Item<Keyed> {
  key: f64;
  chain: Chain;
}

@unmanaged
class Sweep {
  /** The height of the sweep line. */
  y: f64;
  /** How many more chains it may pass in counting and pairing. A crossing costs `CROSSING` of them. */
  budget: f64;
  rule: Rule;
  product: Product;
  /** Room to sort the uncounted chains in. */
  places: Keyed;
}

export const CROSSING: f64 = 16;
/** A span is worth three crossings. */
const PAID_PER_BYTE: f64 = (3 * CROSSING) / f64(sizeOf<Span>());

const state = changetype<Sweep>(memory.data(offsetof<Sweep>(), 16));
/** Chains to compare with the one after them. */
const unchecked = changetype<Worklist>(memory.data(offsetof<Worklist>(), 8));
/** Chains whose depth may be out of date. */
const uncounted = changetype<Worklist>(memory.data(offsetof<Worklist>(), 8));

/**
 * Sweeps the chains from `first` to the top of the stack, and replaces them by its product. If it runs over its budget, or
 * its product grows past `room` records, it returns false and leaves the chains as they were.
 */
export function sweep(first: Chain, rule: Rule, product: Product, budget: f64, room: f64): bool {
  const end = mark();
  const count = first.countTo(changetype<Chain>(end));
  let waiting = allocate<Keyed>(count + 1);
  for (let i = 0; i < count; i++) {
    waiting.plus(i).key = first.plus(i).bottom;
    waiting.plus(i).chain = first.plus(i);
  }
  sort(waiting, waiting.plus(count));
  waiting.plus(count).key = Infinity;
  const actives = allocate<Active>(count);
  state.budget = budget;
  state.rule = rule;
  state.product = product;
  state.places = allocate<Keyed>(count);
  unchecked.start(count);
  uncounted.start(count);
  unpaired.start(count);
  newQueue(count);
  clearLine();

  const made = mark();
  const limit = f64(made) + room * f64(sizeOf<Chain>());
  for (let y = waiting.key, started = 0; y < Infinity; y = waiting.key < queue.first.y ? waiting.key : queue.first.y) {
    const before = mark();
    state.y = y;
    while (queue.first.y <= y) attend(queue.first.chain);
    for (; waiting.key <= y; waiting = waiting.next, started++) {
      start(changetype<Active>(actives.address + usize(started) * sizeOf<Active>()), waiting.chain, started);
    }
    const sorted = restoreOrder();
    if (sorted) recount();
    if (sorted && product === Product.Spans) state.budget -= pairAll(y);
    // Work that ends in the product is not wasted, and is paid back.
    if (sorted) state.budget += PAID_PER_BYTE * f64(mark() - before);
    if (state.budget < 0 || f64(mark()) > limit) {
      release(end);
      return false;
    }
    assert(queue.first.y > y, "the sweep line must rise");
  }
  memory.copy(first.address, made, mark() - made);
  release(first.address + (mark() - made));
  return true;
}

// @inline
function start(active: Active, chain: Chain, serial: i32): void {
  spend(8);
  active.copyFrom(chain);
  active.partner = none<Active>();
  active.depth = active.level = active.weight = 0;
  active.coincides = active.unchecked = active.uncounted = active.unpaired = false;
  active.priority = priorityOf(serial);
  linkAfter(findPlace(chain, state.y), active);
  schedule(active, active.top);
  toCheck(active.before);
  toCheck(active);
  toCount(active);
}

/** The first chain in the queue has either ended, or come to where it may cross its neighbour. */
// @inline
function attend(chain: Active): void {
  if (chain.top > state.y) {
    reschedule(chain, chain.top);
    toCheck(chain);
    return;
  }
  dropFirst();
  setWeight(chain, 0);
  unlink(chain);
  toCheck(chain.before);
  if (chain.after.exists) toCount(chain.after);
}

// @inline
function toCheck(chain: Active): void {
  if (chain.unchecked || chain === HEAD) return;
  chain.unchecked = true;
  unchecked.push(chain);
}

// @inline
function toCount(chain: Active): void {
  if (chain.uncounted) return;
  chain.uncounted = true;
  uncounted.push(chain);
}

/** Swaps neighbours that have crossed, and notes for the others how long they stay in order. Fails if over budget. */
function restoreOrder(): bool {
  const y = state.y;
  while (unchecked.count > 0) {
    const a = unchecked.pop();
    a.unchecked = false;
    if (!a.event.exists) continue;
    const b = a.after;
    const coincided = a.coincides;
    a.coincides = false;
    const until = b.exists ? orderedUntil(a, b, y) : Infinity;
    if (a.coincides !== coincided) toCount(a);
    if (until > y) {
      reschedule(a, until < a.top ? until : a.top);
      continue;
    }
    spend(8);
    state.budget -= CROSSING;
    if (state.budget < 0) return false;
    if (a.partner.exists && b.partner.exists) {
      unpair(a, y);
      unpair(b, y);
    }
    unlink(a);
    linkAfter(b, a);
    toCheck(b.before);
    toCheck(b);
    toCheck(a);
    toCount(a);
    toCount(b);
  }
  return true;
}

/**
 * Brings the depths up to date. It must go from left to right: the two sides of a shape cancel, so that the change stops
 * at the second, but one side alone would change every depth to the end of the line.
 */
function recount(): void {
  const count = uncounted.count;
  uncounted.count = 0;
  // Where a good part of the line has changed, walking all of it is cheaper than sorting.
  if (8 * count >= queue.count) {
    for (let chain = HEAD.after; chain.exists; chain = chain.after) {
      spend(1);
      if (chain.uncounted) chain = countFrom(chain);
    }
    return;
  }
  const places = state.places;
  let end = places;
  for (let i = 0; i < count; i++) {
    const chain = uncounted.chains[i];
    // Only the first of a run of neighbours needs a place.
    if (!chain.event.exists || chain.before.uncounted) continue;
    end.chain = chain;
    end = end.next;
  }
  if (end > places.next) {
    for (let entry = places; entry < end; entry = entry.next) entry.key = placeOf(changetype<Active>(entry.chain));
    sort(places, end);
  }
  for (let entry = places; entry < end; entry = entry.next) {
    const chain = changetype<Active>(entry.chain);
    if (chain.uncounted) countFrom(chain);
  }
}

// #region winding
/** Walks to the right from a chain, until the depths are again what they were. Returns the last chain that it changed. */
function countFrom(first: Active): Active {
  let last = first.before;
  for (let chain = first; chain.exists; last = chain, chain = chain.after) {
    const depth = last.depth + chain.winding;
    // Between chains that lie on one another there is no area, so only the last of them can change the level. That joins
    // shapes that abut, and leaves one of any number of copies.
    const level = chain.coincides ? last.level : levelAt(depth);
    const weight = level - last.level;
    if (!chain.uncounted && chain.depth === depth && chain.level === level && chain.weight === weight) break;
    chain.uncounted = false;
    chain.depth = depth;
    chain.level = level;
    setWeight(chain, weight);
    state.budget--;
    spend(1);
  }
  return last;
}
// #endregion

// @inline
function levelAt(depth: i32): i32 {
  if (state.rule === Rule.NonZero) return i32(depth !== 0);
  return state.rule === Rule.Capped ? max(0, min(depth, job.depthCap)) : i32(job.isCovered(depth));
}

/** Ends the part of the product that a chain has been, and begins another. */
// @inline
function setWeight(chain: Active, weight: i32): void {
  if (chain.weight === weight) return;
  if (state.product === Product.Spans) unpair(chain, state.y);
  else restartPiece(chain, weight, state.y);
  chain.weight = weight;
}

function restartPiece(chain: Active, weight: i32, y: f64): void {
  if (chain.weight !== 0 && chain.since < y) {
    const piece = allocate<Chain>();
    piece.copyFrom(chain);
    piece.bottom = chain.since;
    piece.top = y;
    piece.point = chain.sincePoint;
    piece.winding = chain.weight;
  }
  if (weight === 0) return;
  chain.since = y;
  chain.sincePoint = chain.advance(y);
}
