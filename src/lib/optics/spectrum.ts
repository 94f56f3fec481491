// The low frequencies of a mask that repeats with the period of one tile.
import {cfft, fft} from "fourier-transform";
import {fullValue, type GreyMap} from "../base/grey-map.js";
import type {Offset} from "../raster/engine/passes.js";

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

/** Fills a spectrum from samples, which `rowAt` gives from the bottom. */
export function transform(spectrum: Spectrum, x: Axis, y: Axis, rowAt: (row: number) => ArrayLike<number>): Spectrum {
  const {columns, rows} = spectrum;
  const halves = Array.from({length: columns + 1}, () => [new Float64Array(y.count), new Float64Array(y.count)]);
  for (let row = 0; row < y.count; row++) {
    const [re, im] = fft(rowAt(row));
    for (let j = 0; j <= columns; j++) {
      const bin = j % x.count;
      const mirrored = bin > x.count / 2;
      halves[j][0][row] = re[mirrored ? x.count - bin : bin];
      halves[j][1][row] = mirrored ? -im[x.count - bin] : im[bin];
    }
  }
  const factor = ({count, origin, gain}: Axis, n: number): [re: number, im: number] => {
    const [size, phase] = [gain(n / count) / count, (-2 * Math.PI * n * origin) / count];
    return [size * Math.cos(phase), size * Math.sin(phase)];
  };
  const ups = Array.from({length: 2 * rows + 1}, (_, i) => factor(y, i - rows));
  for (const [j, [re, im]] of halves.entries()) {
    cfft(re, im);
    const [a, b] = factor(x, j);
    for (let k = -rows; k <= rows; k++) {
      const [c, d] = ups[k + rows];
      const bin = k & (y.count - 1);
      const real = (a * c - b * d) * re[bin] - (a * d + b * c) * im[bin];
      const imaginary = (a * c - b * d) * im[bin] + (a * d + b * c) * re[bin];
      // The mask is real, so opposite frequencies are conjugate.
      spectrum.re[binOf(spectrum, j, k)] = spectrum.re[binOf(spectrum, -j, -k)] = real;
      spectrum.im[binOf(spectrum, -j, -k)] = -imaginary;
      spectrum.im[binOf(spectrum, j, k)] = imaginary;
    }
  }
  return spectrum;
}

/** Each pixel is a square of even grey, and no brighter than full. The map's corner lies `offset` before the tile's. */
export function pixelSpectrum(map: GreyMap, band: number, offset: Offset = [0, 0]): Spectrum {
  const {width, height, values} = map;
  const full = fullValue(map);
  const line = new Float64Array(width);
  const x = {count: width, origin: 0.5 - offset[0], gain: sinc};
  const y = {count: height, origin: 0.5 - offset[1], gain: sinc};
  return transform(emptySpectrum(width, height, band), x, y, (row) => {
    const start = (height - 1 - row) * width;
    for (let i = 0; i < width; i++) line[i] = Math.max(0, Math.min(1, values[start + i] / full));
    return line;
  });
}

export function powerOfTwo(least: number): number {
  return 2 ** Math.max(1, Math.ceil(Math.log2(least) - 1e-9));
}
