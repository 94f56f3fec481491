// From a mask's spectrum, through filters, to a dose. Each filter gives a real field. So only the frequencies with k ≥ 0 are
// kept, and one complex transform makes two fields.
import {Table} from "../../geometry/kernel/assembly/records";
import {allocate, allocateTable} from "../../geometry/kernel/assembly/stack";
import {Complex, Line, newLine, transform} from "./fft";
import {transposeFour} from "./transpose";

/** j is the frequency across a tile, and k is the one up it. */
@unmanaged
export class Synthesis {
  largestJ: i32;
  largestK: i32;
  /** The vectors that hold all k of one j. */
  vectors: i32;
  across: Line;
  up: Line;
  /** By j from the most negative, then by k. */
  spectrum: Complex;
  /** The two fields after the transform across: by strip of four columns, then by k. */
  first: Complex;
  second: Complex;
  /** By strip of four columns, then by row. */
  dose: Table<v128>;
}

export function beginSynthesis(largestJ: i32, largestK: i32, columns: i32, rows: i32): Synthesis {
  const synthesis = allocate<Synthesis>();
  const vectors = (largestK >> 2) + 1;
  synthesis.largestJ = largestJ;
  synthesis.largestK = largestK;
  synthesis.vectors = vectors;
  synthesis.across = newLine(columns);
  synthesis.up = newLine(rows);
  synthesis.spectrum = allocate<Complex>((2 * largestJ + 1) * vectors);
  synthesis.first = allocate<Complex>(columns * vectors);
  synthesis.second = allocate<Complex>(columns * vectors);
  synthesis.dose = allocateTable<v128>((columns >> 2) * rows);
  synthesis.dose.clear((columns >> 2) * rows);
  return synthesis;
}

/** `re` and `im` are those of a `Spectrum`. */
export function takeSpectrum(synthesis: Synthesis, re: Table<f64>, im: Table<f64>): void {
  const largestK = synthesis.largestK;
  for (let column = 0; column <= 2 * synthesis.largestJ; column++) {
    const from = column * (2 * largestK + 1) + largestK;
    for (let k = 0; k < 4 * synthesis.vectors; k++) {
      const lane = synthesis.spectrum.plus(column * synthesis.vectors + (k >> 2)).address + sizeof<f32>() * (k & 3);
      store<f32>(lane, k <= largestK ? f32(re[from + k]) : 0, offsetof<Complex>("re"));
      store<f32>(lane, k <= largestK ? f32(im[from + k]) : 0, offsetof<Complex>("im"));
    }
  }
}

/**
 * Filters the spectrum and transforms it across, into the first field or the second. `gains` holds the filter for j ≥ 0 and
 * k ≥ 0. One that is odd along just one axis would give an imaginary field, and is multiplied by i.
 */
export function filterAcross(synthesis: Synthesis, gains: Table<v128>, oddInJ: bool, oddInK: bool, second: bool): void {
  const line = synthesis.across;
  const vectors = synthesis.vectors;
  const largestJ = synthesis.largestJ;
  const field = second ? synthesis.second : synthesis.first;
  for (let vector = 0; vector < vectors; vector++) {
    line.clear();
    for (let j = -largestJ; j <= largestJ; j++) {
      const mask = synthesis.spectrum.plus((j + largestJ) * vectors + vector);
      let gain = gains[abs(j) * vectors + vector];
      if (oddInJ && j < 0) gain = f32x4.neg(gain);
      if (oddInJ === oddInK) line.bin(j).add(f32x4.mul(gain, mask.re), f32x4.mul(gain, mask.im));
      else line.bin(j).add(f32x4.neg(f32x4.mul(gain, mask.im)), f32x4.mul(gain, mask.re));
    }
    transform(line);
    for (let column = 0; column < line.length; column += 4) {
      transposeFour(line.values.plus(column), field.plus(column * vectors + 4 * vector));
    }
  }
}

/**
 * Transforms up, as first + i · second, and adds to the dose: the squares of both fields if they are amplitudes, and otherwise
 * the first itself. At −k each field has the conjugate of what it has at k.
 */
export function addFields(synthesis: Synthesis, both: bool, amplitudes: bool): void {
  const line = synthesis.up;
  const zero = f32x4.splat(0);
  for (let column = 0; column < synthesis.across.length; column += 4) {
    line.clear();
    for (let k = 0; k <= synthesis.largestK; k++) {
      const first = synthesis.first.plus(column * synthesis.vectors + k);
      const second = synthesis.second.plus(column * synthesis.vectors + k);
      const secondRe = both ? second.re : zero;
      const secondIm = both ? second.im : zero;
      line.bin(k).add(f32x4.sub(first.re, secondIm), f32x4.add(secondRe, first.im));
      if (k > 0) line.bin(-k).add(f32x4.add(first.re, secondIm), f32x4.sub(secondRe, first.im));
    }
    transform(line);
    const strip = synthesis.dose.from((column >> 2) * line.length);
    for (let row = 0; row < line.length; row++) {
      const value = line.values.plus(row);
      const squares = f32x4.add(f32x4.mul(value.re, value.re), f32x4.mul(value.im, value.im));
      strip[row] = f32x4.add(strip[row], amplitudes ? squares : value.re);
    }
  }
}

/** The dose times a factor, in rows from the bottom. */
export function finishDose(synthesis: Synthesis, factor: f32): Table<v128> {
  const strips = synthesis.across.length >> 2;
  const rows = synthesis.up.length;
  const dose = allocateTable<v128>(strips * rows);
  // Four rows at a time, so that all of each cache line is used.
  for (let row = 0; row < rows; row += 4) {
    for (let strip = 0; strip < strips; strip++) {
      for (let i = row; i < row + 4; i++) {
        dose[i * strips + strip] = f32x4.mul(synthesis.dose[strip * rows + i], f32x4.splat(factor));
      }
    }
  }
  return dose;
}
