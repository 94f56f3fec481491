import {type Located, primitivesAt, primitivesIn} from "../geometry/locate.js";
import type {Point} from "../geometry/mask-place.js";
import {primitiveAt} from "../geometry/primitives.js";
import {clip} from "../raster/methods/clip/clip.js";
import {DEFAULT_SETTINGS} from "../raster/methods/parameters.js";
import type {Selection} from "./view.js";

/** The number of the primitive that a selection names, if there is one. */
export function selectedIndex(located: Located, selection?: Selection): number | undefined {
  if (!selection) return undefined;
  const holding = primitivesAt(located, selection.x, selection.y);
  return holding[selection.depth] ?? holding[0];
}

/** Selects a primitive by the middle of its part in a pixel. Undefined if it has none there. */
export function selectPart(located: Located, index: number, pixel: Point): Selection | undefined {
  const {steps} = clip.explain(primitiveAt(located.primitives, index), pixel.x, pixel.y, DEFAULT_SETTINGS);
  const polygon = steps.at(-1)?.polygon;
  if (!polygon) return undefined;
  const mean = (axis: number): number =>
    (2 * polygon.reduce((sum, value, i) => (i % 2 === axis ? sum + value : sum), 0)) / polygon.length;
  const [x, y] = [pixel.x + mean(0), pixel.y + mean(1)];
  return {x, y, depth: Math.max(0, primitivesAt(located, x, y).indexOf(index))};
}

/**
 * What a click selects: the primitive under it or, where several are, the one after the present selection. Beside a
 * sliver too thin to hit, it selects whatever is in the pixel.
 */
export function selectAt(located: Located, {x, y}: Point, present?: Selection): Selection | undefined {
  const holding = primitivesAt(located, x, y);
  const after = holding.indexOf(selectedIndex(located, present) ?? -1) + 1;
  if (holding.length > 0) return {x, y, depth: after % holding.length};
  const pixel = {x: Math.floor(x), y: Math.floor(y)};
  for (const index of primitivesIn(located, [pixel.x, pixel.y, pixel.x + 1, pixel.y + 1])) {
    const selection = selectPart(located, index, pixel);
    if (selection) return selection;
  }
  return undefined;
}
