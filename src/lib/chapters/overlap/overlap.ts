// Four rules for a pixel that several rectangles touch.

import {type Coverage, pixelIndex} from "../../base/grey-map.js";
import {compare, type Measures} from "../../fidelity/compare.js";
import {fracture} from "../../geometry/fracture.js";
import {primitiveCount} from "../../geometry/primitives.js";
import {type Shapes, snap} from "../../layout/shapes.js";
import {render} from "../../raster/engine/render.js";

// #region rules
export const RULES = {
  /** A mirror cannot give more than all its light, so the sum stops at full. */
  add(shapes: Shapes): Coverage {
    const sum = render(shapes, {method: "rect", merge: false, float: true});
    return {...sum, values: sum.values.map((coverage) => Math.min(coverage, 1))};
  },
  blend: (shapes: Shapes): Coverage => paintRects(shapes, (under, share) => under + share * (1 - under)),
  or: (shapes: Shapes): Coverage => render(shapes, {method: "rect-mask", float: true}),
  union: (shapes: Shapes): Coverage => render(shapes, {method: "exact", float: true}),
};
// #endregion

export type Rule = keyof typeof RULES;
export const RULE_NAMES = Object.keys(RULES) as Rule[];

/** Paints one rectangle after another, as a graphics library does. */
function paintRects(shapes: Shapes, mix: (under: number, share: number) => number): Coverage {
  const {width, height, rects} = fracture(shapes, {merge: false});
  const values = new Float32Array(width * height);
  for (let i = 0; i < rects.length; i += 4) {
    const [x0, y0, x1, y1] = rects.subarray(i, i + 4);
    for (let y = Math.floor(y0); y < y1; y++) {
      for (let x = Math.floor(x0); x < x1; x++) {
        const share = (Math.min(x1, x + 1) - Math.max(x0, x)) * (Math.min(y1, y + 1) - Math.max(y0, y));
        const at = pixelIndex(shapes, x, y);
        values[at] = mix(values[at], share);
      }
    }
  }
  return {width, height, values};
}

/** Moves every side of every rectangle outwards, in pixels. Those that abutted then overlap. */
export function grow(shapes: Shapes, by: number): Shapes {
  return {...shapes, rects: shapes.rects.map((coordinate, i) => snap(coordinate + (i % 4 < 2 ? -by : by)))};
}

export interface RuleErrors extends Pick<Measures, "maxError" | "meanError" | "majorShare"> {
  readonly rule: Rule;
}

/** Each rule against the union. */
export function ruleErrors(shapes: Shapes): RuleErrors[] {
  const union = RULES.union(shapes);
  return RULE_NAMES.filter((rule) => rule !== "union").map((rule) => {
    const {maxError, meanError, majorShare} = compare(RULES[rule](shapes), union);
    return {rule, maxError, meanError, majorShare};
  });
}

/** The rectangles and trapezoids that the shapes are cut into, each on its own and merged. */
export function pieceCounts(shapes: Shapes): {apart: number; merged: number} {
  return {apart: primitiveCount(fracture(shapes, {merge: false})), merged: primitiveCount(fracture(shapes))};
}
