// The plain model of an area method: the shade of one sub-pixel at a time, with the steps that led to it. It explains
// pixels, and the tests hold the kernel to it.
import type {Trapezoid} from "../../../../geometry/primitives.js";
import type {Explanation, Step} from "../../method.js";
import {type Trap, trapOf} from "../trapezoid/trap.js";

/** Where a shader tells how it came to its value, when it is asked. */
export interface Notes {
  debug: string;
  readonly steps: Step[];
}

/** The CPU model of a fragment shader. */
export interface Shader {
  /** Runs once for each primitive, as the GPU's transform feedback does. */
  prepare?(trap: Trap): void;
  /** The coverage of a sub-pixel that the primitive touches. */
  shade(trap: Trap, x: number, y: number, notes?: Notes): number;
}

export const UNTOUCHED: Explanation = {coverage: 0, debug: "not touched", steps: []};

/** Runs the shader for one pixel, and keeps its notes. */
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
