// Dot products, of which the search for a lens's coherent kernels is made.
import {Table} from "../../geometry/kernel/assembly/records";

// @inline
export function sumOfLanes(values: v128): f32 {
  const pairs = f32x4.add(values, f32x4.shuffle(values, values, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

export function dot(a: Table<v128>, b: Table<v128>, vectors: i32): f32 {
  let sum = f32x4.splat(0);
  for (let i = 0; i < vectors; i++) sum = f32x4.add(sum, f32x4.mul(a[i], b[i]));
  return sumOfLanes(sum);
}

/** Of one row with each of `count` rows, all `vectors` long. The count is rounded up to four, which are taken together. */
export function dotProducts(one: Table<v128>, rows: Table<v128>, count: i32, vectors: i32, products: Table<f32>): void {
  for (let row = 0; row < count; row += 4) {
    const first = rows.from(row * vectors);
    const second = first.from(vectors);
    const third = second.from(vectors);
    const fourth = third.from(vectors);
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let i = 0; i < vectors; i++) {
      const values = one[i];
      a = f32x4.add(a, f32x4.mul(values, first[i]));
      b = f32x4.add(b, f32x4.mul(values, second[i]));
      c = f32x4.add(c, f32x4.mul(values, third[i]));
      d = f32x4.add(d, f32x4.mul(values, fourth[i]));
    }
    products[row] = sumOfLanes(a);
    products[row + 1] = sumOfLanes(b);
    products[row + 2] = sumOfLanes(c);
    products[row + 3] = sumOfLanes(d);
  }
}
