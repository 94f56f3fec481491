// The source, cut into cells that each light the mask as one plane wave.
import type {OpticalSettings} from "./settings.js";

/** The middle of a cell, in radii of the pupil, and its area. */
export interface SourcePoint {
  readonly x: number;
  readonly y: number;
  readonly weight: number;
}

/** The widest cell. Time grows with the square of its inverse, and the margin with its inverse. */
const CELL = 1 / 6;
/** The widest cell of a draft, which is for a picture that must follow a slider. */
const DRAFT_CELL = 1 / 4;

/** The middle and the opening of each pole, in turns, for half of the source. The other half lies opposite. */
const POLES: Record<OpticalSettings["illumination"], {middles: number[]; opening: number}> = {
  disc: {middles: [1 / 8, 3 / 8], opening: 1 / 4},
  annular: {middles: [1 / 8, 3 / 8], opening: 1 / 4},
  quadrupole: {middles: [1 / 8, 3 / 8], opening: 1 / 8},
  "dipole-x": {middles: [0], opening: 1 / 4},
  "dipole-y": {middles: [1 / 4], opening: 1 / 4},
};

/** Out of focus the phase turns faster across the pupil, so cells shrink in steps, to two thirds at most. */
function widestCell({defocus, na, wavelength}: OpticalSettings): number {
  const depthsOfFocus = (Math.abs(defocus) * na ** 2) / wavelength;
  return CELL / (1 + Math.min(2, Math.floor(4 * depthsOfFocus)) / 4);
}

/** The points, and the side of their cells. */
export function sampleSource(settings: OpticalSettings, draft = false): {points: SourcePoint[]; cell: number} {
  const {illumination, sigma, innerSigma, defocus} = settings;
  if (sigma === 0) return {points: [{x: 0, y: 0, weight: 1}], cell: 0};
  const rings = Math.max(1, Math.ceil((sigma - innerSigma) / (draft ? DRAFT_CELL : widestCell(settings)) - 1e-9));
  const cell = (sigma - innerSigma) / rings;
  const {middles, opening} = POLES[illumination];
  const points: SourcePoint[] = [];
  for (let ring = 0; ring < rings; ring++) {
    const radius = innerSigma + (ring + 0.5) * cell;
    const count = Math.max(1, Math.round((2 * Math.PI * opening * radius) / Math.max(cell, CELL / 4)));
    for (const middle of middles) {
      for (let i = 0; i < count; i++) {
        const angle = 2 * Math.PI * (middle + opening * ((i + 0.5) / count - 0.5));
        points.push({x: radius * Math.cos(angle), y: radius * Math.sin(angle), weight: radius / count});
      }
    }
  }
  // In focus, opposite points give conjugate fields of a real mask, and so the same intensity.
  if (defocus !== 0) points.push(...points.map(({x, y, weight}) => ({x: -x, y: -y, weight})));
  return {points, cell};
}
