// A dose that can be read anywhere: a periodic quintic spline through its samples.

/** Samples of one tile, in rows from the bottom. The first lies on its corner. Their counts are powers of two. */
export interface SampledDose {
  /** The tile's size in pixels. */
  readonly width: number;
  readonly height: number;
  readonly columns: number;
  readonly rows: number;
  readonly values: Float32Array;
}

/** The dose at a point, in pixels from the tile's lower-left corner. */
export type Field = (x: number, y: number) => number;

/** Writes the six weights of the quintic B-spline at a position, and returns the first sample's index. */
export function splineWeights(position: number, weights: Float64Array): number {
  const whole = Math.floor(position);
  const t = position - whole;
  const s = 1 - t;
  const t5 = t * t * t * t * t;
  const s5 = s * s * s * s * s;
  weights[0] = s5 / 120;
  weights[1] = (1 + 5 * s * (1 + s * (2 + s * (2 + s))) - 5 * s5) / 120;
  weights[2] = (66 + t * t * (30 * t * t - 60) - 10 * t5) / 120;
  weights[3] = (66 + s * s * (30 * s * s - 60) - 10 * s5) / 120;
  weights[4] = (1 + 5 * t * (1 + t * (2 + t * (2 + t))) - 5 * t5) / 120;
  weights[5] = t5 / 120;
  return whole - 2;
}

/** The poles of the recursive filter that turns samples into the spline's coefficients. */
const POLES = [-0.4305753470999738, -0.04309628820326465];
/** After this many samples, that filter's starting value affects its output by less than 10⁻⁹. */
const RUN_UP = 25;

/** Filters one periodic line, forwards and backwards for each pole. */
function prefilter(line: Float64Array): void {
  const last = line.length - 1;
  if (last === 0) return;
  for (const pole of POLES) {
    for (const step of [1, -1]) {
      let state = 0;
      for (let i = -RUN_UP; i <= last; i++) {
        const at = (i * step) & last;
        state = (1 - pole) * line[at] + pole * state;
        if (i >= 0) line[at] = state;
      }
    }
  }
}

export function fieldOf({width, height, columns, rows, values}: SampledDose): Field {
  const coefficients = Float64Array.from(values);
  for (let row = 0; row < rows; row++) prefilter(coefficients.subarray(row * columns, (row + 1) * columns));
  const line = new Float64Array(rows);
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) line[row] = coefficients[row * columns + column];
    prefilter(line);
    for (let row = 0; row < rows; row++) coefficients[row * columns + column] = line[row];
  }
  const [across, up] = [new Float64Array(6), new Float64Array(6)];
  return (x, y) => {
    const left = splineWeights((x * columns) / width, across);
    const bottom = splineWeights((y * rows) / height, up);
    let dose = 0;
    for (let j = 0; j < 6; j++) {
      const start = ((bottom + j) & (rows - 1)) * columns;
      let sum = 0;
      for (let i = 0; i < 6; i++) sum += across[i] * coefficients[start + ((left + i) & (columns - 1))];
      dose += up[j] * sum;
    }
    return dose;
  };
}

/** A point and a unit direction. */
export interface Ray {
  readonly x: number;
  readonly y: number;
  readonly dx: number;
  readonly dy: number;
}

/** The ray on which the dose falls fastest from a point, and how fast it falls there. `step` is a small length. */
export function downhill(field: Field, x: number, y: number, step: number): Ray & {slope: number} {
  const gx = field(x - step, y) - field(x + step, y);
  const gy = field(x, y - step) - field(x, y + step);
  const size = Math.sqrt(gx * gx + gy * gy);
  return {x, y, dx: size && gx / size, dy: size && gy / size, slope: size / (2 * step)};
}

function doseAlong(field: Field, {x, y, dx, dy}: Ray, t: number): number {
  return field(x + t * dx, y + t * dy);
}

/**
 * How far along a ray the printed edge lies: ahead if its start prints, and otherwise behind. It is sought in steps,
 * and is NaN if there is none within `reach`.
 */
export function edgeAlong(field: Field, threshold: number, ray: Ray, step: number, reach: number): number {
  let near = 0;
  let atNear = doseAlong(field, ray, 0) - threshold;
  let far = atNear > 0 ? step : -step;
  let atFar = doseAlong(field, ray, far) - threshold;
  while (atNear > 0 === atFar > 0) {
    if (Math.abs(far) + step > reach * (1 + 1e-9)) return Number.NaN;
    near = far;
    atNear = atFar;
    far += Math.sign(far) * step;
    atFar = doseAlong(field, ray, far) - threshold;
  }
  // False position, by the Anderson–Björck rule.
  for (let i = 0; i < 20; i++) {
    const t = (near * atFar - far * atNear) / (atFar - atNear);
    const value = doseAlong(field, ray, t) - threshold;
    if (Math.abs(value) < 1e-7) return t;
    if (value > 0 === atFar > 0) atNear *= value / atFar < 1 ? 1 - value / atFar : 0.5;
    else {
      near = far;
      atNear = atFar;
    }
    far = t;
    atFar = value;
  }
  return far;
}
