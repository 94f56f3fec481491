import {InputError} from "../../../lib/base/errors.js";
import {checkPixels, MOST_BYTES, readDisparityFile} from "../../../lib/chapters/lenticular/input/disparity-file.js";
import {fromRgba, type RgbImage} from "../../../lib/chapters/lenticular/picture.js";
import type {DecodedImage} from "../../../lib/raster/recording/samples.js";
import {bytes} from "../../kit/format.js";

function checkBytes({name, size}: File): void {
  if (size <= MOST_BYTES) return;
  throw new InputError(`"${name}" has ${bytes(size)}, and the limit is ${bytes(MOST_BYTES)}. Scale it down.`);
}

/** Any picture that the browser can show, over black. */
export async function readPicture(file: File): Promise<RgbImage> {
  checkBytes(file);
  const unreadable = (): never => {
    throw new InputError(
      `"${file.name}" is damaged, or no picture that this browser can read. Save it as PNG or JPEG.`,
    );
  };
  // Loading gives the size from the header, before any memory is spent on the pixels.
  const image = new Image();
  image.src = URL.createObjectURL(file);
  await new Promise((onload, onerror) => Object.assign(image, {onload, onerror}))
    .catch(unreadable)
    .finally(() => URL.revokeObjectURL(image.src));
  checkPixels(`"${file.name}"`, image);
  const bitmap = await createImageBitmap(file).catch(unreadable);
  const {width, height} = bitmap;
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d", {willReadFrequently: true}) as OffscreenCanvasRenderingContext2D;
  context.fillRect(0, 0, width, height);
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  return fromRgba({width, height}, context.getImageData(0, 0, width, height).data);
}

/** Not through the browser, which would cut 16 bits to 8 and correct the colours. */
export async function readMap(file: File): Promise<DecodedImage> {
  checkBytes(file);
  return readDisparityFile(new Uint8Array(await file.arrayBuffer()));
}
