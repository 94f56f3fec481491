export type Samples = Uint8Array | Uint16Array | Float32Array;

/** One value a pixel, in any tone. Row 0 is the top row. */
export interface Image<Values extends Samples = Samples> {
  readonly width: number;
  readonly height: number;
  readonly values: Values;
}

/** 32 bits are a float, and fewer than 8 still take a byte. */
export function newSamples(bits: number, length: number): Samples {
  return new (bits === 32 ? Float32Array : bits === 16 ? Uint16Array : Uint8Array)(length);
}

export function bytesOf({buffer, byteOffset, byteLength}: Samples): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}
