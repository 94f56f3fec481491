import {type GreyMap, LEVELS} from "../../../../base/grey-map.js";

/** Stamps that need no more than this many entries share one array, which each leaves zeroed for the next. */
const MOST_KEPT = 2 ** 22;
let kept = new Float64Array(0);

/** Adding this and taking it away again rounds to a multiple of 2⁻⁴⁸. Sums of such shades have no rounding error. */
const TO_SHADE = 1.5 * 2 ** 4;
/** The same for 2⁻²⁴. With the bias it rounds as `storeCoverage` does. */
const TO_COVERAGE = 1.5 * 2 ** 28;
const BIAS = 2 ** -41 + 2 ** -49;

export function roundShade(shade: number): number {
  return shade + TO_SHADE - TO_SHADE;
}

/**
 * The sum of the shades in each pixel of a stamp. Like the exact kernel's accumulator it holds their second difference,
 * so that a run or a box of equal shade costs the same at any size. A running sum along both axes gives the pixels.
 *
 * Positions are in sub-pixels, `scale` to a pixel's side, with y up. They must lie in the stamp or on its border.
 */
export class Sums {
  private readonly marks: Float64Array<ArrayBuffer>;
  /** Rows are padded for marks on the border, and so that those of a column do not compete for one place in the cache. */
  private readonly stride: number;
  private readonly shift: number;

  constructor(
    private readonly width: number,
    private readonly height: number,
    private readonly scale: number,
  ) {
    this.stride = width + 8;
    this.shift = Math.log2(scale) | 0;
    const size = this.stride * (height + 2);
    this.marks = size <= kept.length ? kept : new Float64Array(size);
    kept = new Float64Array(0);
  }

  /** Adds a shade to sub-pixel (x, y), and to all above it and to its right. */
  addQuadrant(x: number, y: number, shade: number): void {
    const {scale, shift} = this;
    if (scale === 1) this.marks[y * this.stride + x] += shade;
    else this.addCorner(x >> shift, y >> shift, (x & (scale - 1)) / scale, (y & (scale - 1)) / scale, shade);
  }

  /** A quadrant whose corner lies `right` and `above` that of a pixel. Its neighbours make up what that pixel lacks. */
  addCorner(column: number, row: number, right: number, above: number, shade: number): void {
    const {marks, stride} = this;
    const at = row * stride + column;
    marks[at] += shade * (1 - right) * (1 - above);
    marks[at + 1] += shade * right * (1 - above);
    marks[at + stride] += shade * (1 - right) * above;
    marks[at + stride + 1] += shade * right * above;
  }

  /** Adds a shade to sub-pixel (x, y), and to all on its right. */
  addStep(x: number, y: number, shade: number): void {
    const {marks, stride, scale, shift} = this;
    const at = (y >> shift) * stride + (x >> shift);
    let here = shade;
    if (scale > 1) {
      const each = shade / (scale * scale);
      const next = each * (x & (scale - 1));
      here = each * scale - next;
      marks[at + 1] += next;
      marks[at + stride + 1] -= next;
    }
    marks[at] += here;
    marks[at + stride] -= here;
  }

  /** Writes the pixels. Nothing may be added afterwards. */
  store({values}: GreyMap): void {
    const {marks, stride, width, height} = this;
    const columns = new Float64Array(width);
    for (let y = 0; y < height; y++) {
      const first = (height - 1 - y) * width;
      if (values instanceof Float32Array) storeCoverageRow(marks, y * stride, columns, values, first);
      else storeLevelRow(marks, y * stride, columns, values, first);
    }
    marks.fill(0, 0, stride * (height + 2));
    if (marks.length <= MOST_KEPT) kept = marks;
  }
}

/** `columns` holds the pixels of the row below, and then those of this one. */
function storeCoverageRow(marks: Float64Array, at: number, columns: Float64Array, out: Float32Array, to: number): void {
  let sum = 0;
  for (let x = 0; x < columns.length; x++) {
    sum += marks[at + x];
    const coverage = columns[x] + sum;
    columns[x] = coverage;
    out[to + x] = coverage + BIAS + TO_COVERAGE - TO_COVERAGE;
  }
}

function storeLevelRow(marks: Float64Array, at: number, columns: Float64Array, out: Uint8Array, to: number): void {
  let sum = 0;
  for (let x = 0; x < columns.length; x++) {
    sum += marks[at + x];
    const coverage = columns[x] + sum;
    columns[x] = coverage;
    const level = ((coverage + BIAS + TO_COVERAGE - TO_COVERAGE) * LEVELS + 0.5) | 0;
    out[to + x] = Math.min(level, LEVELS);
  }
}
