// The package ships no types. Lengths are powers of two, from 2.
declare module "fourier-transform" {
  /** Bins 0 to N/2 of a real signal. The arrays are valid until the next call. */
  export function fft(input: ArrayLike<number>): [re: Float64Array, im: Float64Array];
  export function cfft(re: Float64Array, im: Float64Array): void;
  /** Divides by N. */
  export function cifft(re: Float64Array, im: Float64Array): void;
}
