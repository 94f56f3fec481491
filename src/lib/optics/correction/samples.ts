// The true dose on a lattice near the drawn edges: where sites are sought, and where nothing stray may print.
import type {Box} from "../../layout/grid.js";
import type {Pass} from "./errors.js";
import type {Model} from "./model.js";
import type {Plane} from "./plane.js";

export interface Samples {
  /** The first sample's place, and the distance to the next, in pixels of the plane. */
  readonly left: number;
  readonly bottom: number;
  readonly spacing: number;
  readonly columns: number;
  readonly rows: number;
  /** The true dose less the threshold, in rows from the bottom. It is NaN far from any drawn edge. */
  readonly excess: Float32Array;
}

/** About five to λ/NA, in pixels. With fewer, the fit could hide an error between two sites. */
export function sampleSpacing({resolution, idealImager, idealScale}: Model): number {
  // On a phase of the kernels, a dose needs no interpolation.
  const steps = idealImager.kernels.phases * idealScale;
  return Math.max(1, Math.round((steps * resolution) / 5)) / steps;
}

/** Visits a lattice so that samples of the same phase come together, whose kernels then stay in the processor's cache. */
function eachByPhase({columns, rows}: Samples, phases: number, visit: (column: number, row: number) => void): void {
  for (let phase = 0; phase < phases * phases; phase++) {
    for (let row = Math.floor(phase / phases); row < rows; row += phases) {
      for (let column = phase % phases; column < columns; column += phases) visit(column, row);
    }
  }
}

/** Samples a box, with one sample more before it and up to three after it. `distances` are the pixels' `edgeDistances`. */
export function sampleTruth(model: Model, ideal: Plane, distances: Uint8Array, [x0, y0, x1, y1]: Box): Samples {
  const {idealImager, idealScale, threshold, resolution} = model;
  const spacing = sampleSpacing(model);
  const [left, bottom] = [x0, y0].map((start) => start - spacing - 0.5 / idealScale);
  const [columns, rows] = [x1 - x0, y1 - y0].map((length) => Math.ceil(length / spacing) + 4);
  const excess = new Float32Array(columns * rows).fill(Number.NaN);
  const samples = {left, bottom, spacing, columns, rows, excess};
  const [width, near] = [ideal.width / idealScale, Math.floor(0.7 * resolution)];
  idealImager.load(ideal);
  eachByPhase(samples, idealImager.kernels.phases, (column, row) => {
    const x = left + column * spacing;
    const y = bottom + row * spacing;
    if (distances[Math.floor(y) * width + Math.floor(x)] > near) return;
    excess[row * columns + column] = idealImager.roughDoseAt(x * idealScale, y * idealScale) - threshold;
  });
  return samples;
}

/** Whether the true edge passes between a sample and none of its four neighbours. */
export function isClearOfEdge({excess, columns}: Samples, i: number): boolean {
  const here = excess[i];
  return !(
    here * excess[i - 1] < 0 ||
    here * excess[i + 1] < 0 ||
    here * excess[i - columns] < 0 ||
    here * excess[i + columns] < 0 ||
    Number.isNaN(here)
  );
}

/** Counts the samples in a box that the passes print, or fail to, against the truth and away from its edge. */
export function countStrays(
  {imager, threshold}: Model,
  samples: Samples,
  passes: readonly Pass[],
  [x0, y0, x1, y1]: Box,
): number {
  const {left, bottom, spacing, columns, excess} = samples;
  const doses = new Float32Array(excess.length).fill(Number.NaN);
  for (const {plane, offset} of passes) {
    imager.load(plane);
    eachByPhase(samples, imager.kernels.phases, (column, row) => {
      const x = left + column * spacing;
      const y = bottom + row * spacing;
      const i = row * columns + column;
      // No speck fits between the black squares of a chessboard of samples.
      if ((row + column) & 1 || x < x0 || x >= x1 || y < y0 || y >= y1) return;
      // Where the truth is itself on the verge of printing, any pixels may tip it.
      if (!isClearOfEdge(samples, i) || Math.abs(excess[i]) < vergeOf(threshold)) return;
      doses[i] = (doses[i] || 0) + imager.roughDoseAt(x + offset[0], y + offset[1]) / passes.length;
    });
  }
  let strays = 0;
  for (let i = 0; i < doses.length; i++) {
    // Deep within a line or a gap, a point must also stay right when the dose is a little off.
    const clearance = Math.abs(excess[i]) > 3 * vergeOf(threshold) ? vergeOf(threshold) / 2 : 0;
    if ((doses[i] - threshold) * Math.sign(excess[i]) < clearance) strays++;
  }
  return strays;
}

/** A dose within this of the threshold is on the verge of printing, or of failing to. */
export const vergeOf = (threshold: number): number => 0.3 * Math.min(threshold, 1 - threshold);
