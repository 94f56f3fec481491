/** A place where an error lies, in pixels from the window's lower-left corner. */
export interface Spot {
  readonly x: number;
  readonly y: number;
  /** Signed, in grey levels or in nm. */
  readonly error: number;
}

/** Pixels. One fault shows in several neighbours, and they are one place. */
export const SPOT_REACH = 4;

export const MOST_SPOTS = 1000;

/** The worst places, worst first, none within reach of a worse one. Of equal errors, the earlier comes first. */
export function worstSpots<Found extends Spot>(spots: readonly Found[], most: number): Found[] {
  const kept: Found[] = [];
  for (const spot of spots.toSorted((a, b) => Math.abs(b.error) - Math.abs(a.error))) {
    if (kept.length === most) break;
    if (kept.every(({x, y}) => Math.max(Math.abs(x - spot.x), Math.abs(y - spot.y)) > SPOT_REACH)) kept.push(spot);
  }
  return kept;
}
