// The source, cut into cells that each light the mask as one plane wave.
import type {OpticalSettings} from "./settings.js";

/** The middle of a cell, in radii of the pupil, and its share of the light. */
export interface SourcePoint {
  readonly x: number;
  readonly y: number;
  readonly weight: number;
}

/** Where each shape is lit within the first quadrant, in turns. All are their own mirror image in both axes. */
export const SECTORS: Record<OpticalSettings["illumination"], {from: number; to: number}> = {
  disc: {from: 0, to: 1 / 4},
  annular: {from: 0, to: 1 / 4},
  quadrupole: {from: 1 / 16, to: 3 / 16},
  "dipole-x": {from: 0, to: 1 / 8},
  "dipole-y": {from: 1 / 8, to: 1 / 4},
};

/** Cells in a quadrant: in focus, and at most. Their number decides how long the kernels take to find, and not how many there are. */
const CELLS = 80;
const MOST_CELLS = 240;
/** Radians by which defocus may turn a wave from one cell to the next. */
const TURN = 0.4;

/** How fast defocus turns the phase at the pupil's rim, in radians a radius. */
export function phaseRate({defocus, wavelength, na, immersion}: OpticalSettings): number {
  return (((2 * Math.PI * Math.abs(defocus)) / wavelength) * na * na) / Math.sqrt(immersion ** 2 - na * na);
}

/** The points of the first quadrant, whose weights add up to 1, and the side of their cells. */
export function sampleSource(settings: OpticalSettings): {points: SourcePoint[]; cell: number} {
  const {illumination, sigma, innerSigma} = settings;
  if (sigma === 0) return {points: [{x: 0, y: 0, weight: 1}], cell: 0};
  const {from, to} = SECTORS[illumination];
  const area = Math.PI * (sigma ** 2 - innerSigma ** 2) * (to - from);
  const cells = Math.min(MOST_CELLS, Math.max(CELLS, area * (phaseRate(settings) / TURN) ** 2));
  const cell = Math.max(Math.sqrt(area / cells), (2 * Math.PI * sigma * (to - from)) / cells);
  const rings = Math.max(1, Math.round((sigma - innerSigma) / cell));
  const depth = (sigma - innerSigma) / rings;
  const points: SourcePoint[] = [];
  for (let ring = 0; ring < rings; ring++) {
    const radius = innerSigma + (ring + 0.5) * depth;
    const arc = 2 * Math.PI * radius * (to - from);
    const count = Math.max(1, Math.round(arc / cell));
    for (let i = 0; i < count; i++) {
      const angle = 2 * Math.PI * (from + ((to - from) * (i + 0.5)) / count);
      points.push({x: radius * Math.cos(angle), y: radius * Math.sin(angle), weight: (arc * depth) / count / area});
    }
  }
  return {points, cell: depth};
}
