// In-between views, by moving the pixels of the left view along their rows.
import {blankPicture, type DisparityMap, panelFor, type RgbImage, type StereoPair} from "../picture.js";
import {type Arithmetic, TIE, toFixed} from "./arithmetic.js";

/** A shift as `(slope * code + base) >> bits`. */
export function fixedShift({origin, step}: DisparityMap, place: number, bits: number): {slope: number; base: number} {
  return {slope: toFixed(place * step, bits), base: toFixed(place * origin, bits) + ((2 ** bits) >> 1)};
}

/** How many whole pixels each code moves to the left, seen from a place between the cameras. Halves round up. */
export function shiftTable(map: DisparityMap, place: number, bits: Arithmetic): Int16Array {
  const table = new Int16Array(256);
  if (bits === "float") return table.map((_, code) => Math.round(place * (map.origin + map.step * code) + TIE));
  const {slope, base} = fixedShift(map, place, bits);
  return table.map((_, code) => (slope * code + base) >> bits);
}

/** Copies a column of the left or right view to a column of the new one. A later call overrides an earlier one. */
export type Put = (to: number, from: number, side: "left" | "right") => void;

/**
 * Makes one row. `shift` is the table of the new view, and `whole` that of the right one. Every column is put at least
 * once. No depth test is needed: of two pixels that land together, the later has moved farther, so it is the nearer.
 */
// #region interpolate
export function interpolateRow(codes: Uint8Array, shift: Int16Array, whole: Int16Array, put: Put): void {
  const width = codes.length;
  let next = 0; // The first column that nothing has reached.
  // A hole shows what lies behind, so it takes the disparity of the pixel after it.
  const fillUpTo = (end: number, code: number): void => {
    for (; next < Math.min(end, width); next++) {
      const from = next - (whole[code] - shift[code]);
      put(next, Math.max(0, Math.min(width - 1, from)), "right");
    }
  };
  for (let x = 0; x < width; x++) {
    const to = x - shift[codes[x]];
    if (to > next) fillUpTo(to, codes[x]);
    if (to >= 0 && to < width) put(to, x, "left");
    next = Math.max(next, to + 1);
  }
  fillUpTo(width, codes[width - 1]);
}
// #endregion

export interface View extends RgbImage {
  /** 1 for each pixel that was filled from the right view. */
  readonly holes: Uint8Array;
}

/** The view from a place between the cameras, in float arithmetic. At 0 and 1 it is the camera's own. */
export function synthesizeView(pair: StereoPair, place: number): View {
  panelFor(pair);
  const {width, height, codes} = pair.disparity;
  const holes = new Uint8Array(width * height);
  if (place === 0 || place === 1) return {...(place === 0 ? pair.left : pair.right), holes};
  const {data} = blankPicture(pair.left);
  const [shift, whole] = [place, 1].map((at) => shiftTable(pair.disparity, at, "float"));
  for (let start = 0; start < codes.length; start += width) {
    interpolateRow(codes.subarray(start, start + width), shift, whole, (to, from, side) => {
      const source = (side === "left" ? pair.left : pair.right).data;
      for (let colour = 0; colour < 3; colour++) data[3 * (start + to) + colour] = source[3 * (start + from) + colour];
      holes[start + to] = side === "right" ? 1 : 0;
    });
  }
  return {width, height, data, holes};
}
