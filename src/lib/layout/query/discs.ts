import type {Box} from "../grid.js";

/**
 * A circle of radius r becomes a regular polygon of the same area. With n sides, s = r·π² / 2n² is the sagitta of one,
 * and the polygon strays 2s/3 outside the circle and s/3 inside. An edge crosses a pixel for at most √2, so the error
 * is at most 64 · √2 · 2s/3 grey levels: 0.03 for this s, in pixels.
 */
const SAGITTA = 5e-4;
export const SIDES_PER_ROOT_RADIUS = Math.PI / Math.sqrt(2 * SAGITTA);
/** The fewest sides that stand for a circle. */
export const FEWEST_SIDES = 32;
/** Enough for a radius of 2³² pixels. */
const MOST_SIDES = 2 ** 23;

/**
 * Calls back with the vertices of a disc at (x, y), or of the half that bulges in the unit direction (dx, dy) unless
 * that is 0, 0. A pixel measures `pixel`. Arcs that miss the area become chords, so a huge circle costs what is seen.
 */
export function flattenDisc(
  [x, y, radius, dx, dy]: readonly number[],
  pixel: number,
  area: Box,
  vertex: (x: number, y: number) => void,
): void {
  const half = dx !== 0 || dy !== 0;
  const sides = Math.min(Math.max(SIDES_PER_ROOT_RADIUS * Math.sqrt(radius / pixel), FEWEST_SIDES), MOST_SIDES);
  const quarter = Math.ceil(sides / 4);
  const step = Math.PI / 2 / quarter;
  const outer = radius * Math.sqrt(step / Math.sin(step));

  // Vertices lie half a step off the axes, which keeps them within the circle's box. Sines are read as cosines from
  // the other end, so all eight orientations of a disc have the same vertices.
  function addQuarter(ux: number, uy: number): void {
    const along = (k: number) => outer * Math.cos((k + 0.5) * step);
    const pointX = (k: number) => x + (along(k) * ux - along(quarter - 1 - k) * uy);
    const pointY = (k: number) => y + (along(k) * uy + along(quarter - 1 - k) * ux);
    const addRun = (first: number, last: number): void => {
      if (last - first < 32) {
        for (let k = first; k < last; k++) {
          const [cos, sin] = [along(k), along(quarter - 1 - k)];
          vertex(x + (cos * ux - sin * uy), y + (cos * uy + sin * ux));
        }
        return;
      }
      const [x0, y0, x1, y1] = [pointX(first), pointY(first), pointX(last), pointY(last)];
      const bulge = (outer * ((last - first) * step) ** 2) / 8;
      const missesX = Math.min(x0, x1) - bulge > area[2] || Math.max(x0, x1) + bulge < area[0];
      const missesY = Math.min(y0, y1) - bulge > area[3] || Math.max(y0, y1) + bulge < area[1];
      if (missesX || missesY) {
        vertex(x0, y0);
      } else {
        addRun(first, (first + last) >> 1);
        addRun((first + last) >> 1, last);
      }
    };
    addRun(0, quarter - 1);
    vertex(pointX(quarter - 1), pointY(quarter - 1));
  }

  if (half) {
    vertex(x + radius * dy, y - radius * dx);
    addQuarter(dy, -dx);
    addQuarter(dx, dy);
    vertex(x - radius * dy, y + radius * dx);
  } else {
    addQuarter(1, 0);
    addQuarter(0, 1);
    addQuarter(-1, 0);
    addQuarter(0, -1);
  }
}
