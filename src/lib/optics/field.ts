// A dose that can be read anywhere: a periodic quintic spline through its samples, which lies in the imaging kernel.
import {type Address, borrowing, copyIn, emptyKernel, era, floatsAt, imagingKernel} from "./kernel.js";

/** Samples of one tile, in rows from the bottom. The first lies on its corner. Their counts are powers of two, from 4. */
export interface SampledDose {
  /** The tile's size in pixels. */
  readonly width: number;
  readonly height: number;
  readonly columns: number;
  readonly rows: number;
  readonly values: Float32Array;
}

/** The dose at a point, in pixels from the tile's lower-left corner. */
export interface Field {
  (x: number, y: number): number;
  spline(): Address;
}

/** The kernel holds this many splines, or this many bytes of them if that is more, and then starts afresh. */
const HELD = {splines: 3, bytes: 2 ** 24};

/** The spline is fitted when it is first read, and again if the kernel has dropped it since. */
export function fieldOf({width, height, columns, rows, values}: SampledDose): Field {
  let [address, fitted] = [0, -1];
  function load(): Address {
    const kernel = imagingKernel();
    if (kernel.mark() > Math.max(HELD.bytes, HELD.splines * values.byteLength)) emptyKernel();
    address = kernel.newSpline(width, height, columns, rows);
    borrowing(() => kernel.fitSpline(address, copyIn(values)));
    fitted = era;
    return address;
  }
  const spline = (): Address => (fitted === era ? address : load());
  return Object.assign((x: number, y: number) => imagingKernel().doseAt(spline(), x, y), {spline});
}

/** The doses of a grid, in rows from the bottom. They are valid until a field is next read. */
export function resample(
  field: Field,
  {x, y, step}: {x: number; y: number; step: number},
  width: number,
  height: number,
): Float32Array {
  const spline = field.spline();
  return borrowing((kernel) => floatsAt(kernel.resample(spline, x, y, step, width, height), width * height));
}

/** A point and a unit direction. */
export interface Ray {
  readonly x: number;
  readonly y: number;
  readonly dx: number;
  readonly dy: number;
}

/** The ray on which the dose falls fastest from a point, and how fast it falls there. */
export function downhill(field: Field, x: number, y: number): Ray & {slope: number} {
  const spline = field.spline();
  const gx = imagingKernel().slopeInX(spline, x, y);
  const gy = imagingKernel().slopeInY(spline, x, y);
  const slope = Math.sqrt(gx * gx + gy * gy);
  return {x, y, dx: slope && -gx / slope, dy: slope && -gy / slope, slope};
}

/**
 * How far along a ray the printed edge lies: ahead if its start prints, and otherwise behind. It is sought in steps,
 * and is NaN if there is none within `reach`.
 */
export function edgeAlong(field: Field, threshold: number, {x, y, dx, dy}: Ray, step: number, reach: number): number {
  return imagingKernel().edgeAlong(field.spline(), threshold, x, y, dx, dy, step, reach);
}
