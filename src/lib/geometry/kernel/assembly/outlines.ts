// From a cell's shapes to the spans of its covered region, by one sweep or by a cascade of them.
//
// Each shape is first reduced to its outline: chains whose winding number is 1 inside it and 0 outside. The sum over all
// shapes is then the depth. Shapes that nearly coincide, or that all run through one point, cross one another n² times,
// though their union has only about n corners. The cascade never meets those crossings. It unites the shapes a few at a
// time, and then those unions a few at a time, and each union drops the edges that it hides.
import {Cell} from "./cell";
import {Chain, pushPolygonChains, pushRectChains} from "./chains";
import {convexTurn} from "./convex";
import {spend, took} from "./debug";
import {Span} from "./pairing";
import {Point, Polygon} from "./polygons";
import {copy, Item, none, Table} from "./records";
import {Route} from "./routes";
import {allocate, allocateTable, mark} from "./stack";
import {CROSSING, Product, Rule, sweep} from "./sweep";

/** How many outlines one sweep of the cascade unites. */
const FAN_IN = 4;
/** An outline may have this many chains for each edge that it was made from. Past that, cutting the cell saves memory. */
const ROOM_PER_EDGE: f64 = 16;
/** A sweep of all the shapes has this much more: 24 MB. */
const ROOM_FOR_SPANS: f64 = f64(1 << 19);

/** The outlines of a cell's shapes. */
@unmanaged
export class Outlines extends Item<Outlines> {
  /** Shape i has the chains from chains[i] up to chains[i + 1]. */
  chains: Table<Chain>;
  /** The summed edges of the shapes before shape i. */
  edges: Table<i32>;
  count: i32;
  /** The last `Chain.outline` given out. */
  serial: i32;
  /** `ROOM_PER_EDGE`, or no limit. */
  roomPerEdge: f64;
}

// @inline
function top(): Chain {
  return changetype<Chain>(mark());
}

/** The spans of a single polygon, from the result to the top of the stack. Gives none if `limited` and they are too many. */
export function spansOfPolygon(polygon: Polygon, limited: bool): Span {
  const chains = top();
  pushPolygonChains(polygon, 1, 0);
  const room = limited ? ROOM_PER_EDGE * polygon.edgeCount : Infinity;
  return sweep(chains, Rule.NonZero, Product.Spans, Infinity, room) ? changetype<Span>(chains) : none<Span>();
}

/** Leaves all the chains on top of the stack. Gives none if `limited` and a shape crosses itself too often. */
export function outlineEach(cell: Cell, limited: bool): Outlines {
  const all = allocate<Outlines>();
  all.count = all.serial = cell.rectCount + cell.polygonCount;
  all.chains = allocateTable<Chain>(all.count + 1);
  all.edges = allocateTable<i32>(all.count + 1);
  all.roomPerEdge = limited ? ROOM_PER_EDGE : Infinity;
  const corners = allocate<Point>(4 * cell.rectCount);
  all.chains[0] = top();
  all.edges[0] = 0;
  let shape = 0;
  for (let rect = cell.rects; rect < cell.rectsEnd; rect = rect.next) {
    pushRectChains(rect, corners.plus(4 * shape), shape + 1);
    endShape(all, ++shape, 4);
  }
  for (let polygon = cell.polygons; polygon < cell.polygonsEnd; polygon = polygon.next) {
    const turn = convexTurn(polygon);
    if (turn !== 0) pushPolygonChains(polygon, turn, shape + 1);
    else {
      took(Route.PolygonOutlined);
      pushPolygonChains(polygon, 1, 0);
      if (!reduce(all, all.chains[shape], Rule.NonZero, polygon.edgeCount)) return none<Outlines>();
    }
    endShape(all, ++shape, polygon.edgeCount);
  }
  return all;
}

// @inline
function endShape(all: Outlines, shapes: i32, edges: i32): void {
  all.chains[shapes] = top();
  all.edges[shapes] = all.edges[shapes - 1] + edges;
}

/** Replaces the chains from `first` to the top of the stack, which were made from this many edges, by their outline. */
function reduce(all: Outlines, first: Chain, rule: Rule, edges: i32): bool {
  if (!sweep(first, rule, Product.Outline, Infinity, all.roomPerEdge * edges)) return false;
  all.serial++;
  for (let chain = first; chain < top(); chain = chain.next) chain.outline = all.serial;
  return true;
}

/** One sweep of all the shapes. Gives none, and keeps the outlines, if over `crossings` for each edge are hidden. */
export function spansAtOnce(all: Outlines, crossings: f64): Span {
  const chains = all.chains[0];
  const edges = f64(all.edges[all.count] + 16);
  const budget = CROSSING * crossings * edges;
  const room = all.roomPerEdge * edges + ROOM_FOR_SPANS;
  return sweep(chains, Rule.Covered, Product.Spans, budget, room) ? changetype<Span>(chains) : none<Span>();
}

/** Gives none if a union on the way has too many corners. */
export function spansByCascade(all: Outlines): Span {
  const chains = top();
  if (!pushUnion(all, 0, all.count)) return none<Span>();
  sweep(chains, Rule.Covered, Product.Spans, Infinity, Infinity);
  return changetype<Span>(chains);
}

/** Puts the outline of the shapes from `from` up to `to` on top of the stack. */
function pushUnion(all: Outlines, from: i32, to: i32): bool {
  const first = top();
  if (to - from <= FAN_IN) {
    const count = all.chains[from].countTo(all.chains[to]);
    spend(count);
    copy(allocate<Chain>(count), all.chains[from], count);
  } else {
    const share = (to - from + FAN_IN - 1) / FAN_IN;
    for (let part = from; part < to; part += share) if (!pushUnion(all, part, min(part + share, to))) return false;
  }
  return to - from === 1 || reduce(all, first, Rule.Capped, all.edges[to] - all.edges[from]);
}
