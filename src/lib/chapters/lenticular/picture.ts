import {InputError} from "../../base/errors.js";

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Red, green and blue, a byte each. Row 0 is the top row. */
export interface RgbImage extends Size {
  readonly data: Uint8Array;
}

/**
 * A byte for each pixel of the left view. That pixel lies `origin + step * code` pixels farther left in the right view.
 * The step is never negative, so a greater code is nearer.
 */
export interface DisparityMap extends Size {
  readonly codes: Uint8Array;
  readonly origin: number;
  readonly step: number;
}

export interface StereoPair {
  readonly left: RgbImage;
  readonly right: RgbImage;
  readonly disparity: DisparityMap;
}

export const PANEL: Size = {width: 1280, height: 1024};
/** One pixel of a view stands for so many pixels of the panel, each way. */
export const BOX = 3;
export const VIEW: Size = {width: Math.ceil(PANEL.width / BOX), height: Math.ceil(PANEL.height / BOX)};

export function blankPicture({width, height}: Size): RgbImage {
  return {width, height, data: new Uint8Array(3 * width * height)};
}

/** Drops the fourth byte of every pixel. */
export function fromRgba(size: Size, rgba: ArrayLike<number>): RgbImage {
  const picture = blankPicture(size);
  const {data} = picture;
  for (let to = 0, from = 0; to < data.length; from++) {
    for (let colour = 0; colour < 3; colour++) data[to++] = rgba[from++];
  }
  return picture;
}

/** Adds a fourth byte to every pixel: 255, unless `alpha` gives it. */
export function toRgba({width, height, data}: RgbImage, alpha?: Uint8Array): Uint8ClampedArray<ArrayBuffer> {
  const rgba = new Uint8ClampedArray(4 * width * height);
  for (let i = 0; i < width * height; i++) {
    for (let colour = 0; colour < 3; colour++) rgba[4 * i + colour] = data[3 * i + colour];
    rgba[4 * i + 3] = alpha ? alpha[i] : 255;
  }
  return rgba;
}

export function checkSameSize(left: Size, right: Size, map: Size): void {
  const [first, second, third] = [left, right, map].map(({width, height}) => `${width}×${height}`);
  if (first === second && first === third) return;
  throw new InputError(
    `The three images must have the same size, but the left view is ${first}, the right view ${second} and the disparity map ${third}. Crop or scale them alike.`,
  );
}

/** Checks a pair, and gives the size of its panel image. Views smaller than `VIEW` fill only a part of `PANEL`. */
export function panelFor({left, right, disparity}: StereoPair): Size {
  checkSameSize(left, right, disparity);
  if (left.width > VIEW.width || left.height > VIEW.height) {
    throw new InputError(
      `The views are ${left.width}×${left.height}, and the panel holds ${VIEW.width}×${VIEW.height}. Scale them down.`,
    );
  }
  return {width: Math.min(BOX * left.width, PANEL.width), height: Math.min(BOX * left.height, PANEL.height)};
}

export function differingBytes(first: Uint8Array, second: Uint8Array): number {
  let count = Math.abs(first.length - second.length);
  for (let i = Math.min(first.length, second.length) - 1; i >= 0; i--) if (first[i] !== second[i]) count++;
  return count;
}

export interface Difference {
  /** The largest of each pixel's three errors. */
  readonly errors: Uint8Array;
  /** The mean absolute error of a byte. */
  readonly mean: number;
  /** In decibels. Infinite for equal pictures. */
  readonly psnr: number;
}

export function difference({data}: RgbImage, truth: RgbImage): Difference {
  const errors = new Uint8Array(data.length / 3);
  let [sum, squares] = [0, 0];
  for (let i = 0; i < errors.length; i++) {
    for (let at = 3 * i; at < 3 * i + 3; at++) {
      const error = Math.abs(data[at] - truth.data[at]);
      errors[i] = Math.max(errors[i], error);
      sum += error;
      squares += error * error;
    }
  }
  return {errors, mean: sum / data.length, psnr: 10 * Math.log10((255 ** 2 * data.length) / squares)};
}
