import {InputError, option} from "../../base/errors.js";
import {LEVELS} from "../../base/grey-map.js";
import {fromBmp} from "./bmp.js";
import {type DecodedImage, decodeSamples, RECORDING} from "./samples.js";

/** Another rasterizer's picture of a whole window. Row 0 is the top row. */
export interface Recording {
  /** Its size in samples. */
  readonly width: number;
  readonly height: number;
  readonly values: Uint8Array | Uint16Array | Float32Array;
  /** The value of a sample that is wholly covered. */
  readonly full: number;
  /** DecodedImage along each side of a pixel: 1 for grey levels, 8 for micropixels. */
  readonly scale: number;
  /** Where there are several passes: each on its own grid. The first is this picture. */
  readonly passes?: readonly Recording[];
}

/**
 * Reads a .npy, PNG or BMP file as the picture of a window. `full` is needed where the file's values leave it open, such as
 * bytes that stop short of both 64 and 255.
 */
export function readRecording(bytes: Uint8Array, window: {width: number; height: number}, full?: number): Recording {
  return fitRecording(decodeRecording(bytes), window, full);
}

export function decodeRecording(bytes: Uint8Array): DecodedImage {
  return bytes[0] === 0x42 && bytes[1] === 0x4d ? fromBmp(bytes, RECORDING) : decodeSamples(bytes);
}

/** The passes of one window, as `micropixel render` writes them: with a further row and column, or else without. */
export function fitPasses(
  pictures: readonly DecodedImage[],
  {width, height}: {width: number; height: number},
  full?: number,
): Recording {
  const isGrown =
    pictures.length > 1 &&
    pictures[0].width * (height + 1) === pictures[0].height * (width + 1) &&
    pictures[0].width % (width + 1) === 0;
  const passes = pictures.map((one) =>
    fitRecording(one, isGrown ? {width: width + 1, height: height + 1} : {width, height}, full),
  );
  return passes.length > 1 ? {...passes[0], passes} : passes[0];
}

/** As `readRecording`, from a file that is decoded already. */
export function fitRecording(samples: DecodedImage, window: {width: number; height: number}, full?: number): Recording {
  const {width, height, values, white, top} = samples;
  const scale = width / window.width;
  if (!(Number.isInteger(scale) && scale >= 1 && height === scale * window.height)) {
    throw new InputError(
      `The recording is ${width} wide and ${height} high, and the window is ${window.width}×${window.height} pixels. Give the window and pixel that it was made with. It needs one sample a pixel, or 8×8 for micropixels.`,
    );
  }
  if (values.some((value) => !Number.isFinite(value))) {
    throw new InputError("The recording holds values that are not numbers (NaN or infinity). Replace them.");
  }
  if (full !== undefined && !(full > 0 && Number.isFinite(full))) {
    throw new InputError(`The value of a full pixel must be greater than zero, not ${full}.`);
  }
  return {width, height, values, scale, full: full ?? top ?? guessFull(values, scale, white)};
}

function guessFull(values: Recording["values"], scale: number, white?: number): number {
  let most = 0;
  for (const value of values) if (value > most) most = value;
  if (most === 0 || (white === undefined && most <= 1.001)) return 1;
  const twoValued = values.every((value) => value === 0 || value === most);
  if (most === white || most === LEVELS || (twoValued && (scale > 1 || most === 1))) return most;
  throw new InputError(
    `The recording's greatest value is ${most}, which leaves open what a full pixel is. Give it with ${option("full")}, such as 1, 64 or 255.`,
  );
}
