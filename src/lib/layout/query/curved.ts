import {isVertex, NODE, nodeBounds} from "../curves/curve.js";
import {type Flattening, flattenRun} from "../curves/flatten.js";
import type {Box} from "../grid.js";
import {touches, unite} from "./boxes.js";
import {FEWEST_SIDES} from "./discs.js";

const LEAF_SPANS = 16;

/**
 * What an outline's bent spans add to a node's `flatVertices` and `flatCurves`. A control point at a distance h from
 * the line between its neighbours takes about √(h / tolerance) vertices, as does a disc of radius h / 8.
 */
export function curveLoad(curve: Float64Array): {vertices: number; rootRadii: number} {
  let [vertices, rootRadii] = [0, 0];
  for (let at = 0; at < curve.length; at += NODE) {
    if (isVertex(curve, at)) continue;
    const [dx, dy] = [curve[at + NODE] - curve[at - NODE], curve[at + NODE + 1] - curve[at - NODE + 1]];
    const [x, y] = [curve[at] - curve[at - NODE], curve[at + 1] - curve[at - NODE + 1]];
    vertices += FEWEST_SIDES / 4;
    rootRadii += Math.sqrt(Math.abs(x * dy - y * dx) / (Math.hypot(dx, dy) || 1) / 8);
  }
  return {vertices, rootRadii};
}

/**
 * An outline with curves, ready to be flattened for one area after another. Like a long polygon in chains.ts, it has a
 * binary tree of boxes, and a run of spans that misses the area becomes one step across and one up.
 */
export class CurvedOutline {
  /** Where each vertex lies in `curve`. */
  private readonly vertices: number[] = [];
  /** Node 1 of the tree is all the spans, and node n halves into 2n and 2n + 1. */
  private readonly boxes: Float64Array;

  constructor(private readonly curve: ArrayLike<number>) {
    for (let at = 0; at < curve.length; at += NODE) if (isVertex(curve, at)) this.vertices.push(at);
    this.boxes = new Float64Array(8 * 2 ** Math.ceil(Math.log2(Math.max(1, this.vertices.length / LEAF_SPANS))));
    this.bound(1, 0, this.vertices.length - 1);
  }

  flatten(flattening: Flattening, vertex: (x: number, y: number) => void): void {
    const {curve, vertices} = this;
    const add = (node: number, first: number, last: number): void => {
      if (flattening.area && !touches(this.boxes, node, flattening.area)) {
        vertex(curve[vertices[last]], curve[vertices[first] + 1]);
        vertex(curve[vertices[last]], curve[vertices[last] + 1]);
      } else if (last - first <= LEAF_SPANS) flattenRun(curve, vertices[first], vertices[last], flattening, vertex);
      else {
        add(2 * node, first, (first + last) >> 1);
        add(2 * node + 1, (first + last) >> 1, last);
      }
    };
    vertex(curve[0], curve[1]);
    add(1, 0, vertices.length - 1);
  }

  private bound(node: number, first: number, last: number): Box {
    const middle = (first + last) >> 1;
    const box =
      last - first <= LEAF_SPANS
        ? nodeBounds(this.curve, this.vertices[first], this.vertices[last] + NODE)
        : unite(this.bound(2 * node, first, middle), this.bound(2 * node + 1, middle, last));
    this.boxes.set(box, 4 * node);
    return box;
  }
}
