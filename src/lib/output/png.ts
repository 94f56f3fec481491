// The parts of a grey PNG.
import type {Image} from "../base/image.js";
import {pixelsPerMetre} from "./bmp.js";
import {type Codec, concat, type FileOptions} from "./file.js";
import {packRows} from "./rows.js";

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
const FILTER_UP = 2;

export function bigEndianWord(value: number): Uint8Array {
  return Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
}

export function pngChunk({crc32}: Codec, type: string, ...parts: Uint8Array[]): Uint8Array {
  const body = concat(new TextEncoder().encode(type), ...parts);
  return concat(bigEndianWord(body.length - type.length), body, bigEndianWord(crc32(body)));
}

export function pngHeader(
  {width, height}: Omit<Image, "values">,
  {tone, pixel}: FileOptions,
  codec: Codec,
): Uint8Array {
  const density = pixelsPerMetre(pixel);
  return concat(
    SIGNATURE,
    pngChunk(codec, "IHDR", bigEndianWord(width), bigEndianWord(height), Uint8Array.of(tone.bits, 0, 0, 0, 0)),
    ...(density ? [pngChunk(codec, "pHYs", bigEndianWord(density), bigEndianWord(density), Uint8Array.of(1))] : []),
  );
}

/** Each row after the first is stored as its difference from the one above, which is zero along vertical edges. */
export function filteredRows(image: Image, bits: number): Uint8Array {
  const rows = packRows(image, bits, {lead: 1, bigEndian: true});
  const stride = rows.length / image.height;
  for (let i = rows.length - 1; i >= stride; i--) rows[i] -= rows[i - stride];
  for (let i = stride; i < rows.length; i += stride) rows[i] = FILTER_UP;
  return rows;
}

export function pngFile(image: Image, options: FileOptions, codec: Codec): Uint8Array {
  const pixels = pngChunk(codec, "IDAT", codec.deflate(filteredRows(image, options.tone.bits)));
  return concat(pngHeader(image, options, codec), pixels, pngChunk(codec, "IEND"));
}
