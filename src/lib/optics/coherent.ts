// A partially coherent lens as a sum of a few coherent ones.
//
// Hopkins' matrix says how strongly two frequencies of the mask interfere: it is the dot product of their amplitudes over the
// source. Any orthonormal directions among the source's points give the same products, and along the matrix's leading
// eigenvectors a few hold nearly all of them. What lies along one direction is one coherent kernel.
import {dot, leadingDirections, remove, unit} from "./eigenvectors.js";
import type {Lens} from "./lens.js";
import {type PolarGrid, polarGridOf, SPOKES} from "./polar-grid.js";
import {PARITIES, type Parity, type Passed, pupilOf} from "./pupil.js";

export interface CoherentKernel extends Parity {
  /** At each node of the polar grid. */
  readonly gains: Float32Array;
}

export interface CoherentKernels {
  readonly grid: PolarGrid;
  readonly kernels: readonly CoherentKernel[];
}

/** A direction is left out if it holds less than this share of the weighted light. */
const FAINTEST = 8e-4;
const MOST_OF_A_PARITY = 32;
const MOST_BOOST = 1.5;
/** The matrix is summed over at most this many rings, and over every so many spokes. */
const RINGS = 40;
const SPARSE = 4;

/** The first direction is that of a clear field. Its kernel alone makes every product with the mask's mean exact. */
function directionsOf(lens: Lens, {radii}: PolarGrid): {parity: number; direction: Float64Array}[] {
  const pupil = pupilOf(lens);
  const clear = unit(pupil(0, 0)[0]);
  const vectors = PARITIES.map((): Float64Array[] => []);
  const skip = Math.ceil(radii.length / RINGS);
  for (let ring = skip; ring < radii.length; ring += skip) {
    const radius = radii[ring];
    const step = radius - radii[ring - skip];
    // An edge's spectrum falls with the frequency, so the low ones count for more.
    const weight = Math.sqrt(
      ((step / (radii.at(-1) as number)) * SPARSE) / SPOKES / Math.max(radius, 0.25) / spread(lens),
    );
    for (let spoke = SPARSE / 2; spoke < SPOKES; spoke += SPARSE) {
      const angle = ((spoke / SPOKES) * Math.PI) / 2;
      const amplitudes = pupil(radius * Math.cos(angle), radius * Math.sin(angle));
      for (const [parity, some] of amplitudes.entries()) vectors[parity].push(some.map((value) => value * weight));
    }
  }
  for (const vector of vectors[0]) remove(vector, clear);
  const rest = vectors.flatMap((some, parity) =>
    leadingDirections(some, FAINTEST, MOST_OF_A_PARITY).map((direction) => ({parity, direction})),
  );
  return [{parity: 0, direction: clear}, ...rest];
}

/** The share of the frequencies at which the source's points differ. A small source's errors all gather there. */
function spread({band, resolution}: Lens): number {
  return Math.max(1e-9, Math.min(1, (2 * (band * resolution - 1)) / (band * resolution)));
}

/**
 * What the kernels after the first are multiplied by, to take over the light of those that were left out. That is exact for a
 * single frequency, as in a fine grating. It overshoots for the many low ones of a wide shape, which therefore get less of it.
 */
function boostOf(gains: Float64Array, amplitudes: Passed, radius: number): number {
  const kept = dot(gains, gains);
  const lost = amplitudes.reduce((sum, some) => sum + dot(some, some), 0) - kept;
  const later = kept - gains[0] ** 2;
  return later > 1e-12 ? Math.min(MOST_BOOST, Math.sqrt(1 + (Math.min(1, radius) * Math.max(0, lost)) / later)) : 1;
}

function findKernels(lens: Lens): CoherentKernels {
  const grid = polarGridOf(lens);
  const directions = lens.settings.sigma === 0 ? coherentDirections(lens) : directionsOf(lens, grid);
  const nodes = grid.radii.length * (SPOKES + 1);
  const kernels = directions.map(({parity}) => ({...PARITIES[parity], gains: new Float32Array(nodes)}));
  const pupil = pupilOf(lens);
  const clear = dot(pupil(0, 0)[0], directions[0].direction);
  const gains = new Float64Array(directions.length);
  for (let node = 0; node < nodes; node++) {
    const radius = grid.radii[Math.floor(node / (SPOKES + 1))];
    const angle = (((node % (SPOKES + 1)) / SPOKES) * Math.PI) / 2;
    const amplitudes = pupil(radius * Math.cos(angle), radius * Math.sin(angle));
    for (const [i, {parity, direction}] of directions.entries()) gains[i] = dot(amplitudes[parity], direction);
    const boost = boostOf(gains, amplitudes, radius);
    for (const [i, kernel] of kernels.entries()) kernel.gains[node] = (gains[i] * (i === 0 ? 1 : boost)) / clear;
  }
  return {grid, kernels};
}

/** One point has only its real part, and out of focus its imaginary one. */
function coherentDirections({settings}: Lens): {parity: number; direction: Float64Array}[] {
  const directions =
    settings.defocus === 0
      ? [[1]]
      : [
          [1, 0],
          [0, 1],
        ];
  return directions.map((direction) => ({parity: 0, direction: Float64Array.from(direction)}));
}

const KEPT = 8;
const found = new Map<string, CoherentKernels>();

/** The kernels of the last few optics are kept. They do not depend on the pixel. */
export function coherentKernels(lens: Lens): CoherentKernels {
  const {wavelength, na, immersion, illumination, sigma, innerSigma, defocus} = lens.settings;
  const key = JSON.stringify([
    illumination,
    sigma,
    innerSigma,
    lens.rim,
    defocus && [defocus / wavelength, na, immersion],
  ]);
  const kernels = found.get(key) ?? findKernels(lens);
  found.delete(key);
  found.set(key, kernels);
  if (found.size > KEPT) found.delete(found.keys().next().value as string);
  return kernels;
}
