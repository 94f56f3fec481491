// The chains that the sweep line meets, from left to right. They form a linked list, for their neighbours, and a search
// tree, to find a new chain's place. The tree is a treap: each node has a pseudo-random priority, and none has a higher
// one than its parent, which keeps the expected depth logarithmic. An insertion or removal takes under two rotations.
import {Chain} from "./chains";
import {spend} from "./debug";
import {Event} from "./events";
import {Point} from "./polygons";
import {none} from "./records";
import {Side} from "./rect";

@unmanaged
export class Active extends Chain {
  /** The height from which it has bounded the region as it does now, and `point` at that height. */
  since: f64;
  sincePoint: Point;
  /** The other side of its span. */
  partner: Active;
  /** The winding number on its right, what the sweep's rule makes of that, and by how much that differs from the left. */
  depth: i32;
  level: i32;
  weight: i32;
  /** Its entry in the queue, or none once it has ended. */
  event: Event;
  before: Active;
  after: Active;
  parent: Active;
  lowChild: Active;
  highChild: Active;
  priority: u32;
  /** Whether it lies on the chain after it. */
  coincides: bool;
  /** Whether it is on the sweep's list of that name. */
  unchecked: bool;
  uncounted: bool;
  unpaired: bool;

  @inline child(side: Side): Active {
    return load<Active>(this.address + (usize(side) << 2), offsetof<Active>("lowChild"));
  }

  @inline setChild(side: Side, child: Active): void {
    store<Active>(this.address + (usize(side) << 2), child, offsetof<Active>("lowChild"));
  }

  /** Which child of its parent it is. */
  @inline get side(): Side {
    return i32(this.parent.highChild === this);
  }
}

/** Stands before the first chain, with depth 0. In the tree it has the top priority, and the root is its high child. */
export const HEAD = changetype<Active>(memory.data(offsetof<Active>(), 16));

export function clearLine(): void {
  HEAD.after = HEAD.highChild = none<Active>();
  HEAD.priority = u32.MAX_VALUE;
}

/** Mixes the bits of a serial number. */
// @inline
export function priorityOf(serial: u32): u32 {
  const mixed = (serial + 1) * 0x9e3779b1;
  return (mixed ^ (mixed >> 15)) * 0x85ebca6b;
}

export function linkAfter(before: Active, chain: Active): void {
  const after = before.after;
  chain.before = before;
  chain.after = after;
  before.after = chain;
  if (after.exists) after.before = chain;
  // Of two neighbours, one has no child on the side that faces the other.
  const taken = before.highChild.exists;
  chain.parent = taken ? after : before;
  chain.parent.setChild(taken ? Side.Low : Side.High, chain);
  chain.lowChild = chain.highChild = none<Active>();
  while (chain.priority > chain.parent.priority) rotateUp(chain);
}

export function unlink(chain: Active): void {
  chain.before.after = chain.after;
  if (chain.after.exists) chain.after.before = chain.before;
  while (chain.lowChild.exists && chain.highChild.exists) {
    rotateUp(chain.child(i32(chain.highChild.priority > chain.lowChild.priority)));
  }
  const heir = chain.child(i32(chain.highChild.exists));
  chain.parent.setChild(chain.side, heir);
  if (heir.exists) heir.parent = chain.parent;
}

/** A node takes its parent's place. The parent becomes its child, and adopts the subtree that lies between the two. */
// @inline
function rotateUp(node: Active): void {
  const parent = node.parent;
  const side = node.side;
  const between = node.child(side ^ 1);
  parent.parent.setChild(parent.side, node);
  node.parent = parent.parent;
  node.setChild(side ^ 1, parent);
  parent.parent = node;
  parent.setChild(side, between);
  if (between.exists) between.parent = parent;
}

/** A number that grows from left to right: the path from the root, as a binary fraction with the digits ±1. */
export function placeOf(chain: Active): f64 {
  let place: f64 = 0;
  for (let node = chain; node !== HEAD; node = node.parent) {
    spend(1);
    place = place * 0.5 + f64(2 * node.side - 1);
  }
  return place;
}
