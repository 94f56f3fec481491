// From a mask's spectrum to the dose in the resist.
import {cifft} from "fourier-transform";
import type {SampledDose} from "./field.js";
import type {SourcePoint} from "./illumination.js";
import type {Lens} from "./lens.js";
import {binOf, powerOfTwo, type Spectrum} from "./spectrum.js";

/** Samples along a side that has any detail. Fewer would save nothing, and interpolate less well. */
const FEWEST = 32;

/** The mean dose of some passes over one tile. A clear field gets 1. */
export function expose(lens: Lens, passes: readonly Spectrum[]): SampledDose {
  const {width, height} = passes[0];
  const samples = (side: number): number =>
    lens.band * side < 1 ? 1 : powerOfTwo(Math.max(lens.density * side, FEWEST));
  const [columns, rows] = [samples(width), samples(height)];
  const dose = new Float64Array(columns * rows);
  const synthesize = synthesizer(columns, rows);
  for (const spectrum of passes) (lens.settings.model === "abbe" ? abbe : spot)(lens, spectrum, synthesize, dose);
  const values = new Float32Array(dose.length);
  for (let i = 0; i < dose.length; i++) values[i] = dose[i] / passes.length;
  return {width, height, columns, rows, values};
}

// #region abbe
/**
 * Each point of the source lights the mask with a tilted plane wave, which slides its spectrum across the
 * pupil. What gets through forms an amplitude. The points do not interfere, so their intensities add.
 */
function abbe(lens: Lens, spectrum: Spectrum, synthesize: Synthesize, dose: Float64Array): void {
  let clear = 0;
  for (const {x, y, weight} of lens.source) clear += weight * aperture(lens, x * x + y * y) ** 2;
  for (const point of lens.source) {
    const weight = point.weight / clear;
    synthesize(spectrum, pupil(lens, point), (start, re, im) => {
      for (let i = 0; i < re.length; i++) dose[start + i] += weight * (re[i] * re[i] + im[i] * im[i]);
    });
  }
}
// #endregion

/**
 * What the pupil passes at a squared radius. A point stands for a whole cell of the source, of which more or less gets
 * past the rim, so the rim fades over a cell's width. That also keeps a pixel's light within the margin.
 */
function aperture({rim}: Lens, squared: number): number {
  const inside = 1 - Math.sqrt(squared);
  if (Math.abs(inside) >= rim / 2) return inside > 0 ? 1 : 0;
  const t = 0.5 + inside / rim;
  return t * t * (3 - 2 * t);
}

function pupil(lens: Lens, point: SourcePoint): Filter {
  const {wavelength, na, immersion, defocus} = lens.settings;
  const turns = (2 * Math.PI * defocus) / wavelength;
  return (u, v, factor) => {
    const squared = (u * lens.resolution + point.x) ** 2 + (v * lens.resolution + point.y) ** 2;
    const passed = aperture(lens, squared);
    if (passed === 0) return false;
    // Out of focus, a wave's path grows by the cosine of its angle. This is exact at any aperture.
    const phase = turns && turns * Math.sqrt(Math.max(0, immersion * immersion - na * na * squared));
    factor[0] = phase ? passed * Math.cos(phase) : passed;
    factor[1] = phase ? passed * Math.sin(phase) : 0;
    return true;
  };
}

/** Every point of the mask leaves a Gaussian dose, so the image is linear in grey, and takes one transform. */
function spot({resolution}: Lens, spectrum: Spectrum, synthesize: Synthesize, dose: Float64Array): void {
  const falloff = (Math.PI * resolution) ** 2 / (16 * Math.LN2);
  const blur: Filter = (u, v, factor) => {
    factor[0] = Math.exp(-falloff * (u * u + v * v));
    factor[1] = 0;
    return true;
  };
  synthesize(spectrum, blur, (start, re) => {
    for (let i = 0; i < re.length; i++) dose[start + i] += re[i];
  });
}

/** Writes the complex factor of a frequency, or returns false if it is blocked. */
type Filter = (u: number, v: number, factor: Float64Array) => boolean;
/** Sums a filtered spectrum at every sample, and hands over each row with the index of its start. */
type Synthesize = (
  spectrum: Spectrum,
  filter: Filter,
  onRow: (start: number, re: Float64Array, im: Float64Array) => void,
) => void;

/** An inverse transform that skips the columns of the spectrum in which nothing passes. */
function synthesizer(columns: number, rows: number): Synthesize {
  const lines: {bin: number; re: Float64Array; im: Float64Array}[] = [];
  const [re, im, factor] = [new Float64Array(columns), new Float64Array(columns), new Float64Array(2)];
  return (spectrum, filter, onRow) => {
    let used = 0;
    for (let j = -spectrum.columns; j <= spectrum.columns; j++) {
      lines[used] ??= {bin: 0, re: new Float64Array(rows), im: new Float64Array(rows)};
      const line = lines[used];
      line.bin = j & (columns - 1);
      line.re.fill(0);
      line.im.fill(0);
      let passes = false;
      for (let k = -spectrum.rows; k <= spectrum.rows; k++) {
        if (!filter(j / spectrum.width, k / spectrum.height, factor)) continue;
        // The two inverse transforms divide by their lengths.
        const a = spectrum.re[binOf(spectrum, j, k)] * columns * rows;
        const b = spectrum.im[binOf(spectrum, j, k)] * columns * rows;
        line.re[k & (rows - 1)] += a * factor[0] - b * factor[1];
        line.im[k & (rows - 1)] += a * factor[1] + b * factor[0];
        passes = true;
      }
      if (!passes) continue;
      if (rows > 1) cifft(line.re, line.im);
      used++;
    }
    for (let row = 0; row < rows; row++) {
      re.fill(0);
      im.fill(0);
      for (let n = 0; n < used; n++) {
        const line = lines[n];
        re[line.bin] += line.re[row];
        im[line.bin] += line.im[row];
      }
      if (columns > 1) cifft(re, im);
      onRow(row * columns, re, im);
    }
  };
}
