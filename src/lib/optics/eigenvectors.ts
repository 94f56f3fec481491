// The leading eigenvectors of a small covariance matrix, by power iteration.
import {seededRandom} from "../base/random.js";

export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

export function unit(vector: Float64Array): Float64Array {
  const length = Math.sqrt(dot(vector, vector));
  return vector.map((value) => value / length);
}

/** Takes from a vector its part along a unit direction. */
export function remove(vector: Float64Array, direction: Float64Array): void {
  const along = dot(vector, direction);
  for (let i = 0; i < vector.length; i++) vector[i] -= along * direction[i];
}

/** The sum of each vector's outer product with itself, as rows. */
function covarianceOf(vectors: readonly Float64Array[]): Float64Array[] {
  const size = vectors[0].length;
  const rows = Array.from({length: size}, () => new Float64Array(size));
  for (const vector of vectors) {
    for (let i = 0; i < size; i++) {
      const [row, value] = [rows[i], vector[i]];
      if (value !== 0) for (let j = 0; j <= i; j++) row[j] += value * vector[j];
    }
  }
  for (let i = 0; i < size; i++) for (let j = 0; j < i; j++) rows[j][i] = rows[i][j];
  return rows;
}

const ROUNDS = 16;

/** Orthonormal directions, each of which holds more than `least` of the vectors' summed squares. */
export function leadingDirections(vectors: readonly Float64Array[], least: number, most: number): Float64Array[] {
  const rows = covarianceOf(vectors);
  const directions: Float64Array[] = [];
  const times = (vector: Float64Array): Float64Array => {
    const product = vector.map((_, i) => dot(rows[i], vector));
    for (const direction of directions) remove(product, direction);
    return product;
  };
  const random = seededRandom(1);
  while (directions.length < most) {
    let direction: Float64Array = rows[0].map(() => random() - 0.5);
    for (const found of directions) remove(direction, found);
    for (let round = 0; round < ROUNDS; round++) direction = unit(times(direction));
    if (!(dot(direction, times(direction)) > least)) break;
    directions.push(direction);
  }
  return directions;
}
