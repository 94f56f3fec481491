// A simulated lens sheet: ideal lenses, sub-pixels without gaps between them, and an eye far away.
import {BOX, blankPicture, type RgbImage} from "./picture.js";
import {modulo} from "./synthesis/arithmetic.js";
import {type Lens, viewAt} from "./synthesis/lens.js";

/**
 * From one direction, a lens shows only one line of the panel, which runs along it. This is the share of a sub-pixel's
 * height over which such a line crosses it. `direction` is in views, and repeats after the last.
 */
export function visibleShare({slant, pitch, views, offset}: Lens, direction: number, k: number, l: number): number {
  const lean = Math.max(Math.abs(3 * slant), 1e-6);
  const nearest = modulo(k + offset - 3 * l * slant - (direction * pitch) / views + pitch / 2, pitch) - pitch / 2;
  let share = 0;
  for (let lens = -1; lens <= 1; lens++) {
    const distance = nearest + lens * pitch;
    share += Math.max(0, Math.min(distance + lean / 2, 0.5) - Math.max(distance - lean / 2, -0.5)) / lean;
  }
  return share;
}

/** What an eye sees of a panel image: the mean over each whole 3×3 box. */
export function seenFrom(panel: RgbImage, lens: Lens, direction: number): RgbImage {
  const seen = blankPicture({width: Math.floor(panel.width / BOX), height: Math.floor(panel.height / BOX)});
  const columns = 3 * BOX * seen.width;
  // A lens spreads its line over its whole width.
  const gain = lens.pitch / BOX ** 2;
  // Rows that meet the lenses alike have the same shares.
  const known = new Map<number, Float32Array>();
  const sums = new Float32Array(3 * seen.width);
  for (let y = 0; y < seen.height; y++) {
    sums.fill(0);
    for (let l = BOX * y; l < BOX * (y + 1); l++) {
      const key = Math.round(1e6 * modulo(3 * l * lens.slant, lens.pitch));
      const shares = known.get(key) ?? new Float32Array(columns).map((_, k) => visibleShare(lens, direction, k, l));
      known.set(key, shares);
      const row = panel.data.subarray(3 * l * panel.width);
      for (let k = 0; k < columns; k++) {
        if (shares[k] > 0) sums[3 * Math.floor(k / (3 * BOX)) + (k % 3)] += shares[k] * row[k];
      }
    }
    for (let i = 0; i < sums.length; i++) seen.data[y * sums.length + i] = Math.min(255, Math.round(gain * sums[i]));
  }
  return seen;
}

/** Each view's share of the light that goes in one direction, over a corner of the panel. */
export function viewShares(lens: Lens, direction: number): number[] {
  const light = new Array<number>(lens.views).fill(0);
  for (let l = 0; l < 36; l++) {
    for (let k = 0; k < 108; k++) light[viewAt(lens, k, l)] += visibleShare(lens, direction, k, l);
  }
  const total = light.reduce((a, b) => a + b);
  return light.map((share) => share / total);
}
