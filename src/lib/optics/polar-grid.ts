// The frequencies at which a lens's coherent kernels are worked out: a quarter of a disc, in radii of the pupil.
import {phaseRate} from "./illumination.js";
import type {Lens} from "./lens.js";

/** Steps round the quarter turn. */
export const SPOKES = 48;
/** Steps across the ring of frequencies that only part of the source gets through. */
const RIM_STEPS = 40;
const MOST_STEPS = 200;
/** Radians by which defocus may turn a wave in one step. */
const TURN = 0.12;

export interface PolarGrid {
  /** Node n lies at radius ⌊n / (SPOKES + 1)⌋, on spoke n mod (SPOKES + 1). */
  readonly radii: readonly number[];
  /** Where a radius lies among them, as an index with a fraction. NaN beyond the last. */
  ringOf(radius: number): number;
}

export function polarGridOf({settings, band, resolution}: Lens): PolarGrid {
  const outer = band * resolution;
  const inner = Math.max(0, 2 - outer);
  const steps = (length: number, least: number): number =>
    length > 1e-9 ? Math.min(MOST_STEPS, Math.max(least, Math.ceil((length * phaseRate(settings)) / TURN))) : 0;
  const [within, across] = [steps(inner, 4), steps(outer - inner, Math.ceil(RIM_STEPS * Math.max(1, outer - inner)))];
  const radii = Array.from({length: within + across + 1}, (_, i) =>
    // The last of the inner radii stays inside even a sharp rim, in single precision.
    i <= within ? ((inner * i) / (within || 1)) * (1 - 1e-6) : inner + ((outer - inner) * (i - within)) / across,
  );
  return {
    radii,
    ringOf(radius) {
      if (radius < inner) return (radius / inner) * within;
      return radius < outer ? within + ((radius - inner) / (outer - inner)) * across : Number.NaN;
    },
  };
}
