// What the area methods share on the CPU: each primitive shades the sub-pixels that it touches, and the shades add up.
import type {GreyMap} from "../../../../base/grey-map.js";
import type {Primitives, Trapezoid} from "../../../../geometry/primitives.js";
import type {Explanation, Step} from "../../method.js";
import {toRecords, UNIT, UNIT_BITS} from "../trapezoid/records.js";
import {firstColumnFrom, NORMAL, reach} from "../trapezoid/side.js";
import {Trap, trapOf} from "../trapezoid/trap.js";
import {roundShade, Sums} from "./sums.js";

/** Where a shader tells how it came to its value, when it is asked. */
export interface Notes {
  debug: string;
  readonly steps: Step[];
}

/** The CPU model of a fragment shader. */
export interface Shader {
  /** Runs once for each primitive, as the GPU's transform feedback does. */
  prepare?(trap: Trap): void;
  /**
   * In sub-pixels. An edge makes no difference to a sub-pixel that it misses, and whose centre is this far inside it or
   * further. So a stretch of such sub-pixels has one shade, and the shader is asked only once. Far from all four edges, that shade must be 1.
   */
  readonly range: number;
  /** The coverage of a sub-pixel that the primitive touches. */
  shade(trap: Trap, x: number, y: number, notes?: Notes): number;
}

export function addShades(primitives: Primitives, shader: Shader, scale: number, target: GreyMap): void {
  const {width, height} = primitives;
  const records = toRecords(primitives);
  const sums = new Sums(width, height, scale);
  const trap = new Trap();
  const [right, top] = [width * scale, height * scale];
  for (let i = 0; i < records.count; i++) {
    if (!trap.load(records, i, scale)) continue;
    shader.prepare?.(trap);
    const inside = trap.left0 >= 0 && trap.y0 >= 0 && trap.right0 <= right * UNIT && trap.y1 <= top * UNIT;
    if (i < records.rects && inside) addRect(sums, trap, shader);
    else addTrapezoid(sums, trap, shader, right, top);
  }
  sums.store(target);
}

/** A rectangle's columns, or its rows, fall into at most five stretches of equal shade: two at each end, and the middle. */
const MOST_STRETCHES = 5;
const [columns, rows] = [new Int32Array(MOST_STRETCHES + 1), new Int32Array(MOST_STRETCHES + 1)];
const rowBelow = new Float64Array(MOST_STRETCHES + 1);

/** Lists where each stretch starts and where the last ends, and returns how many they are. `range` is in fixed point. */
function findStretches(low: number, high: number, range: number, starts: Int32Array): number {
  const end = (high + UNIT - 1) >> UNIT_BITS;
  const middle = (low + range + UNIT / 2 - 1) >> UNIT_BITS;
  const middleEnd = (high - range + UNIT / 2) >> UNIT_BITS;
  let count = 0;
  for (let at = low >> UNIT_BITS; at < end; at = at === middle && middleEnd > at ? middleEnd : at + 1)
    starts[count++] = at;
  starts[count] = end;
  return count;
}

/** Shades one sub-pixel of each box of equal shade, and adds the differences between the boxes as quadrants. */
function addRect(sums: Sums, trap: Trap, shader: Shader): void {
  const range = Math.ceil(Math.max(shader.range, 0.5) * UNIT);
  const across = findStretches(trap.left0, trap.right0, range, columns);
  const up = findStretches(trap.y0, trap.y1, range, rows);
  for (let i = 0; i <= across; i++) rowBelow[i] = 0;
  for (let j = 0; j <= up; j++) {
    let riseBefore = 0;
    for (let i = 0; i <= across; i++) {
      let shade = 0;
      if (i < across && j < up) {
        const isInner = columns[i + 1] - columns[i] > 1 && rows[j + 1] - rows[j] > 1;
        shade = isInner ? 1 : roundShade(shader.shade(trap, columns[i], rows[j]));
      }
      const rise = shade - rowBelow[i];
      sums.addQuadrant(columns[i], rows[j], rise - riseBefore);
      rowBelow[i] = shade;
      riseBefore = rise;
    }
  }
}

/** Shades the sub-pixels of each row that are near a side, and one of those between. The size is in sub-pixels. */
function addTrapezoid(sums: Sums, trap: Trap, shader: Shader, width: number, height: number): void {
  const {left, right, y0, y1} = trap;
  const range = Math.ceil(shader.range * NORMAL);
  const leftRange = Math.max(reach(left), range);
  const rightRange = Math.max(reach(right), range);
  const flatRange = Math.max(shader.range, 0.5) * UNIT;
  const boxStart = Math.max(Math.min(trap.left0, trap.left1) >> UNIT_BITS, 0);
  const boxEnd = Math.min((Math.max(trap.right0, trap.right1) + UNIT - 1) >> UNIT_BITS, width);
  if (boxStart >= boxEnd) return;
  const endRow = Math.min((y1 + UNIT - 1) >> UNIT_BITS, height);
  for (let y = Math.max(y0 >> UNIT_BITS, 0); y < endRow; y++) {
    // The columns that `Trap.touches` accepts, and among them those that neither side makes a difference to.
    const start = firstColumnFrom(left, 1 - reach(left), y, boxStart, boxEnd);
    const end = firstColumnFrom(right, reach(right), y, start, boxEnd);
    const middle = firstColumnFrom(left, leftRange, y, start, end);
    const middleEnd = firstColumnFrom(right, 1 - rightRange, y, middle, end);
    const centre = (y + 0.5) * UNIT;
    const isInnerRow = centre - y0 >= flatRange && y1 - centre >= flatRange;
    let before = 0;
    for (let x = start; x < end; ) {
      const isMiddle = x === middle && middle < middleEnd;
      const shade = isMiddle && isInnerRow ? 1 : roundShade(shader.shade(trap, x, y));
      sums.addStep(x, y, shade - before);
      before = shade;
      x = isMiddle ? middleEnd : x + 1;
    }
    sums.addStep(end, y, -before);
  }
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
