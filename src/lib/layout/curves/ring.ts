// How two closed outlines lie to one another. Lengths are in nanometres.
import Flatbush from "flatbush";
import type {Box} from "../grid.js";
import {intersect} from "../query/boxes.js";
import {CurvedOutline} from "../query/curved.js";
import {type Curve, isStraight, NODE} from "./curve.js";
import {curveBounds, sizeOf} from "./flatten.js";

/** Edges that are no further apart than this touch, and do not cross. */
export const TOUCHING = 0.01;
/** For curves that distance grows by this share of the smaller outline's size. */
const CURVE_TOUCHING = 2e-5;

export interface Circle {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
}

/** The circle that a curve is, if it is four quarters whose control points form a square. */
export function asCircle(curve: Curve): Circle | undefined {
  if (curve.length !== 9 * NODE) return undefined;
  const [x, y] = [(curve[0] + curve[4 * NODE]) / 2, (curve[1] + curve[4 * NODE + 1]) / 2];
  const radius = Math.hypot(curve[0] - x, curve[1] - y);
  for (let i = 0; i < 9; i++) {
    const [distance, weight] = i % 2 ? [radius * Math.SQRT2, Math.SQRT1_2] : [radius, 0];
    const at = i * NODE;
    const fits = Math.abs(Math.hypot(curve[at] - x, curve[at + 1] - y) - distance) <= 1e-9 * radius;
    if (!fits || Math.abs(curve[at + 2] - weight) > 1e-12) return undefined;
  }
  return {x, y, radius};
}

export const grown = ([x0, y0, x1, y1]: Box, by: number): Box => [x0 - by, y0 - by, x1 + by, y1 + by];

export const boxHolds = (outer: Box, inner: Box): boolean =>
  outer[0] <= inner[0] && outer[1] <= inner[1] && outer[2] >= inner[2] && outer[3] >= inner[3];

export function indexOfBoxes(boxes: readonly Box[]): Flatbush {
  const index = new Flatbush(boxes.length);
  for (const box of boxes) index.add(...box);
  index.finish();
  return index;
}

export class Ring {
  readonly box: Box;
  private readonly circle: Circle | undefined;
  private readonly straight: boolean;
  private outline: CurvedOutline | undefined;

  constructor(readonly curve: Curve) {
    this.box = curveBounds(curve);
    this.circle = asCircle(curve);
    this.straight = isStraight(curve);
  }

  /** Whether all of another ring lies in this one. They may touch, or be the same. */
  holds(inner: Ring): boolean {
    if (!boxHolds(grown(this.box, TOUCHING), inner.box)) return false;
    const [a, b] = [this.circle, inner.circle];
    if (a && b) return Math.hypot(a.x - b.x, a.y - b.y) + b.radius <= a.radius + TOUCHING;
    const area = grown(inner.box, TOUCHING);
    const border = this.edges(area, CURVE_TOUCHING * sizeOf(area));
    if (!border.some((edge) => enters(edge, area))) return windingAt(area[0], area[1], border) !== 0;
    return !inner.strays("outside", this) && !this.strays("inside", inner);
  }

  /** Whether two rings that are not the same share some area. */
  overlaps(other: Ring): boolean {
    const [a, b] = [this.circle, other.circle];
    if (a && b) return Math.hypot(a.x - b.x, a.y - b.y) < a.radius + b.radius - TOUCHING;
    return this.strays("inside", other) || other.strays("inside", this);
  }

  /** Whether part of this ring's line runs on that side of another, within the box that both share. */
  private strays(side: "inside" | "outside", other: Ring): boolean {
    const slack = this.straight && other.straight ? 0 : CURVE_TOUCHING * Math.min(sizeOf(this.box), sizeOf(other.box));
    const margin = TOUCHING + slack;
    const area = grown(intersect(this.box, other.box), 2 * margin);
    const border = other.edges(area, slack / 2);
    if (!border.some((edge) => enters(edge, area))) {
      // The whole area lies on one side.
      return (windingAt(area[0], area[1], border) !== 0) === (side === "inside") && this.meets(area, slack);
    }
    const edges = this.edges(area, slack / 2).filter((edge) => enters(edge, area));
    if (edges.length === 0) return false;
    const index = indexOfBoxes(border.map(boxOfEdge));
    const near = (box: Box): Edge[] => index.search(...box).map((i) => border[i]);
    const isOnSide = (x: number, y: number): boolean =>
      near(grown([x, y, x, y], margin)).every((edge) => distanceTo(edge, x, y) > margin) &&
      (windingAt(x, y, near([x, y, Infinity, y])) !== 0) === (side === "inside");
    return edges.some((edge) => {
      const [x0, y0, x1, y1] = edge;
      const cuts = [0, 1, ...near(grown(boxOfEdge(edge), margin)).flatMap((second) => cutsOf(edge, second))];
      cuts.sort((s, t) => s - t);
      return cuts.slice(1).some((cut, i) => {
        const middle = (cut + cuts[i]) / 2;
        const [x, y] = [x0 + middle * (x1 - x0), y0 + middle * (y1 - y0)];
        return boxHolds(area, [x, y, x, y]) && isOnSide(x, y);
      });
    });
  }

  private meets(area: Box, tolerance: number): boolean {
    return boxHolds(area, this.box) || this.edges(area, tolerance).some((edge) => enters(edge, area));
  }

  /** The edges of a polygon that fills the area as this ring does. */
  private edges(area: Box, tolerance: number): Edge[] {
    this.outline ??= new CurvedOutline(this.curve);
    const edges: Edge[] = [];
    let [lastX, lastY] = this.curve.slice(-NODE);
    this.outline.flatten({tolerance, area}, (x, y) => {
      edges.push([lastX, lastY, x, y]);
      [lastX, lastY] = [x, y];
    });
    return edges;
  }
}

type Edge = readonly [x0: number, y0: number, x1: number, y1: number];

function boxOfEdge([x0, y0, x1, y1]: Edge): Box {
  return [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
}

/** Positive if the point lies to the left of the edge. */
function leftness([x0, y0, x1, y1]: Edge, x: number, y: number): number {
  return (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0);
}

function enters(edge: Edge, [left, bottom, right, top]: Box): boolean {
  const [x0, y0, x1, y1] = edge;
  if (Math.max(x0, x1) < left || Math.min(x0, x1) > right || Math.max(y0, y1) < bottom || Math.min(y0, y1) > top) {
    return false;
  }
  const reach = (Math.abs(x1 - x0) * (top - bottom) + Math.abs(y1 - y0) * (right - left)) / 2;
  return Math.abs(leftness(edge, (left + right) / 2, (bottom + top) / 2)) <= reach;
}

/** `edges` must include all that cross the ray from the point to the right. */
function windingAt(x: number, y: number, edges: readonly Edge[]): number {
  let winding = 0;
  for (const edge of edges) {
    const rise = Number(edge[3] > y) - Number(edge[1] > y);
    if (rise * leftness(edge, x, y) > 0) winding += rise;
  }
  return winding;
}

/** How far along an edge, from 0 to 1, it comes closest to a point. */
function nearestShare([x0, y0, x1, y1]: Edge, x: number, y: number): number {
  const share = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2);
  return share > 0 ? Math.min(share, 1) : 0;
}

function distanceTo(edge: Edge, x: number, y: number): number {
  const [x0, y0, x1, y1] = edge;
  const share = nearestShare(edge, x, y);
  return Math.hypot(x0 + share * (x1 - x0) - x, y0 + share * (y1 - y0) - y);
}

/** Where along an edge it may change sides because of another: where it crosses that one's line, and beside its start. */
function cutsOf(edge: Edge, other: Edge): number[] {
  const [before, after] = [leftness(other, edge[0], edge[1]), leftness(other, edge[2], edge[3])];
  const beside = nearestShare(edge, other[0], other[1]);
  return before * after < 0 ? [beside, before / (before - after)] : [beside];
}
