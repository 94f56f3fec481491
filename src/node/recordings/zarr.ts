import {readFile} from "node:fs/promises";
import {join} from "node:path";
import * as zarr from "zarrita";
import {InputError} from "../../lib/base/errors.js";
import {type DecodedImage, RECORDING} from "../../lib/raster/recording/samples.js";
import {statedTop} from "./facts.js";

/** A two-dimensional array in format 2 or 3. */
export async function fromZarr(folder: string): Promise<DecodedImage> {
  // A chunk that has no file is empty.
  const get = (key: string) =>
    readFile(join(folder, key)).catch((error) => (error.code === "ENOENT" ? undefined : Promise.reject(error)));
  try {
    const array = await zarr.open({get}, {kind: "array"});
    if (array.shape.length !== 2) throw new InputError(`${folder} does not hold a two-dimensional array.`);
    const [height, width] = array.shape;
    RECORDING.checkSize(width, height);
    const {data, stride} = await zarr.get(array);
    const white = {uint8: 255, uint16: 65_535, bool: 1}[array.dtype as string];
    const source = ArrayBuffer.isView(data) ? (data as Uint8Array) : Array.from(data as Iterable<boolean>);
    const values = new (white === undefined ? Float32Array : white > 255 ? Uint16Array : Uint8Array)(width * height);
    for (let row = 0; row < height; row++) {
      for (let x = 0; x < width; x++) values[row * width + x] = Number(source[row * stride[0] + x * stride[1]]);
    }
    return {width, height, values, white, top: statedTop(JSON.stringify(array.attrs))};
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`The Zarr store ${folder} cannot be read (${(error as Error).message}). Save it again.`);
  }
}
