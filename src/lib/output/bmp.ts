// Windows bitmaps with a grey palette, uncompressed and bottom row first, which is the form that every tool reads.

import type {Image} from "../base/image.js";
import type {FileOptions} from "./file.js";
import {concat} from "./file.js";
import {packRows, rowBytes} from "./rows.js";

const PALETTE_AT = 54;

export function bmpStride(width: number, bits: number): number {
  return 4 * Math.ceil(rowBytes(width, bits) / 4);
}

/** The pixel size as BMP and PNG record it, or 0 where it is not known or their 31 bits cannot. */
export function pixelsPerMetre(pixel = 0): number {
  const count = Math.round(1e6 / pixel);
  return count < 2 ** 31 ? count : 0;
}

/** What precedes the rows. `pixel` is in µm. */
export function bmpHeader(width: number, height: number, bits: number, pixel?: number): Uint8Array {
  const colours = 2 ** bits;
  const header = new Uint8Array(PALETTE_AT + 4 * colours);
  const view = new DataView(header.buffer);
  const size = bmpStride(width, bits) * height;
  const density = pixelsPerMetre(pixel);
  const planesAndBits = 1 | (bits << 16);
  const file = [header.length + size, 0, header.length];
  const info = [40, width, height, planesAndBits, 0, size, density, density, colours, 0];
  const palette = Array.from({length: colours}, (_, i) => ((i * 255) / (colours - 1)) * 0x010101);
  header.set([0x42, 0x4d]);
  for (const [i, word] of [...file, ...info, ...palette].entries()) view.setUint32(2 + 4 * i, word, true);
  return header;
}

export function bmpFile(image: Image, {tone: {bits}, pixel}: FileOptions): Uint8Array {
  const {width, height} = image;
  return concat(
    bmpHeader(width, height, bits, pixel),
    packRows(image, bits, {stride: bmpStride(width, bits), upward: true}),
  );
}
