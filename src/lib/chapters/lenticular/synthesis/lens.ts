// Which view each sub-pixel shows, after C. van Berkel, "Image Preparation for 3D-LCD", Proc. SPIE 3639, 1999.
import {InputError} from "../../../base/errors.js";
import {type Arithmetic, modulo, TIE, toFixed} from "./arithmetic.js";

export interface Lens {
  /** tan α: how many pixels the lenses lean to the right in one row down. */
  readonly slant: number;
  /** X: the sub-pixels of one row under one lens. */
  readonly pitch: number;
  /** N. A lens turns its picture round, so view 0 is seen from the right, and is the right camera's. */
  readonly views: number;
  /** How many sub-pixels the sheet lies to the left. */
  readonly offset: number;
}

export const LENS: Lens = {slant: 1 / 6, pitch: 4.5, views: 9, offset: 0};

const RANGES: Record<keyof Lens, readonly [name: string, least: number, most: number]> = {
  slant: ["slant", -1, 1],
  pitch: ["pitch", 2, 64],
  views: ["number of views", 2, 32],
  offset: ["offset", -64, 64],
};

export function checkLens(lens: Lens): void {
  for (const [key, [name, least, most]] of Object.entries(RANGES)) {
    const value = lens[key as keyof Lens];
    if (value >= least && value <= most && (key !== "views" || Number.isInteger(value))) continue;
    const kind = key === "views" ? "whole number" : "number";
    throw new InputError(`The ${name} must be a ${kind} from ${least} to ${most}, not ${value}.`);
  }
}

// #region mapping
/** The view of sub-pixel column k in row l. */
export function viewAt({slant, pitch, views, offset}: Lens, k: number, l: number): number {
  const underLens = modulo(k + offset - 3 * l * slant + TIE, pitch);
  return Math.floor((underLens / pitch) * views);
}
// #endregion

/** The mapping as `across * k + down * l + start`, in fixed-point views. Each is reduced modulo `period`. */
export function fixedMapping({slant, pitch, views, offset}: Lens, bits: number) {
  const period = views * 2 ** bits;
  const [across, down, start] = [1, -3 * slant, offset].map((subpixels) =>
    modulo(toFixed((subpixels * views) / pitch, bits), period),
  );
  return {across, down, start, period};
}

/** Fills `row` with the views of row l, from its first sub-pixel on. */
export function mapRow(lens: Lens, bits: Arithmetic, l: number, row: Uint8Array): Uint8Array {
  if (bits === "float") {
    for (let k = 0; k < row.length; k++) row[k] = viewAt(lens, k, l);
    return row;
  }
  const {across, down, start, period} = fixedMapping(lens, bits);
  for (let k = 0, phase = (down * l + start) % period; k < row.length; k++) {
    row[k] = phase >> bits;
    phase += across;
    if (phase >= period) phase -= period;
  }
  return row;
}

/** Where a view is taken: 0 at the left camera, and 1 at the right. */
export function placeOf(view: number, views: number): number {
  return 1 - view / (views - 1);
}
