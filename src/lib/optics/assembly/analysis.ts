// From the samples of a mask to its low frequencies.
import {Table} from "../../geometry/kernel/assembly/records";
import {allocate, allocateTable} from "../../geometry/kernel/assembly/stack";
import {Complex, newLine, transform} from "./fft";
import {transposeFour} from "./transpose";

/** Samples beyond each side of the tile that a spline can reach, rounded up to whole vectors. */
const PAD = 8;

/** Samples of a mask, or of its derivative in x. Each column's samples lie side by side. */
@unmanaged
export class MaskGrid {
  /** Samples a pixel. */
  scaleX: f64;
  scaleY: f64;
  /** The highest frequency, in cycles a pixel. */
  band: f64;
  columns: i32;
  rows: i32;
  samples: Table<f32>;

  @inline at(column: i32, row: i32): usize {
    return this.samples.from((column + PAD) * (this.rows + 2 * PAD) + row + PAD).address;
  }
}

export function newMaskGrid(width: f64, height: f64, columns: i32, rows: i32, band: f64): MaskGrid {
  const grid = allocate<MaskGrid>();
  grid.scaleX = columns / width;
  grid.scaleY = rows / height;
  grid.band = band;
  grid.columns = columns;
  grid.rows = rows;
  grid.samples = allocateTable<f32>((columns + 2 * PAD) * (rows + 2 * PAD));
  grid.samples.clear((columns + 2 * PAD) * (rows + 2 * PAD));
  return grid;
}

// @inline
export function addTo(at: usize, value: v128): void {
  v128.store(at, f32x4.add(v128.load(at), value));
}

/**
 * Takes a map with row 0 on top, and if `bounded` holds it within 0 to 1. Where it has fewer pixels than the grid has
 * samples, each fills several.
 */
export function takePixels(grid: MaskGrid, pixels: Table<f32>, width: i32, height: i32, bounded: bool): void {
  const finerX = ctz(grid.columns) - ctz(width);
  const finerY = ctz(grid.rows) - ctz(height);
  for (let row = 0; row < grid.rows; row++) {
    const line = pixels.from((height - 1 - (row >> finerY)) * width);
    for (let column = 0; column < grid.columns; column++) {
      const value = line[column >> finerX];
      store<f32>(grid.at(column, row), bounded ? max(min(value, 1), 0) : value);
    }
  }
}

/**
 * Transforms the mask, after summing along x if the grid holds its `derivative`. `re` and `im` are those of a `Spectrum`, and get the
 * plain transform for j ≥ 0.
 */
export function transformMask(
  grid: MaskGrid,
  derivative: bool,
  largestJ: i32,
  largestK: i32,
  re: Table<f64>,
  im: Table<f64>,
): void {
  const columns = grid.columns;
  const rows = grid.rows;
  for (let column = -PAD; column < columns + PAD; column++) {
    for (let row = 0; row < PAD; row += 4) {
      addTo(grid.at(column, row), v128.load(grid.at(column, rows + row)));
      addTo(grid.at(column, rows - PAD + row), v128.load(grid.at(column, row - PAD)));
    }
  }
  const vectors = (largestJ >> 2) + 1;
  const halfway = allocate<Complex>(vectors * rows);
  const across = newLine(columns);
  const lower = allocate<Complex>(4);
  const upper = allocate<Complex>(4);
  const zero = f32x4.splat(0);
  const half = f32x4.splat(0.5);
  // Eight real rows go through one transform: four as its real part, and four as its imaginary part.
  for (let row = 0; row < rows; row += 8) {
    across.clear();
    let lowerSum = zero;
    let upperSum = zero;
    for (let column = -PAD; column < columns + PAD; column++) {
      lowerSum = f32x4.add(derivative ? lowerSum : zero, v128.load(grid.at(column, row)));
      upperSum = f32x4.add(derivative ? upperSum : zero, v128.load(grid.at(column, row + 4)));
      across.bin(column).add(lowerSum, upperSum);
    }
    transform(across);
    for (let vector = 0; vector < vectors; vector++) {
      for (let lane = 0; lane < 4; lane++) {
        const ahead = across.values.plus((4 * vector + lane) & (columns - 1));
        const behind = across.values.plus(-(4 * vector + lane) & (columns - 1));
        lower
          .plus(lane)
          .set(f32x4.mul(half, f32x4.add(ahead.re, behind.re)), f32x4.mul(half, f32x4.sub(ahead.im, behind.im)));
        upper
          .plus(lane)
          .set(f32x4.mul(half, f32x4.add(ahead.im, behind.im)), f32x4.mul(half, f32x4.sub(behind.re, ahead.re)));
      }
      transposeFour(lower, halfway.plus(vector * rows + row));
      transposeFour(upper, halfway.plus(vector * rows + row + 4));
    }
  }
  const up = newLine(rows);
  for (let vector = 0; vector < vectors; vector++) {
    for (let row = 0; row < rows; row++) {
      const value = halfway.plus(vector * rows + row);
      up.bin(row).set(value.re, value.im);
    }
    transform(up);
    for (let j = 4 * vector; j <= min(largestJ, 4 * vector + 3); j++) {
      for (let k = -largestK; k <= largestK; k++) {
        const lane = up.values.plus(k & (rows - 1)).address + sizeof<f32>() * (j & 3);
        const bin = (j + largestJ) * (2 * largestK + 1) + k + largestK;
        re[bin] = load<f32>(lane, offsetof<Complex>("re"));
        // Ours is the inverse transform, which for a real mask gives the conjugate.
        im[bin] = -load<f32>(lane, offsetof<Complex>("im"));
      }
    }
  }
}
