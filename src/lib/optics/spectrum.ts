// The low frequencies of a mask that repeats with the period of one tile.
import {asCoverage, type GreyMap} from "../base/grey-map.js";
import type {Offset} from "../raster/engine/passes.js";
import {type Address, borrowing, copyIn, doublesAt} from "./kernel.js";

/** The mask is the sum of c(j, k) · exp(2πi (jx / width + ky / height)), with x and y in pixels and y up. */
export interface Spectrum {
  readonly width: number;
  readonly height: number;
  /** The largest |j| and |k|. */
  readonly columns: number;
  readonly rows: number;
  /** c(j, k), at `binOf`. */
  readonly re: Float64Array;
  readonly im: Float64Array;
}

export function emptySpectrum(width: number, height: number, band: number): Spectrum {
  const [columns, rows] = [Math.floor(band * width), Math.floor(band * height)];
  const size = (2 * columns + 1) * (2 * rows + 1);
  return {width, height, columns, rows, re: new Float64Array(size), im: new Float64Array(size)};
}

export function binOf({columns, rows}: Spectrum, j: number, k: number): number {
  return (j + columns) * (2 * rows + 1) + k + rows;
}

export function sinc(x: number): number {
  return x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x);
}

/** Even samples along one side of a tile. */
export interface Axis {
  /** A power of two. */
  readonly count: number;
  /** Where the first lies, in steps. */
  readonly origin: number;
  /** What turns the samples' spectrum into the mask's, at a frequency in cycles a step. */
  gain(frequency: number): number;
}

/** Fills a spectrum from a grid of samples in the kernel. */
export function transform(
  spectrum: Spectrum,
  samples: {grid: Address; derivative: boolean},
  x: Axis,
  y: Axis,
): Spectrum {
  const {columns, rows, re, im} = spectrum;
  borrowing((kernel) => {
    const [reAt, imAt] = [kernel.reserve(re.byteLength), kernel.reserve(im.byteLength)];
    kernel.transformMask(samples.grid, samples.derivative, columns, rows, reAt, imAt);
    re.set(doublesAt(reAt, re.length));
    im.set(doublesAt(imAt, im.length));
  });
  const factor = ({count, origin, gain}: Axis, n: number) => {
    const [size, phase] = [gain(n / count) / count, (-2 * Math.PI * n * origin) / count];
    return {re: size * Math.cos(phase), im: size * Math.sin(phase)};
  };
  const ups = Array.from({length: 2 * rows + 1}, (_, i) => factor(y, i - rows));
  for (let j = 0; j <= columns; j++) {
    const across = factor(x, j);
    for (let k = j === 0 ? 0 : -rows; k <= rows; k++) {
      const up = ups[k + rows];
      const bothRe = across.re * up.re - across.im * up.im;
      const bothIm = across.re * up.im + across.im * up.re;
      const bin = binOf(spectrum, j, k);
      const real = bothRe * re[bin] - bothIm * im[bin];
      const imaginary = bothRe * im[bin] + bothIm * re[bin];
      // The mask is real, so opposite frequencies are conjugate.
      const opposite = binOf(spectrum, -j, -k);
      re[bin] = re[opposite] = real;
      im[opposite] = -imaginary;
      im[bin] = imaginary;
    }
  }
  return spectrum;
}

/** Each pixel is a square of even grey, and if `bounded` no brighter than full. The map's corner lies `offset` before the tile's. */
export function pixelSpectrum(map: GreyMap, band: number, offset: Offset = [0, 0], bounded = true): Spectrum {
  const {width, height, values} = asCoverage(map);
  // The kernel takes no fewer samples than two vectors hold.
  const [x, y] = [width, height].map((side, axis): Axis => {
    const count = Math.max(8, side);
    return {count, origin: 0.5 - (offset[axis] * count) / side, gain: sinc};
  });
  return borrowing((kernel) => {
    const grid = kernel.newMaskGrid(width, height, x.count, y.count, band);
    kernel.takePixels(grid, copyIn(values), width, height, bounded);
    return transform(emptySpectrum(width, height, band), {grid, derivative: false}, x, y);
  });
}

export function powerOfTwo(least: number): number {
  return 2 ** Math.max(1, Math.ceil(Math.log2(least) - 1e-9));
}
