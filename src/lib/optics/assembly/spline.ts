// A periodic quintic spline through the samples of a tile.
import {Table} from "../../geometry/kernel/assembly/records";
import {allocate, allocateTable, mark, release} from "../../geometry/kernel/assembly/stack";
import {transposeBlock} from "./transpose";

/** Each row of coefficients goes on round the tile for this long, so that six from anywhere in it lie side by side. */
const WRAP = 8;
/** After this many samples, the starting value of the recursive filter affects its output by less than 10⁻⁹. */
const RUN_UP = 25;

@unmanaged
export class Spline {
  /** Samples a pixel. */
  scaleX: f64;
  scaleY: f64;
  columns: i32;
  rows: i32;
  coefficients: Table<f32>;

  @inline row(index: i32): Table<f32> {
    return this.coefficients.from((index & (this.rows - 1)) * (this.columns + WRAP));
  }
}

export function newSpline(width: f64, height: f64, columns: i32, rows: i32): Spline {
  assert(columns >= 4 && rows >= 4 && popcnt(columns * rows) === 1, "the counts of samples are powers of two from 4");
  const spline = allocate<Spline>();
  spline.scaleX = columns / width;
  spline.scaleY = rows / height;
  spline.columns = columns;
  spline.rows = rows;
  spline.coefficients = allocateTable<f32>((columns + WRAP) * rows);
  return spline;
}

/** Finds the coefficients. The samples are used up. */
export function fitSpline(spline: Spline, samples: Table<f32>): void {
  const columns = spline.columns;
  const rows = spline.rows;
  const start = mark();
  const turned = allocateTable<f32>((rows + WRAP) * columns);
  filterColumns(samples, columns, columns, rows);
  transpose(samples, columns, columns, rows, turned, rows + WRAP);
  filterColumns(turned, rows + WRAP, rows, columns);
  transpose(turned, rows + WRAP, rows, columns, spline.coefficients, columns + WRAP);
  for (let index = 0; index < rows; index++) {
    const row = spline.row(index);
    for (let i = 0; i < WRAP; i++) row[columns + i] = row[i];
  }
  release(start);
}

function transpose(from: Table<f32>, fromStride: i32, columns: i32, rows: i32, to: Table<f32>, toStride: i32): void {
  for (let row = 0; row < rows; row += 4) {
    for (let column = 0; column < columns; column += 4) {
      const source = from.from(row * fromStride + column).address;
      transposeBlock(source, 4 * fromStride, to.from(column * toStride + row).address, 4 * toStride);
    }
  }
}

/** Undoes the B-spline's blur along each column: a recursive filter runs up and down for each of its two poles. */
function filterColumns(values: Table<f32>, stride: i32, columns: i32, rows: i32): void {
  const states = allocateTable<v128>(columns >> 2);
  for (let run = 0; run < 4; run++) {
    const pole = f32x4.splat(run < 2 ? -0.4305753470999738 : -0.04309628820326465);
    const direction = run & 1 ? -1 : 1;
    states.clear(columns >> 2);
    for (let i = -RUN_UP; i < rows; i++) {
      const row = changetype<Table<v128>>(values.from(((i * direction) & (rows - 1)) * stride));
      for (let vector = 0; vector < columns >> 2; vector++) {
        const state = f32x4.add(row[vector], f32x4.mul(pole, f32x4.sub(states[vector], row[vector])));
        states[vector] = state;
        if (i >= 0) row[vector] = state;
      }
    }
  }
}

// @inline
function horner(sum: v128, t: v128, coefficients: v128): v128 {
  return f32x4.add(f32x4.mul(sum, t), coefficients);
}

/** 120 times the weights of the first four coefficients around a point `t` of a sample along, or their derivatives. */
// @inline
export function firstWeights(t: v128, derivative: bool): v128 {
  if (derivative) {
    const high = horner(horner(f32x4(-5, 25, -50, 50), t, f32x4(20, -80, 120, -80)), t, f32x4(-30, 60, 0, -60));
    return horner(horner(high, t, f32x4(20, 40, -120, 40)), t, f32x4(-5, -50, 0, 50));
  }
  const high = horner(horner(f32x4(-1, 5, -10, 10), t, f32x4(5, -20, 30, -20)), t, f32x4(-10, 20, 0, -20));
  return horner(horner(horner(high, t, f32x4(10, 20, -60, 20)), t, f32x4(-5, -50, 0, 50)), t, f32x4(1, 26, 66, 26));
}

/** The same for the fifth and sixth. */
// @inline
export function lastWeights(t: v128, derivative: bool): v128 {
  if (derivative) {
    const high = horner(horner(f32x4(-25, 5, 0, 0), t, f32x4(20, 0, 0, 0)), t, f32x4(30, 0, 0, 0));
    return horner(horner(high, t, f32x4(20, 0, 0, 0)), t, f32x4(5, 0, 0, 0));
  }
  const high = horner(horner(f32x4(-5, 1, 0, 0), t, f32x4(5, 0, 0, 0)), t, f32x4(10, 0, 0, 0));
  return horner(horner(horner(high, t, f32x4(10, 0, 0, 0)), t, f32x4(5, 0, 0, 0)), t, f32x4(1, 0, 0, 0));
}

/** The weighted sum of six rows from `bottom`, in four columns from `left`. */
// @inline
export function sumOfRows(spline: Spline, left: i32, bottom: i32, first: v128, last: v128): v128 {
  const a = f32x4.mul(v128.load(spline.row(bottom).from(left).address), f32x4.shuffle(first, first, 0, 0, 0, 0));
  const b = f32x4.mul(v128.load(spline.row(bottom + 1).from(left).address), f32x4.shuffle(first, first, 1, 1, 1, 1));
  const c = f32x4.mul(v128.load(spline.row(bottom + 2).from(left).address), f32x4.shuffle(first, first, 2, 2, 2, 2));
  const d = f32x4.mul(v128.load(spline.row(bottom + 3).from(left).address), f32x4.shuffle(first, first, 3, 3, 3, 3));
  const e = f32x4.mul(v128.load(spline.row(bottom + 4).from(left).address), f32x4.shuffle(last, last, 0, 0, 0, 0));
  const f = f32x4.mul(v128.load(spline.row(bottom + 5).from(left).address), f32x4.shuffle(last, last, 1, 1, 1, 1));
  return f32x4.add(f32x4.add(f32x4.add(a, b), f32x4.add(c, d)), f32x4.add(e, f));
}

/** The weighted sum of six columns, without the 120 that both sets of weights carry. */
// @inline
export function sumOfColumns(firstFour: v128, lastFour: v128, first: v128, last: v128): f32 {
  const four = f32x4.add(f32x4.mul(firstFour, first), f32x4.mul(lastFour, last));
  const two = f32x4.add(four, f32x4.shuffle(four, four, 2, 3, 2, 3));
  return (f32x4.extract_lane(two, 0) + f32x4.extract_lane(two, 1)) * (f32(1) / 14400);
}

// @inline
function evaluate(spline: Spline, x: f64, y: f64, alongX: bool, alongY: bool): f64 {
  const column = floor(x * spline.scaleX);
  const row = floor(y * spline.scaleY);
  const tx = f32x4.splat(f32(x * spline.scaleX - column));
  const ty = f32x4.splat(f32(y * spline.scaleY - row));
  const left = (i32(column) - 2) & (spline.columns - 1);
  const first = firstWeights(ty, alongY);
  const last = lastWeights(ty, alongY);
  const firstFour = sumOfRows(spline, left, i32(row) - 2, first, last);
  const lastFour = sumOfRows(spline, left + 4, i32(row) - 2, first, last);
  return sumOfColumns(firstFour, lastFour, firstWeights(tx, alongX), lastWeights(tx, alongX));
}

export function doseAt(spline: Spline, x: f64, y: f64): f64 {
  return evaluate(spline, x, y, false, false);
}

export function slopeInX(spline: Spline, x: f64, y: f64): f64 {
  return evaluate(spline, x, y, true, false) * spline.scaleX;
}

export function slopeInY(spline: Spline, x: f64, y: f64): f64 {
  return evaluate(spline, x, y, false, true) * spline.scaleY;
}
