// A Fourier transform wraps round, so a large image is made of overlapping tiles, of which only the cores are kept.
import type {Box} from "../layout/grid.js";
import type {Lens} from "./lens.js";
import {powerOfTwo} from "./spectrum.js";

export interface Tile {
  /** Pixels from the image's corner to the tile's, and its size, which is a power of two. */
  readonly left: number;
  readonly bottom: number;
  readonly width: number;
  readonly height: number;
  /** The part of it that goes into the image, in the tile's own pixels. */
  readonly core: Box;
}

/** Past these, in samples and in pixels a side, a larger tile only takes more memory. */
const AMPLE_SAMPLES = 1024;
const AMPLE_PIXELS = 4096;

/** Cuts one side into the cores that take the least work. */
function spans(length: number, {margin, density}: Lens): {start: number; side: number; from: number; to: number}[] {
  const work = (side: number): number => Math.ceil(length / (side - 2 * margin)) * side * Math.log2(side);
  let side = powerOfTwo(2 * margin + Math.min(length, margin / 4));
  for (let larger = 2 * side; larger <= Math.min(AMPLE_PIXELS, AMPLE_SAMPLES / density); larger *= 2) {
    if (work(larger) < work(side)) side = larger;
  }
  const count = Math.ceil(length / (side - 2 * margin));
  return Array.from({length: count}, (_, i) => {
    const [first, last] = [Math.round((i * length) / count), Math.round(((i + 1) * length) / count)];
    const from = (side - (last - first)) >> 1;
    return {start: first - from, side, from, to: from + last - first};
  });
}

/** Tiles whose cores cover an image exactly, each with at least the lens's margin around it. */
export function tilesOf({width, height}: {width: number; height: number}, lens: Lens): Tile[] {
  const columns = spans(width, lens);
  return spans(height, lens).flatMap((y) =>
    columns.map((x): Tile => {
      return {left: x.start, bottom: y.start, width: x.side, height: y.side, core: [x.from, y.from, x.to, y.to]};
    }),
  );
}
