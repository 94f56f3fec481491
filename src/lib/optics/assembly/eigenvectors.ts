// The leading eigenvectors of a small covariance matrix, by power iteration.
import {Table} from "../../geometry/kernel/assembly/records";
import {allocateTable, mark, release} from "../../geometry/kernel/assembly/stack";
import {dot, dotProducts} from "./products";
import {transposeBlock} from "./transpose";

const ROUNDS = 16;

/** The sum of each sample's outer product with itself. There are 4 × `groups` samples, which are rows `vectors` long. */
function covarianceOf(samples: Table<v128>, groups: i32, vectors: i32): Table<v128> {
  const size = 4 * vectors;
  const covariance = allocateTable<v128>(size * vectors);
  const columns = allocateTable<v128>(size * groups);
  for (let group = 0; group < groups; group++) {
    for (let i = 0; i < vectors; i++) {
      const from = samples.from(4 * group * vectors + i);
      transposeBlock(
        from.address,
        vectors * sizeof<v128>(),
        columns.from(4 * i * groups + group).address,
        groups * sizeof<v128>(),
      );
    }
  }
  for (let row = 0; row < size; row++) {
    dotProducts(
      columns.from(row * groups),
      columns,
      row + 1,
      groups,
      changetype<Table<f32>>(covariance.from(row * vectors)),
    );
  }
  const stride = vectors * sizeof<v128>();
  for (let i = 0; i < vectors; i++) {
    for (let j = 0; j < i; j++) {
      transposeBlock(covariance.from(i * size + j).address, stride, covariance.from(j * size + i).address, stride);
    }
  }
  return covariance;
}

/** Writes the unit vector along what `vector` has outside some orthonormal directions. */
function outside(vector: Table<v128>, directions: Table<v128>, count: i32, vectors: i32, unit: Table<v128>): void {
  for (let n = 0; n < count; n++) {
    const direction = directions.from(n * vectors);
    const along = f32x4.splat(dot(vector, direction, vectors));
    for (let i = 0; i < vectors; i++) vector[i] = f32x4.sub(vector[i], f32x4.mul(along, direction[i]));
  }
  const length = sqrt(dot(vector, vector, vectors));
  for (let i = 0; i < vectors; i++) unit[i] = f32x4.div(vector[i], f32x4.splat(length));
}

/**
 * The first `known` rows of `directions` are orthonormal, and the others up to `most` are random. Turns those into further
 * directions, as long as each holds more than `least` of the samples' summed squares. Gives how many there are in all.
 */
export function leadingDirections(
  samples: Table<v128>,
  sampleCount: i32,
  vectors: i32,
  directions: Table<v128>,
  known: i32,
  most: i32,
  least: f32,
): i32 {
  const start = mark();
  const covariance = covarianceOf(samples, sampleCount >> 2, vectors);
  const product = allocateTable<v128>(vectors);
  let count = known;
  for (; count < most; count++) {
    const direction = directions.from(count * vectors);
    outside(direction, directions, count, vectors, direction);
    for (let round = 0; ; round++) {
      dotProducts(direction, covariance, 4 * vectors, vectors, changetype<Table<f32>>(product));
      if (round === ROUNDS) break;
      outside(product, directions, count, vectors, direction);
    }
    // Where the known directions hold far more, rounding leaves a trace of them.
    outside(direction, directions, count, vectors, direction);
    if (!(dot(direction, product, vectors) > least)) break;
  }
  release(start);
  return count;
}
