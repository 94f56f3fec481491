// NumPy's .npy format, version 1.

export type Samples = Uint8Array | Uint16Array | Float32Array;

/** One value a pixel. Row 0 is the top row. */
export interface Image {
  readonly width: number;
  readonly height: number;
  readonly values: Samples;
}

/** NumPy's name for samples of so many bits. Fewer than 8 still take a byte. */
export function numpyType(bits: number): string {
  return bits === 32 ? "<f4" : bits === 16 ? "<u2" : "|u1";
}

/** What precedes the values: always 128 bytes, as NumPy aligns them to 64. */
export function npyHeader(width: number, height: number, bits: number): Uint8Array {
  const fields = `{'descr': '${numpyType(bits)}', 'fortran_order': False, 'shape': (${height}, ${width}), }`;
  return Uint8Array.from(`\x93NUMPY\x01\x00\x76\x00${fields.padEnd(117)}\n`, (letter) => letter.charCodeAt(0));
}

export function bytesOf({buffer, byteOffset, byteLength}: Samples): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** A whole .npy file, from a `GreyMap` or any other image. */
export function encodeNpy({width, height, values}: Image): Uint8Array<ArrayBuffer> {
  const header = npyHeader(width, height, 8 * values.BYTES_PER_ELEMENT);
  const file = new Uint8Array(header.length + values.byteLength);
  file.set(header);
  file.set(bytesOf(values), header.length);
  return file;
}
