/** Red, green, blue and alpha, 0 to 1, with row 0 on top. Alpha is 1 where a splat landed, and all four are 0 elsewhere. */
export interface SplatImage {
  readonly width: number;
  readonly height: number;
  readonly values: Float32Array | Float64Array;
}

/** Colour errors are in steps of an 8-bit display. */
export const STEPS = 255;

export interface PictureError {
  /** Pixels that either picture covers. The mean and the share are over these. */
  readonly pixels: number;
  readonly meanError: number;
  readonly maxError: number;
  /** The share that is off by more than one step. */
  readonly wrongShare: number;
}

/** The error of a pixel is that of its worst colour channel. */
export function pixelError(picture: SplatImage, reference: SplatImage, pixel: number): number {
  const off = (i: number): number => Math.abs(picture.values[i] - reference.values[i]);
  return STEPS * Math.max(off(4 * pixel), off(4 * pixel + 1), off(4 * pixel + 2));
}

/** Pools pairs of a picture and its reference. */
export function pictureError(...pairs: (readonly [picture: SplatImage, reference: SplatImage])[]): PictureError {
  let [pixels, sum, maxError, wrong] = [0, 0, 0, 0];
  for (const [picture, reference] of pairs) {
    for (let pixel = 0; pixel < picture.width * picture.height; pixel++) {
      if (picture.values[4 * pixel + 3] === 0 && reference.values[4 * pixel + 3] === 0) continue;
      const error = pixelError(picture, reference, pixel);
      pixels++;
      sum += error;
      maxError = Math.max(maxError, error);
      if (error > 1) wrong++;
    }
  }
  return {pixels, meanError: sum / Math.max(1, pixels), maxError, wrongShare: wrong / Math.max(1, pixels)};
}
