// Finds the primitives at a place in a stamp.
import Flatbush from "flatbush";
import type {Box} from "../layout/grid.js";
import {type Primitives, primitiveAt, primitiveCount, type Trapezoid} from "./primitives.js";

/** Primitives with a search tree. It can be cloned to another thread. */
export interface Located {
  readonly primitives: Primitives;
  /** Absent where there are no primitives. */
  readonly tree?: ArrayBufferLike;
}

export function boxOf([y0, y1, left0, right0, left1, right1]: Trapezoid): Box {
  return [Math.min(left0, left1), y0, Math.max(right0, right1), y1];
}

/** x, y of the four vertices, anticlockwise from the lower left. */
export function verticesOf([y0, y1, left0, right0, left1, right1]: Trapezoid): number[] {
  return [left0, y0, right0, y0, right1, y1, left1, y1];
}

export function locate(primitives: Primitives): Located {
  const count = primitiveCount(primitives);
  if (count === 0) return {primitives};
  const tree = new Flatbush(count);
  for (let i = 0; i < count; i++) tree.add(...boxOf(primitiveAt(primitives, i)));
  tree.finish();
  return {primitives, tree: tree.data};
}

/** The numbers of the primitives whose boxes reach a box, if only at its border. In no order. */
export function primitivesIn({tree}: Located, box: Box): number[] {
  return tree ? Flatbush.from(tree as ArrayBuffer).search(...box) : [];
}

/** The numbers of the primitives that hold a point, in order. */
export function primitivesAt(located: Located, x: number, y: number): number[] {
  const holds = (index: number): boolean => {
    const [y0, y1, left0, right0, left1, right1] = primitiveAt(located.primitives, index);
    const share = (y - y0) / (y1 - y0);
    return x >= left0 + (left1 - left0) * share && x <= right0 + (right1 - right0) * share;
  };
  return primitivesIn(located, [x, y, x, y])
    .filter(holds)
    .sort((a, b) => a - b);
}

/** The same stamp with only some of its primitives. */
export function keepPrimitives(primitives: Primitives, indices: readonly number[]): Primitives {
  const rects: number[] = [];
  const traps: number[] = [];
  for (const index of indices) {
    const primitive = primitiveAt(primitives, index);
    if (4 * index < primitives.rects.length) rects.push(...boxOf(primitive));
    else traps.push(...primitive);
  }
  return {...primitives, rects: Float64Array.from(rects), traps: Float64Array.from(traps)};
}
