// Sums of products over a window of pixels, for ../imager.ts and ../ideal.ts.

const FLOAT: usize = sizeof<f32>();
const VECTOR: usize = sizeof<v128>();

// @inline
export function total(lanes: v128): f32 {
  const halves = f32x4.add(lanes, f32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

/** The sum of the products of four vectors with the four that lie at an address. */
// @inline
function fourProducts(at: usize, a: v128, b: v128, c: v128, d: v128): v128 {
  return f32x4.add(
    f32x4.add(f32x4.mul(a, v128.load(at)), f32x4.mul(b, v128.load(at, VECTOR))),
    f32x4.add(f32x4.mul(c, v128.load(at, 2 * VECTOR)), f32x4.mul(d, v128.load(at, 3 * VECTOR))),
  );
}

/** The sum of products of two arrays, whose length in bytes is a multiple of four vectors. */
// @inline
function dot(a: usize, b: usize, bytes: usize): f32 {
  let sum = f32x4.splat(0);
  for (const end = a + bytes; a < end; a += 4 * VECTOR, b += 4 * VECTOR) {
    const products = fourProducts(
      a,
      v128.load(b),
      v128.load(b, VECTOR),
      v128.load(b, 2 * VECTOR),
      v128.load(b, 3 * VECTOR),
    );
    sum = f32x4.add(sum, products);
  }
  return total(sum);
}

/** Copies a square of `side` pixels, a multiple of four, out of a map that is `width` pixels wide. */
export function cutWindow(corner: usize, width: usize, side: usize, window: usize): void {
  for (const end = corner + side * FLOAT; corner < end; corner += VECTOR, window += VECTOR) {
    for (let row: usize = 0, from = corner, to = window; row < side; row += 2) {
      v128.store(to, v128.load(from));
      v128.store(to + side * FLOAT, v128.load(from + width * FLOAT));
      from += 2 * width * FLOAT;
      to += 2 * side * FLOAT;
    }
  }
}

/** Adds to each of `count` amplitudes a share of the light that its kernel gathers from the window. */
export function addAmplitudes(kernels: usize, count: usize, area: usize, share: f32, window: usize, to: usize): void {
  const bytes = area * FLOAT;
  // Three kernels at a time share the reads of the window.
  for (; count >= 3; count -= 3, kernels += 3 * bytes, to += 3 * FLOAT) {
    let first = f32x4.splat(0);
    let second = first;
    let third = first;
    for (let at = window, kernel = kernels; at < window + bytes; at += 4 * VECTOR, kernel += 4 * VECTOR) {
      const a = v128.load(at);
      const b = v128.load(at, VECTOR);
      const c = v128.load(at, 2 * VECTOR);
      const d = v128.load(at, 3 * VECTOR);
      first = f32x4.add(first, fourProducts(kernel, a, b, c, d));
      second = f32x4.add(second, fourProducts(kernel + bytes, a, b, c, d));
      third = f32x4.add(third, fourProducts(kernel + 2 * bytes, a, b, c, d));
    }
    addTo(to, share * total(first));
    addTo(to + FLOAT, share * total(second));
    addTo(to + 2 * FLOAT, share * total(third));
  }
  for (; count > 0; count--, kernels += bytes, to += FLOAT) addTo(to, share * dot(kernels, window, bytes));
}

// @inline
function addTo(address: usize, amount: f32): void {
  store<f32>(address, load<f32>(address) + amount);
}

/**
 * Adds a share of two mixtures of `count` kernels to two windows, which lie one after the other. `factors` holds a pair
 * for each kernel: its part in the first mixture, and in the second.
 */
export function addKernels(kernels: usize, count: usize, area: usize, share: f32, factors: usize, to: usize): void {
  const bytes = area * FLOAT;
  const shares = f32x4.splat(share);
  for (let at: usize = 0; at < bytes; at += 2 * VECTOR) {
    let firstLeft = f32x4.splat(0);
    let firstRight = firstLeft;
    let secondLeft = firstLeft;
    let secondRight = firstLeft;
    for (let k: usize = 0, from = kernels + at; k < count; k++, from += bytes) {
      const left = v128.load(from);
      const right = v128.load(from, VECTOR);
      const first = v128.load32_splat(factors + 2 * FLOAT * k);
      const second = v128.load32_splat(factors + 2 * FLOAT * k, FLOAT);
      firstLeft = f32x4.add(firstLeft, f32x4.mul(first, left));
      firstRight = f32x4.add(firstRight, f32x4.mul(first, right));
      secondLeft = f32x4.add(secondLeft, f32x4.mul(second, left));
      secondRight = f32x4.add(secondRight, f32x4.mul(second, right));
    }
    addProduct(to + at, shares, firstLeft);
    addProduct(to + at + VECTOR, shares, firstRight);
    addProduct(to + bytes + at, shares, secondLeft);
    addProduct(to + bytes + at + VECTOR, shares, secondRight);
  }
}

// @inline
function addProduct(to: usize, a: v128, b: v128): void {
  v128.store(to, f32x4.add(v128.load(to), f32x4.mul(a, b)));
}

/**
 * One row of a map that is filtered in both directions and keeps every `step`th pixel. `rows` is the first of the
 * `count` rows under the filter. The map, the taps and the `line` that takes one row each have 16 zeros after them.
 */
export function shrinkRow(
  rows: usize,
  width: usize,
  taps: usize,
  count: usize,
  step: usize,
  line: usize,
  to: usize,
): void {
  for (let at: usize = 0; at < width * FLOAT; at += 4 * VECTOR) {
    let first = f32x4.splat(0);
    let second = first;
    let third = first;
    let fourth = first;
    for (let tap: usize = 0, from = rows + at; tap < count; tap++, from += width * FLOAT) {
      const weight = v128.load32_splat(taps + tap * FLOAT);
      first = f32x4.add(first, f32x4.mul(weight, v128.load(from)));
      second = f32x4.add(second, f32x4.mul(weight, v128.load(from, VECTOR)));
      third = f32x4.add(third, f32x4.mul(weight, v128.load(from, 2 * VECTOR)));
      fourth = f32x4.add(fourth, f32x4.mul(weight, v128.load(from, 3 * VECTOR)));
    }
    v128.store(line + at, first);
    v128.store(line + at, second, VECTOR);
    v128.store(line + at, third, 2 * VECTOR);
    v128.store(line + at, fourth, 3 * VECTOR);
  }
  for (let x: usize = 0; x + count <= width; x += step, to += FLOAT) {
    store<f32>(to, dot(line + x * FLOAT, taps, ((count + 15) & ~15) * FLOAT));
  }
}
