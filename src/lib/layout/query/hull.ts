import {nodeBounds} from "../curves/curve.js";
import {flattened, sizeOf} from "../curves/flatten.js";
import type {Box} from "../grid.js";
import {LIMITS, layoutTooLarge} from "../limits.js";
import type {Repetition} from "../model.js";
import {pointBounds, unite} from "./boxes.js";
import {curveAt, DISC_SIZE, isCurved, type PieceList} from "./pieces.js";
import {outerOffsets} from "./repetitions.js";
import {type Linear, scaleOf} from "./transform.js";

/**
 * All that decides a cell's bounds at any angle: for each radius, the convex hull of the centres of its discs, as x, y
 * pairs. Vertices are discs of radius 0.
 */
export type Hull = Map<number, number[]>;

/** By what share of its size the hull of a curve may exceed it. */
const CURVE_SLACK = 1e-4;

/** The corners of the convex hull of x, y pairs, in no order (Quickhull, which sheds most points in its first passes). */
function convexCorners(points: ArrayLike<number>): number[] {
  let [low, high] = [0, 0];
  const all: number[] = [];
  for (let i = 0; i < points.length; i += 2) {
    if ((points[i] - points[low] || points[i + 1] - points[low + 1]) < 0) low = i;
    if ((points[i] - points[high] || points[i + 1] - points[high + 1]) > 0) high = i;
    all.push(i);
  }
  const corners = [points[low], points[low + 1], points[high], points[high + 1]];
  const edges: [from: number, to: number, candidates: number[]][] = [
    [low, high, all],
    [high, low, all],
  ];
  for (let edge = edges.pop(); edge; edge = edges.pop()) {
    const [from, to, candidates] = edge;
    const [dx, dy] = [points[to] - points[from], points[to + 1] - points[from + 1]];
    const outside: number[] = [];
    let [farthest, most] = [-1, 0];
    for (const i of candidates) {
      const height = dx * (points[i + 1] - points[from + 1]) - dy * (points[i] - points[from]);
      if (height > 0) outside.push(i);
      if (height > most) [farthest, most] = [i, height];
    }
    if (farthest < 0) continue;
    corners.push(points[farthest], points[farthest + 1]);
    edges.push([from, farthest, outside], [farthest, to, outside]);
  }
  return corners;
}

/** Gathers one hull. `work` is shared by all the hulls of a layer, and bounds their cost. */
export class HullBuilder {
  private readonly hull: Hull = new Map();
  private readonly reduceAt = new Map<number, number>();

  constructor(private readonly work: {vertices: number}) {}

  addPieces({boxes, starts, values}: PieceList, first: number, end: number): void {
    for (let i = first; i < end; i++) {
      const [start, stop] = [starts.values[i], starts.values[i + 1]];
      if (start === stop) {
        for (const x of [0, 2]) for (const y of [1, 3]) this.add(0, boxes.values[4 * i + x], boxes.values[4 * i + y]);
      } else if (stop - start === DISC_SIZE) {
        this.add(values.values[start + 2], values.values[start], values.values[start + 1]);
      } else if (isCurved(stop - start)) {
        const curve = curveAt(values.values, start, stop - start);
        const points = flattened(curve, {tolerance: CURVE_SLACK * sizeOf(nodeBounds(curve)), enclosing: true});
        for (let at = 0; at < points.length; at += 2) this.add(0, points[at], points[at + 1]);
      } else {
        for (let at = start; at < stop; at += 2) this.add(0, values.values[at], values.values[at + 1]);
      }
    }
  }

  addPlaced(hull: Hull, linear: Linear, x: number, y: number, repetition: Repetition | undefined): void {
    const {a, b, c, d} = linear;
    const listed = outerOffsets(repetition);
    this.spend(listed.length / 2);
    const offsets = listed.length > 8 ? convexCorners(listed) : listed;
    for (const [radius, points] of hull) {
      this.spend((offsets.length * points.length) / 4);
      for (let k = 0; k < offsets.length; k += 2) {
        for (let i = 0; i < points.length; i += 2) {
          const [px, py] = [a * points[i] + c * points[i + 1], b * points[i] + d * points[i + 1]];
          this.add(radius * scaleOf(linear), px + x + offsets[k], py + y + offsets[k + 1]);
        }
      }
    }
  }

  finish(): Hull {
    return new Map([...this.hull].map(([radius, points]) => [radius, convexCorners(points)]));
  }

  private spend(vertices: number): void {
    this.work.vertices += vertices;
    if (this.work.vertices > LIMITS.hullVertices) {
      throw layoutTooLarge(LIMITS.hullVertices, "vertices on the outlines of its rotated cells");
    }
  }

  private add(radius: number, x: number, y: number): void {
    const points = this.hull.get(radius);
    if (!points) {
      this.spend(32); // A radius of its own takes about the memory of that many vertices.
      this.hull.set(radius, [x, y]);
    } else if (points.push(x, y) > (this.reduceAt.get(radius) ?? 1 << 16)) {
      const corners = convexCorners(points);
      this.hull.set(radius, corners);
      this.reduceAt.set(radius, 2 * corners.length + (1 << 16));
    }
  }
}

/** The tight box around a transformed hull. */
export function hullBounds(hull: Hull, linear: Linear): Box {
  const {a, b, c, d} = linear;
  let box = pointBounds([]);
  for (const [radius, points] of hull) {
    const turned = points.map((v, i) => (i & 1 ? b * points[i - 1] + d * v : a * v + c * points[i + 1]));
    const [x0, y0, x1, y1] = pointBounds(turned);
    const reach = radius * scaleOf(linear);
    box = unite(box, [x0 - reach, y0 - reach, x1 + reach, y1 + reach]);
  }
  return box;
}
