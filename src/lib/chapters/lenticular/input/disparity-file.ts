import {InputError} from "../../../base/errors.js";
import {type DecodedImage, decodeSamples, type FileRole} from "../../../raster/recording/samples.js";
import type {DisparityMap, Size} from "../picture.js";

/** For each of the three files: 8192×8192 pixels, and what those take as float64. */
export const MOST_PIXELS = 2 ** 26;
export const MOST_BYTES = 2 ** 29 + 2 ** 16;

export function checkPixels(name: string, {width, height}: Size): void {
  if (width * height === 0) throw new InputError(`${name} has no pixels.`);
  if (width * height <= MOST_PIXELS) return;
  throw new InputError(`${name} has ${width}×${height} pixels, and the limit is 2²⁶, as in 8192×8192. Scale it down.`);
}

const MAP: FileRole = {
  name: "The disparity map",
  formats: "a PNG, a PFM nor a .npy",
  inColour: "so its values are unclear. Save the numbers as grey, not a colouring of them",
  transparent: "so its values are unclear. Save it without transparency",
  checkSize: (width, height) => checkPixels(MAP.name, {width, height}),
};

/** Reads a grey PNG, a PFM or a .npy file. Its values stay in the file's own units. */
export function readDisparityFile(bytes: Uint8Array): DecodedImage {
  const head = new TextDecoder("latin1").decode(bytes.subarray(0, 256));
  return /^P[fF]\s/.test(head) ? fromPfm(bytes, head) : decodeSamples(bytes, MAP);
}

/** Three lines of text, then float32 rows from the bottom. The sign of the third line gives the byte order. */
function fromPfm(bytes: Uint8Array, head: string): DecodedImage {
  const refuse = (cause: string): InputError => new InputError(`${MAP.name}'s PFM file ${cause}.`);
  if (head[1] === "F") throw refuse("is in colour. Save one value a pixel");
  const header = /^Pf\s+(\d+)\s+(\d+)\s+([-+]?)[\d.][\d.eE+-]*[ \t]*\r?\n/.exec(head);
  if (!header) throw refuse("has a damaged header. Save it again");
  const [width, height, start] = [Number(header[1]), Number(header[2]), header[0].length];
  MAP.checkSize(width, height);
  const expected = start + 4 * width * height;
  if (bytes.length !== expected) {
    throw refuse(`has ${bytes.length} bytes, and ${width}×${height} values need ${expected}. Save it again`);
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset + start);
  const values = new Float32Array(width * height).map((_, i) => {
    const row = height - 1 - Math.floor(i / width);
    return view.getFloat32(4 * (row * width + (i % width)), header[3] === "-");
  });
  return {width, height, values};
}

/** A PFM file of disparities in pixels. */
export function toPfm({width, height, codes, origin, step}: DisparityMap): Uint8Array<ArrayBuffer> {
  const header = new TextEncoder().encode(`Pf\n${width} ${height}\n-1.0\n`);
  const bytes = new Uint8Array(header.length + 4 * codes.length);
  bytes.set(header);
  const view = new DataView(bytes.buffer, header.length);
  for (const [i, code] of codes.entries()) {
    const row = height - 1 - Math.floor(i / width);
    view.setFloat32(4 * (row * width + (i % width)), origin + step * code, true);
  }
  return bytes;
}
