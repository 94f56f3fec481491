import {type Primitives, primitiveAt, primitiveCount} from "../../../lib/geometry/primitives.js";
import type {Box} from "../../../lib/layout/grid.js";

/**
 * The primitives that reach a box of pixels, uncut, in the smallest stamp that holds them and the box. It is moved by
 * whole pixels, to `left` and `bottom`, so every method renders the box as it does in the whole stamp.
 */
export function surroundings(stamp: Primitives, box: Box): Required<Primitives> {
  let [left, bottom, right, top] = box;
  const [rects, traps]: number[][] = [[], []];
  for (let i = 0; i < primitiveCount(stamp); i++) {
    const primitive = primitiveAt(stamp, i);
    const [y0, y1, left0, right0, left1, right1] = primitive;
    const [x0, x1] = [Math.min(left0, left1), Math.max(right0, right1)];
    if (x1 < box[0] || y1 < box[1] || x0 > box[2] || y0 > box[3]) continue;
    [left, bottom] = [Math.min(left, Math.floor(x0)), Math.min(bottom, Math.floor(y0))];
    [right, top] = [Math.max(right, Math.ceil(x1)), Math.max(top, Math.ceil(y1))];
    if (4 * i < stamp.rects.length) rects.push(x0, y0, x1, y1);
    else traps.push(...primitive);
  }
  return {
    left,
    bottom,
    width: right - left,
    height: top - bottom,
    rects: Float64Array.from(rects, (value, i) => value - (i % 2 ? bottom : left)),
    traps: Float64Array.from(traps, (value, i) => value - (i % 6 < 2 ? bottom : left)),
  };
}
