import type {Image} from "../base/image.js";
import {bytesOf} from "../base/image.js";

export interface RowLayout {
  /** Bytes from one row to the next. Default: as few as hold a row. */
  readonly stride?: number;
  /** Bytes left free before each row. */
  readonly lead?: number;
  /** The bottom row comes first. */
  readonly upward?: boolean;
  readonly bigEndian?: boolean;
}

export function rowBytes(width: number, bits: number): number {
  return Math.ceil((width * bits) / 8);
}

/** An image's rows as a file holds them. Pixels that share a byte fill it from the high end. May share the image's memory. */
export function packRows({width, height, values}: Image, bits: number, layout: RowLayout = {}): Uint8Array {
  const length = rowBytes(width, bits);
  const {lead = 0, stride = lead + length, upward = false} = layout;
  const swap = layout.bigEndian && bits === 16;
  const bytes = bytesOf(values);
  if (bits >= 8 && stride === length && !upward && !swap) return bytes;
  const out = new Uint8Array(stride * height);
  for (let row = 0; row < height; row++) {
    const to = (upward ? height - 1 - row : row) * stride + lead;
    if (bits < 8) packBits(bytes.subarray(row * width, (row + 1) * width), bits, out, to);
    else if (swap) for (let i = 0; i < length; i++) out[to + i] = bytes[row * length + (i ^ 1)];
    else out.set(bytes.subarray(row * length, (row + 1) * length), to);
  }
  return out;
}

function packBits(row: Uint8Array, bits: number, out: Uint8Array, to: number): void {
  const perByte = 8 / bits;
  let x = 0;
  if (bits === 1) {
    // Eight pixels at once: the product gathers bits 0 and 4 of each of four bytes into its top byte.
    const words = new DataView(row.buffer, row.byteOffset, row.length);
    for (; x + 8 <= row.length; x += 8) {
      out[to++] = Math.imul((words.getInt32(x) << 4) | words.getInt32(x + 4), 0x01020408) >>> 24;
    }
  }
  for (; x < row.length; x += perByte) {
    let byte = 0;
    for (let i = x; i < x + perByte; i++) byte = (byte << bits) | (i < row.length ? row[i] : 0);
    out[to++] = byte;
  }
}
