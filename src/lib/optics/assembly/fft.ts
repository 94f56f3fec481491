// The inverse Fourier transform of four lines at once, one in each lane of a vector.
import {Item, Table} from "../../geometry/kernel/assembly/records";
import {allocate, allocateTable} from "../../geometry/kernel/assembly/stack";

/** Four complex numbers. */
@unmanaged
export class Complex extends Item<Complex> {
  re: v128;
  im: v128;

  @inline set(re: v128, im: v128): void {
    this.re = re;
    this.im = im;
  }

  @inline add(re: v128, im: v128): void {
    this.set(f32x4.add(this.re, re), f32x4.add(this.im, im));
  }
}

/** A line of a length that is a power of two. Frequencies are added to it, and `transform` leaves their sum at each sample. */
@unmanaged
export class Line {
  length: i32;
  values: Complex;
  /** exp(2πi n / length) in every lane. */
  turns: Complex;
  /** Each index with its bits reversed, which is the order that the transform takes its input in. */
  reversed: Table<i32>;

  @inline clear(): void {
    memory.fill(this.values.address, 0, usize(this.length) * offsetof<Complex>());
  }

  /** A frequency too high for the samples folds onto the one that looks the same at them. */
  @inline bin(frequency: i32): Complex {
    return this.values.plus(this.reversed[frequency & (this.length - 1)]);
  }
}

export function newLine(length: i32): Line {
  assert(length >= 4 && popcnt(length) === 1, "a line's length is a power of two from 4");
  const line = allocate<Line>();
  line.length = length;
  line.values = allocate<Complex>(length);
  line.turns = allocate<Complex>(length);
  line.reversed = allocateTable<i32>(length);
  line.reversed[0] = 0;
  for (let n = 0; n < length; n++) {
    const angle = (2 * Math.PI * n) / length;
    line.turns.plus(n).set(f32x4.splat(f32(Math.cos(angle))), f32x4.splat(f32(Math.sin(angle))));
    line.reversed[n] = (line.reversed[n >> 1] >> 1) | ((n & 1) * (length >> 1));
  }
  return line;
}

/** Cooley and Tukey's method: each round joins four transforms into one that is four times as long. */
export function transform(line: Line): void {
  const values = line.values;
  const end = values.plus(line.length);
  let part = 1;
  if (ctz(line.length) & 1) {
    for (let a = values; a < end; a = a.plus(2)) {
      const re = a.next.re;
      const im = a.next.im;
      a.next.set(f32x4.sub(a.re, re), f32x4.sub(a.im, im));
      a.add(re, im);
    }
    part = 2;
  }
  for (; part < line.length; part *= 4) {
    const step = line.length / (4 * part);
    // The first sample of each part is not turned.
    for (let a = values; a < end; a = a.plus(4 * part)) {
      const b = a.plus(2 * part);
      const c = a.plus(part);
      const d = a.plus(3 * part);
      join(a, part, b.re, b.im, c.re, c.im, d.re, d.im);
    }
    for (let n = 1; n < part; n++) {
      const once = line.turns.plus(n * step);
      const twice = line.turns.plus(2 * n * step);
      const thrice = line.turns.plus(3 * n * step);
      for (let a = values.plus(n); a < end; a = a.plus(4 * part)) {
        // With reversed bits, the second and third parts have changed places.
        const b = a.plus(2 * part);
        const c = a.plus(part);
        const d = a.plus(3 * part);
        join(
          a,
          part,
          real(b, once),
          imaginary(b, once),
          real(c, twice),
          imaginary(c, twice),
          real(d, thrice),
          imaginary(d, thrice),
        );
      }
    }
  }
}

// @inline
function real(a: Complex, b: Complex): v128 {
  return f32x4.sub(f32x4.mul(a.re, b.re), f32x4.mul(a.im, b.im));
}

// @inline
function imaginary(a: Complex, b: Complex): v128 {
  return f32x4.add(f32x4.mul(a.re, b.im), f32x4.mul(a.im, b.re));
}

/** Output m, which lies m parts after `a`, is a + iᵐ b + (−1)ᵐ c + (−i)ᵐ d. */
// @inline
function join(a: Complex, part: i32, bRe: v128, bIm: v128, cRe: v128, cIm: v128, dRe: v128, dIm: v128): void {
  const acSumRe = f32x4.add(a.re, cRe);
  const acSumIm = f32x4.add(a.im, cIm);
  const acGapRe = f32x4.sub(a.re, cRe);
  const acGapIm = f32x4.sub(a.im, cIm);
  const bdSumRe = f32x4.add(bRe, dRe);
  const bdSumIm = f32x4.add(bIm, dIm);
  const bdGapRe = f32x4.sub(bRe, dRe);
  const bdGapIm = f32x4.sub(bIm, dIm);
  a.set(f32x4.add(acSumRe, bdSumRe), f32x4.add(acSumIm, bdSumIm));
  a.plus(part).set(f32x4.sub(acGapRe, bdGapIm), f32x4.add(acGapIm, bdGapRe));
  a.plus(2 * part).set(f32x4.sub(acSumRe, bdSumRe), f32x4.sub(acSumIm, bdSumIm));
  a.plus(3 * part).set(f32x4.add(acGapRe, bdGapIm), f32x4.sub(acGapIm, bdGapRe));
}
