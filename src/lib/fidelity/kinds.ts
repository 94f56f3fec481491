import type {Primitives} from "../geometry/primitives.js";

/** What a pixel holds of the primitives that a method draws. `classify` gives indices into this list. */
export const PIXEL_KINDS = [
  "outside",
  "interior",
  "axis edge",
  "sloped edge",
  "corner",
  "thin feature",
  "joint",
] as const;
export type PixelKind = (typeof PIXEL_KINDS)[number];

const [OUTSIDE, INTERIOR, AXIS_EDGE, SLOPED_EDGE, CORNER, THIN, JOINT] = PIXEL_KINDS.keys();

/**
 * The kind of each pixel, row 0 on top. A pixel that two primitives reach into is a joint. Otherwise the edges that
 * pass through its inside decide: none, one, two that meet (a corner) or two that face each other (a thin feature).
 * An edge that lies on a pixel's border passes through no pixel.
 */
export function classify({width, height, rects, traps}: Primitives): Uint8Array {
  const kinds = new Uint8Array(width * height);

  function mark(y0: number, y1: number, l0: number, r0: number, l1: number, r1: number): void {
    for (let y = Math.max(0, Math.floor(y0)); y < Math.min(height, y1); y++) {
      // The ends of both sides within this row.
      const t0 = (y - y0) / (y1 - y0);
      const t1 = (y + 1 - y0) / (y1 - y0);
      const la = t0 > 0 ? l0 + t0 * (l1 - l0) : l0;
      const ra = t0 > 0 ? r0 + t0 * (r1 - r0) : r0;
      const lb = t1 < 1 ? l0 + t1 * (l1 - l0) : l1;
      const rb = t1 < 1 ? r0 + t1 * (r1 - r0) : r1;
      const leftEnd = Math.max(la, lb);
      const rightStart = Math.min(ra, rb);
      const row = (height - 1 - y) * width;
      const end = Math.min(width, Math.max(ra, rb));
      for (let x = Math.max(0, Math.floor(Math.min(la, lb))); x < end; x++) {
        const left = x < leftEnd;
        const right = x + 1 > rightStart;
        const bottom = y < y0 && l0 < x + 1 && r0 > x;
        const top = y + 1 > y1 && l1 < x + 1 && r1 > x;
        let kind = INTERIOR;
        if (kinds[row + x] !== OUTSIDE) kind = JOINT;
        else if (bottom && top) kind = THIN;
        else if (left && right) kind = (bottom && l0 === r0) || (top && l1 === r1) ? CORNER : THIN;
        else if (bottom || top) kind = left || right ? CORNER : AXIS_EDGE;
        else if (left) kind = l0 === l1 ? AXIS_EDGE : SLOPED_EDGE;
        else if (right) kind = r0 === r1 ? AXIS_EDGE : SLOPED_EDGE;
        kinds[row + x] = kind;
      }
    }
  }

  for (let i = 0; i < rects.length; i += 4)
    mark(rects[i + 1], rects[i + 3], rects[i], rects[i + 2], rects[i], rects[i + 2]);
  for (let i = 0; i < traps.length; i += 6)
    mark(traps[i], traps[i + 1], traps[i + 2], traps[i + 3], traps[i + 4], traps[i + 5]);
  return kinds;
}
