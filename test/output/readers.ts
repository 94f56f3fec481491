// Every format, read into {width, height, values} by someone else's code.
import {existsSync, readFileSync} from "node:fs";
import {extname, join} from "node:path";
import {createCanvas, loadImage} from "@napi-rs/canvas";
import {decode} from "fast-png";
import {fromArrayBuffer} from "geotiff";
import Npy from "npyjs";
import * as zarr from "zarrita";

const buffer = (path) => new Uint8Array(readFileSync(path)).buffer;

/** Skia's view of a picture: grey from 0 to 255. */
export async function asShown(path) {
  const image = await loadImage(readFileSync(path));
  const {width, height} = image;
  const context = createCanvas(width, height).getContext("2d");
  context.drawImage(image, 0, 0);
  const {data} = context.getImageData(0, 0, width, height);
  const values = new Uint8Array(width * height);
  for (let i = 0; i < values.length; i++) values[i] = data[4 * i];
  return {width, height, values};
}

export const openTiff = (path) => fromArrayBuffer(buffer(path));

export function openZarr(path) {
  const get = async (key) => (existsSync(join(path, key)) ? new Uint8Array(buffer(join(path, key))) : undefined);
  return zarr.open({get}, {kind: "array"});
}

const READERS = {
  async npy(path) {
    const {shape, data} = await new Npy().load(buffer(path));
    return {width: shape[1], height: shape[0], values: data};
  },
  png(path) {
    const {width, height, data, depth} = decode(readFileSync(path), {checkCrc: true});
    return depth < 8 ? asShown(path) : {width, height, values: data};
  },
  bmp: asShown,
  async tif(path) {
    const values = await (await (await openTiff(path)).getImage()).readRasters({interleave: true});
    return {width: values.width, height: values.height, values};
  },
  async zarr(path) {
    const {shape, data} = await zarr.get(await openZarr(path));
    return {width: shape[1], height: shape[0], values: data};
  },
};

export const read = async (path) => READERS[extname(path).slice(1)](path);

/** The first pixel at which an image is not what `expected(x, y)` says, for an assertion to show. */
export function firstDifference({width, height, values}, expected) {
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (values[y * width + x] !== expected(x, y)) return {x, y, got: values[y * width + x], expected: expected(x, y)};
    }
  }
  return undefined;
}
