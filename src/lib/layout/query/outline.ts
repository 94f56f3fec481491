// The bounds of a cell at any angle follow from its convex hull, which follows from the hulls of the cells in it. But in
// a chain of n nested cells, each turned a little, every level adds vertices, and copying them upwards costs n².
//
// So a long outline that is placed only once is not copied. It is nested in its parent's, and a circle around it bounds
// it meanwhile: unlike a box, a circle does not grow when it is turned. A cell that needs the true hull, because it is
// placed more than once or its bounds are shown, gathers all that is nested in it in one pass.
import type {Box} from "../grid.js";
import type {Repetition} from "../model.js";
import {type Hull, HullBuilder, hullBounds} from "./hull.js";
import type {PieceList} from "./pieces.js";
import {compose, IDENTITY, type Linear, scaleOf} from "./transform.js";

/** Up to this many vertices are cheap to copy. */
const SHORT = 64;

interface Circle {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
}

interface Nested {
  readonly outline: Outline;
  readonly linear: Linear;
  readonly x: number;
  readonly y: number;
}

export class Outline {
  /** Whether its node's box came from circles, and so is not tight. */
  isLoose = false;
  private builder: HullBuilder | undefined;
  /** Of all but what is nested. */
  private hull: Hull = new Map();
  private nested: Nested[] = [];
  private circle: Circle | undefined;
  private knownBounds: Map<string, Box> | undefined;

  /** `work` is shared by all the outlines of a layer, and bounds their cost. */
  constructor(private readonly work: {vertices: number}) {
    this.builder = new HullBuilder(work);
  }

  copy(child: Outline, linear: Linear, x: number, y: number, repetition: Repetition | undefined): void {
    this.builder?.addPlaced(child.wholeHull(), linear, x, y, repetition);
  }

  nest(outline: Outline, linear: Linear, x: number, y: number): void {
    this.nested.push({outline, linear, x, y});
    this.isLoose = true;
  }

  /** Adds the node's own pieces, which come last. */
  finish(pieces: PieceList, first: number, end: number): void {
    this.builder?.addPieces(pieces, first, end);
    this.hull = this.builder?.finish() ?? this.hull;
    this.builder = undefined;
  }

  isLong(): boolean {
    let vertices = 0;
    for (const points of this.hull.values()) vertices += points.length / 2;
    return this.isLoose || vertices > SHORT;
  }

  /** The tight box around it, under a transform. */
  bounds(linear: Linear): Box {
    const key = `${linear.a} ${linear.b} ${linear.c} ${linear.d}`;
    this.knownBounds ??= new Map();
    const box = this.knownBounds.get(key) ?? hullBounds(this.wholeHull(), linear);
    this.knownBounds.set(key, box);
    return box;
  }

  /** A box around it under a transform, no larger than `box`, which is another. */
  looseBounds(linear: Linear, box: Box): Box {
    const {x, y, radius} = moved(this.enclosingCircle(), linear, 0, 0);
    // The margin is for rounding.
    const reach = radius * (1 + 1e-9);
    return [
      Math.max(box[0], x - reach),
      Math.max(box[1], y - reach),
      Math.min(box[2], x + reach),
      Math.min(box[3], y + reach),
    ];
  }

  private wholeHull(): Hull {
    if (this.nested.length === 0) return this.hull;
    const builder = new HullBuilder(this.work);
    const waiting: Nested[] = [{outline: this, linear: IDENTITY, x: 0, y: 0}];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const {outline, linear, x, y} = next;
      const {a, b, c, d} = linear;
      builder.addPlaced(outline.hull, linear, x, y, undefined);
      for (const inner of outline.nested) {
        waiting.push({
          outline: inner.outline,
          linear: compose(linear, inner.linear),
          x: x + (a * inner.x + c * inner.y),
          y: y + (b * inner.x + d * inner.y),
        });
      }
    }
    this.hull = builder.finish();
    this.nested = [];
    return this.hull;
  }

  /** What is nested already has its circle, so this goes down one level only. */
  private enclosingCircle(): Circle {
    this.circle ??= [
      ...(this.hull.size > 0 ? [circleAround(this.hull)] : []),
      ...this.nested.map(({outline, linear, x, y}) => moved(outline.enclosingCircle(), linear, x, y)),
    ].reduce(aroundBoth);
    return this.circle;
  }
}

function circleAround(hull: Hull): Circle {
  const [x0, y0, x1, y1] = hullBounds(hull, IDENTITY);
  const [x, y] = [(x0 + x1) / 2, (y0 + y1) / 2];
  let radius = 0;
  for (const [discRadius, points] of hull) {
    for (let i = 0; i < points.length; i += 2) {
      radius = Math.max(radius, discRadius + Math.hypot(points[i] - x, points[i + 1] - y));
    }
  }
  return {x, y, radius};
}

function moved({x, y, radius}: Circle, linear: Linear, dx: number, dy: number): Circle {
  const {a, b, c, d} = linear;
  return {x: dx + (a * x + c * y), y: dy + (b * x + d * y), radius: radius * scaleOf(linear)};
}

function aroundBoth(a: Circle, b: Circle): Circle {
  const distance = Math.hypot(b.x - a.x, b.y - a.y);
  if (distance + b.radius <= a.radius) return a;
  if (distance + a.radius <= b.radius) return b;
  const radius = (a.radius + distance + b.radius) / 2;
  const share = (radius - a.radius) / distance;
  return {x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share, radius};
}
