// The sweep's queue: a binary heap with one entry for each active chain, at the height where it next needs attention.
import {Active} from "./active";
import {spend} from "./debug";
import {Item, none} from "./records";
import {allocate} from "./stack";

@unmanaged
export class Event extends Item<Event> {
  y: f64;
  chain: Active;
}

@unmanaged
class Queue {
  /** Entry i has the children 2 i and 2 i + 1. Entry 0 is at −∞ and the one past the last at +∞, which ends the loops. */
  heap: Event;
  count: i32;

  /** It is at +∞ if the queue is empty. */
  @inline get first(): Event {
    return this.heap.next;
  }
}

export const queue = changetype<Queue>(memory.data(offsetof<Queue>(), 16));

export function newQueue(most: i32): void {
  queue.heap = allocate<Event>(most + 2);
  queue.heap.y = -Infinity;
  queue.first.y = Infinity;
  queue.count = 0;
}

// @inline
export function schedule(chain: Active, y: f64): void {
  queue.heap.plus(++queue.count + 1).y = Infinity;
  sift(queue.count, chain, y);
}

// @inline
export function reschedule(chain: Active, y: f64): void {
  if (chain.event.y !== y) sift(queue.heap.countTo(chain.event), chain, y);
}

export function dropFirst(): void {
  const chain = queue.first.chain;
  const last = queue.heap.plus(queue.count--);
  const y = last.y;
  last.y = Infinity;
  if (queue.count > 0) sift(1, last.chain, y);
  chain.event = none<Event>();
}

/** Moves a hole up or down the heap until the height y belongs in it, and fills it. */
function sift(hole: i32, chain: Active, y: f64): void {
  const heap = queue.heap;
  for (; heap.plus(hole >> 1).y > y; hole >>= 1) move(heap.plus(hole), heap.plus(hole >> 1));
  for (let child = 2 * hole, count = queue.count; child <= count; hole = child, child *= 2) {
    child += i32(heap.plus(child).next.y < heap.plus(child).y);
    if (heap.plus(child).y >= y) break;
    move(heap.plus(hole), heap.plus(child));
  }
  const event = heap.plus(hole);
  event.y = y;
  event.chain = chain;
  chain.event = event;
}

// @inline
function move(to: Event, from: Event): void {
  spend(1);
  const chain = from.chain;
  to.y = from.y;
  to.chain = chain;
  chain.event = to;
}
