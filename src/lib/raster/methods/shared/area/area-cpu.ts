// What the area methods share on the CPU: each primitive shades the sub-pixels that it touches, and the shades add up.
import {type GreyMap, storeCoverage} from "../../../../base/grey-map.js";
import type {Primitives, Trapezoid} from "../../../../geometry/primitives.js";
import type {Explanation, Step} from "../../method.js";
import {toRecords, UNIT} from "../trapezoid/records.js";
import {forEachRow, Trap, trapOf} from "../trapezoid/trap.js";

/** Where a shader tells how it came to its value, when it is asked. */
export interface Notes {
  debug: string;
  readonly steps: Step[];
}

/** The CPU model of a fragment shader. */
export interface Shader {
  /** Runs once for each primitive, as the GPU's transform feedback does. */
  prepare?(trap: Trap): void;
  /** Whether it gives exactly 1 wherever the primitive covers a sub-pixel. It is then not asked there. */
  readonly solid?: boolean;
  /** The coverage of a sub-pixel that the primitive touches. */
  shade(trap: Trap, x: number, y: number, notes?: Notes): number;
}

export function addShades(primitives: Primitives, shader: Shader, scale: number, target: GreyMap): void {
  const {width, height} = primitives;
  const records = toRecords(primitives);
  const sums = new Float64Array(width * height);
  const trap = new Trap();
  const shift = Math.log2(scale);
  const weight = 1 / (scale * scale);
  const shadeRow = (y: number, x0: number, x1: number): void => {
    const row = (height - 1 - (y >> shift)) * width;
    // The integer test has the last word, as on the GPU. It can differ where a side grazes a pixel's corner.
    let first = x0;
    let last = x1 - 1;
    while (first <= last && !trap.touches(first, y)) first++;
    while (last > first && !trap.touches(last, y)) last--;
    while (trap.touches(first - 1, y)) first--;
    while (trap.touches(last + 1, y)) last++;
    for (; first <= last && !(shader.solid && trap.covers(first, y)); first++)
      sums[row + (first >> shift)] += shader.shade(trap, first, y) * weight;
    // A trapezoid is convex, so what it covers of a row is one run.
    for (; last > first && !trap.covers(last, y); last--)
      sums[row + (last >> shift)] += shader.shade(trap, last, y) * weight;
    for (let x = first; x <= last; x++) sums[row + (x >> shift)] += weight;
  };
  for (let i = 0; i < records.count; i++) {
    if (!trap.load(records, i, scale)) continue;
    shader.prepare?.(trap);
    const {y0, y1, left0, right0, left1, right1} = trap;
    forEachRow([y0 / UNIT, y1 / UNIT, left0 / UNIT, right0 / UNIT, left1 / UNIT, right1 / UNIT], shadeRow);
  }
  storeCoverage(sums, target);
}

export const UNTOUCHED: Explanation = {coverage: 0, debug: "not touched", steps: []};

/** Runs the shader again for one pixel, and keeps its notes. */
export function explainShade(primitive: Trapezoid, x: number, y: number, shader: Shader, scale: number): Explanation {
  const trap = trapOf(primitive, scale);
  if (!trap) return UNTOUCHED;
  shader.prepare?.(trap);
  const parts: Explanation[] = [];
  const steps: Step[] = [];
  for (let row = 0; row < scale; row++) {
    for (let column = 0; column < scale; column++) {
      if (!trap.touches(x * scale + column, y * scale + row)) continue;
      const notes: Notes = {debug: "", steps: []};
      const coverage = shader.shade(trap, x * scale + column, y * scale + row, notes);
      parts.push({coverage, ...notes});
      steps.push({label: `Sub-pixel ${column}, ${row}: ${notes.debug}`, value: coverage / scale ** 2});
    }
  }
  if (parts.length === 0 || scale === 1) return parts[0] ?? UNTOUCHED;
  const coverage = parts.reduce((sum, part) => sum + part.coverage, 0) / scale ** 2;
  return {coverage, debug: `${parts.length} of ${scale ** 2} sub-pixels touched`, steps};
}
