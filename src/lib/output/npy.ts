// NumPy's .npy format, version 1.

import type {Image} from "../base/image.js";
import {bytesOf} from "../base/image.js";
import {concat} from "./file.js";

/** NumPy's name for samples of so many bits. Fewer than 8 still take a byte. */
export function numpyType(bits: number): string {
  return bits === 32 ? "<f4" : bits === 16 ? "<u2" : "|u1";
}

/** What precedes the values: always 128 bytes, as NumPy aligns them to 64. With `count` it is a stack of so many images. */
export function npyHeader(width: number, height: number, bits: number, count?: number): Uint8Array {
  const shape = count === undefined ? [height, width] : [count, height, width];
  const fields = `{'descr': '${numpyType(bits)}', 'fortran_order': False, 'shape': (${shape.join(", ")}), }`;
  return Uint8Array.from(`\x93NUMPY\x01\x00\x76\x00${fields.padEnd(117)}\n`, (letter) => letter.charCodeAt(0));
}

/** A whole .npy file, from a `GreyMap` or any other image. */
export function encodeNpy({width, height, values}: Image): Uint8Array<ArrayBuffer> {
  return concat(npyHeader(width, height, 8 * values.BYTES_PER_ELEMENT), bytesOf(values));
}
