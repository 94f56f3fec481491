// Pairs each chain that enters the covered region with the one that leaves it again. What lies between them is a span.
import {Active} from "./active";
import {spend} from "./debug";
import {Point} from "./polygons";
import {Item, none} from "./records";
import {allocate} from "./stack";
import {Worklist} from "./worklist";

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

export const unpaired = changetype<Worklist>(memory.data(offsetof<Worklist>(), 8));

/** Ends a chain's span, if it has one, and puts that on top of the stack. Both its sides then wait for new partners. */
export function unpair(chain: Active, y: f64): void {
  list(chain);
  const partner = chain.partner;
  if (!partner.exists) return;
  list(partner);
  chain.partner = partner.partner = none<Active>();
  if (chain.since === y) return;
  assert(chain.weight === -partner.weight && chain.weight !== 0, "a span must have a left and a right side");
  const left = chain.weight > 0 ? chain : partner;
  const right = chain.weight > 0 ? partner : chain;
  const span = allocate<Span>();
  span.y0 = chain.since;
  span.y1 = y;
  span.left = left.sincePoint;
  span.leftStep = left.step;
  span.right = right.sincePoint;
  span.rightStep = right.step;
}

// @inline
function list(chain: Active): void {
  if (!chain.unpaired) unpaired.push(chain);
  chain.unpaired = true;
}

/**
 * Finds partners for the chains that wait: an entry looks to its right and an exit to its left, past the chains that are
 * hidden in the region. A span in which a hole has opened is ended that way too. Returns how many chains were passed.
 */
export function pairAll(y: f64): i32 {
  let passed = 0;
  while (unpaired.count > 0) {
    const chain = unpaired.pop();
    chain.unpaired = false;
    if (!chain.event.exists || chain.weight === 0 || chain.partner.exists) continue;
    let other = chain;
    do {
      other = chain.weight > 0 ? other.after : other.before;
      assert(other.exists, "the sweep line must leave the region as often as it enters");
      spend(1);
      passed++;
    } while (other.weight === 0);
    if (other.partner.exists) unpair(other, y);
    chain.partner = other;
    other.partner = chain;
    chain.since = other.since = y;
    chain.sincePoint = chain.advance(y);
    other.sincePoint = other.advance(y);
  }
  return passed;
}
