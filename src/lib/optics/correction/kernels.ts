// The optics as the correction sees them: a few real kernels that reach only the pixels near a point.
//
// Behind a lens, the dose at a point is the sum of the squared amplitudes that the kernels gather there. Under a spot it
// is what the one kernel gathers. Cutting a kernel short misplaces both the true edge and the pixels' edge by a nanometre
// or two, and almost equally. The correction works on their difference, in which that error cancels.

import {SECTORS} from "../illumination.js";
import type {OpticalSettings} from "../settings.js";
import {dot, unit} from "../vectors.js";

export interface Kernels {
  /** All of them, strongest first, and how many of those give a rough dose. */
  readonly count: number;
  readonly roughCount: number;
  /** Whether the dose is the sum of their squares. */
  readonly squared: boolean;
  /** Pixels along the side of the square window that they cover: a multiple of four. */
  readonly side: number;
  /** Steps that a pixel is cut into. The table holds the kernels for a point at each step, both ends included. */
  readonly phases: number;
  /** Indexed by phase in y, phase in x, kernel, row and column. */
  readonly table: Float32Array;
}

/** Values of some functions at the points of a square grid, row after row. */
type Sampled = Float64Array[];

/** Kernels are added until they leave out at most this share of the light, or there are this many. */
const LEFT_OUT = 0.008;
const MOST_KERNELS = 36;
/** What the strongest few leave out, which serve where a rough dose will do. */
const ROUGHLY_LEFT_OUT = 0.04;
/** The least reach of a lens's kernels in λ/NA, and the share of their reach after which they fade out. */
const REACH = 2.5;
const UNFADED = 0.6;

/** How far the kernels reach, in pixels of `nm` nanometres. */
export function kernelRadius(settings: OpticalSettings, nm: number): number {
  const {model, spot, wavelength, na, immersion, defocus, sigma} = settings;
  if (model === "gaussian") return 2 * Math.ceil((0.8 * spot) / nm);
  const cone = Math.abs(defocus) * Math.tan(Math.asin(na / immersion));
  // The more coherent the light, the farther its rings add up.
  const resolutions = REACH + 5 * Math.max(0, 0.5 - sigma);
  return 2 * Math.ceil(Math.hypot((resolutions * wavelength) / na, cone) / nm / 2);
}

export function kernelsOf(settings: OpticalSettings, nm: number): Kernels {
  const squared = settings.model === "abbe";
  const resolution = (squared ? settings.wavelength / settings.na : 2 * settings.spot) / nm;
  const side = 2 * kernelRadius(settings, nm);
  const phases = Math.ceil(36 / resolution);
  const places = Array.from({length: (side + 1) * phases}, (_, i) => (i + 0.5) / phases - (side + 1) / 2);
  const sampled = squared ? lensKernels(settings, resolution, side / 2, places) : [spotKernel(resolution / 2, places)];
  const totals = sampled.map((kernel) => kernel.reduce((sum, value) => sum + value));
  const clearField = squared ? Math.hypot(...totals) : totals[0];
  const energies = sampled.map((kernel) => dot(kernel, kernel));
  const after = (count: number): number => energies.slice(count).reduce((sum, energy) => sum + energy, 0);
  const roughCount = 1 + energies.findIndex((_, k) => after(k + 1) <= (ROUGHLY_LEFT_OUT - LEFT_OUT) * after(0));
  return {
    count: sampled.length,
    roughCount,
    squared,
    side,
    phases,
    table: overPixels(sampled, side, phases, 1 / clearField),
  };
}

function spotKernel(width: number, places: readonly number[]): Float64Array {
  const profile = places.map((place) => 2 ** (-4 * (place / width) ** 2));
  return Float64Array.from(profile.flatMap((y) => profile.map((x) => x * y)));
}

/** Sums each kernel over the square of each pixel of the window, at every phase. */
function overPixels(kernels: Sampled, side: number, phases: number, scale: number): Float32Array {
  const samples = (side + 1) * phases;
  const table = new Float32Array((phases + 1) ** 2 * kernels.length * side * side);
  // Entry (x, y) is the sum of all samples to its left and below it.
  const stride = samples + 1;
  const sums = new Float64Array(stride * stride);
  for (const [k, kernel] of kernels.entries()) {
    for (let y = 0; y < samples; y++) {
      for (let x = 0, row = 0; x < samples; x++) {
        row += kernel[y * samples + x];
        sums[(y + 1) * stride + x + 1] = sums[y * stride + x + 1] + row;
      }
    }
    for (let phase = 0; phase < (phases + 1) ** 2; phase++) {
      const [across, up] = [phase % (phases + 1), Math.floor(phase / (phases + 1))];
      let at = (phase * kernels.length + k) * side * side;
      for (let row = 1; row <= side; row++) {
        for (let column = 1; column <= side; column++) {
          const low = (row * phases - up) * stride + column * phases - across;
          const high = low + phases * stride;
          table[at++] = scale * (sums[high + phases] - sums[high] - sums[low + phases] + sums[low]);
        }
      }
    }
  }
  return table;
}

/**
 * Each point of the source gives the mask a wave, which the lens spreads. Those many fields are nearly sums of a few,
 * which are found on a coarse grid and then made at `places`.
 */
function lensKernels(
  settings: OpticalSettings,
  resolution: number,
  radius: number,
  places: readonly number[],
): Sampled {
  const spreads = pointSpread(settings, radius / resolution);
  const source = halfSource(settings);
  /** Calls back with the cosine and the sine wave of every point of the source, under each part of the spread. */
  function eachField(grid: readonly number[], visit: (field: Float64Array) => void): void {
    const fade = grid.map((place) => taper(place / radius));
    const field = new Float64Array(grid.length ** 2);
    for (const spread of spreads) {
      const envelope = Float64Array.from(
        grid.flatMap((y, row) => grid.map((x, i) => fade[i] * fade[row] * spread(Math.hypot(x, y) / resolution))),
      );
      for (const point of source) {
        const turns = (frequency: number) => grid.map((place) => (2 * Math.PI * frequency * place) / resolution);
        const [cos, sin] = [Math.cos, Math.sin].map((wave) => Float64Array.from(turns(point.x).map(wave)));
        for (const lag of [0, Math.PI / 2]) {
          for (const [row, angle] of turns(point.y).entries()) {
            const [a, b] = [point.amplitude * Math.cos(angle - lag), point.amplitude * Math.sin(angle - lag)];
            for (let i = 0, at = row * grid.length; i < grid.length; i++, at++) {
              field[at] = envelope[at] * (a * cos[i] - b * sin[i]);
            }
          }
          visit(field);
        }
      }
    }
  }

  const count = Math.ceil((8.5 * radius) / resolution);
  const coarse: Sampled = [];
  eachField(
    Array.from({length: count}, (_, i) => radius * ((2 * i + 1) / count - 1)),
    (field) => coarse.push(field.slice()),
  );
  const mixtures = strongestMixtures(coarse);
  const kernels = mixtures.map(() => new Float64Array(places.length ** 2));
  let index = 0;
  eachField(places, (field) => {
    for (const [k, kernel] of kernels.entries()) addScaled(kernel, field, mixtures[k][index]);
    index++;
  });
  return kernels;
}

/** 1 in the middle, and a cosine down to 0 at ±1. */
function taper(place: number): number {
  const past = (Math.abs(place) - UNFADED) / (1 - UNFADED);
  return past <= 0 ? 1 : past >= 1 ? 0 : (1 + Math.cos(Math.PI * past)) / 2;
}

/**
 * The amplitude that a point of the mask spreads to a distance in λ/NA, up to twice `reach`: its real part, and out of
 * focus its imaginary part too. It is the Fourier transform of the pupil, summed first along each chord.
 */
function pointSpread({wavelength, na, immersion, defocus}: OpticalSettings, reach: number) {
  const [CHORDS, ALONG, STEPS] = [96, 32, 128];
  const delay = (squared: number) =>
    ((2 * Math.PI * defocus) / wavelength) * Math.sqrt(immersion ** 2 - na ** 2 * squared);
  return (defocus === 0 ? [Math.cos] : [Math.cos, Math.sin]).map((part) => {
    const profile = new Float64Array(Math.ceil(2 * reach * STEPS) + 2);
    for (let chord = 0; chord < CHORDS; chord++) {
      const angle = (Math.PI / 2) * ((chord + 0.5) / CHORDS);
      const [middle, half] = [Math.sin(angle), Math.cos(angle)];
      let sum = 0;
      for (let i = 0; i < ALONG; i++) sum += part(delay(middle ** 2 + ((half * (i + 0.5)) / ALONG) ** 2));
      for (let i = 0; i < profile.length; i++)
        profile[i] += half * half * sum * Math.cos((2 * Math.PI * middle * i) / STEPS);
    }
    return (distance: number): number => {
      const step = Math.min(Math.floor(distance * STEPS), profile.length - 2);
      return profile[step] + (distance * STEPS - step) * (profile[step + 1] - profile[step]);
    };
  });
}

/** Points of one half of the source, in radii of the pupil. The other half lies opposite, and gives the same waves. */
function halfSource({illumination, sigma, innerSigma}: OpticalSettings) {
  if (sigma === 0) return [{x: 0, y: 0, amplitude: 1}];
  // Within the kernels' short reach, wider cells will do than a whole image needs.
  const CELL = 1 / 7;
  const rings = Math.ceil((sigma - innerSigma) / CELL);
  const {from, to} = SECTORS[illumination];
  const radii = Array.from({length: rings}, (_, ring) => innerSigma + ((ring + 0.5) * (sigma - innerSigma)) / rings);
  return radii.flatMap((radius) => {
    const count = Math.ceil((2 * Math.PI * (to - from) * radius) / CELL);
    const angles = Array.from({length: count}, (_, i) => 2 * Math.PI * (from + ((to - from) * (i + 0.5)) / count));
    return angles.flatMap((angle) =>
      [1, -1].map((side) => ({
        x: side * radius * Math.cos(angle),
        y: radius * Math.sin(angle),
        amplitude: Math.sqrt(radius / count),
      })),
    );
  });
}

/**
 * Orthonormal mixtures of the fields that hold nearly all of their energy, strongest first, by power iteration. It need
 * not converge: any orthonormal mixtures share out the same dose, and poor ones only leave more to those that follow.
 */
function strongestMixtures(fields: Sampled): Sampled {
  const mixtures: Sampled = [];
  const energies = () => Float64Array.from(fields, (field) => dot(field, field));
  const total = energies().reduce((sum, energy) => sum + energy);
  for (let left = total; left > LEFT_OUT * total && mixtures.length < MOST_KERNELS; ) {
    const strengths = energies();
    const kernel = fields[strengths.indexOf(Math.max(...strengths))].slice();
    let mixture: Float64Array = strengths;
    for (let turn = 0; turn < 12; turn++) {
      mixture = unit(Float64Array.from(fields, (field) => dot(field, kernel)));
      kernel.fill(0);
      for (const [i, field] of fields.entries()) addScaled(kernel, field, mixture[i]);
    }
    for (const [i, field] of fields.entries()) addScaled(field, kernel, -mixture[i]);
    left -= dot(kernel, kernel);
    mixtures.push(mixture);
  }
  return mixtures;
}

function addScaled(to: Float64Array, from: Float64Array, factor: number): void {
  for (let i = 0; i < to.length; i++) to[i] += factor * from[i];
}
