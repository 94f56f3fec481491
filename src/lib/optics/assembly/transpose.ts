import {Complex} from "./fft";

/** Transposes a block of 4 × 4 numbers. The strides are the bytes from one of its vectors to the next. */
// @inline
export function transposeBlock(from: usize, fromStride: usize, to: usize, toStride: usize): void {
  const a = v128.load(from);
  const b = v128.load(from + fromStride);
  const c = v128.load(from + 2 * fromStride);
  const d = v128.load(from + 3 * fromStride);
  const abLow = f32x4.shuffle(a, b, 0, 4, 1, 5);
  const abHigh = f32x4.shuffle(a, b, 2, 6, 3, 7);
  const cdLow = f32x4.shuffle(c, d, 0, 4, 1, 5);
  const cdHigh = f32x4.shuffle(c, d, 2, 6, 3, 7);
  v128.store(to, f64x2.shuffle(abLow, cdLow, 0, 2));
  v128.store(to + toStride, f64x2.shuffle(abLow, cdLow, 1, 3));
  v128.store(to + 2 * toStride, f64x2.shuffle(abHigh, cdHigh, 0, 2));
  v128.store(to + 3 * toStride, f64x2.shuffle(abHigh, cdHigh, 1, 3));
}

/** The same for four complex vectors in a row. */
// @inline
export function transposeFour(from: Complex, to: Complex): void {
  const size = offsetof<Complex>();
  transposeBlock(from.address + offsetof<Complex>("re"), size, to.address + offsetof<Complex>("re"), size);
  transposeBlock(from.address + offsetof<Complex>("im"), size, to.address + offsetof<Complex>("im"), size);
}
