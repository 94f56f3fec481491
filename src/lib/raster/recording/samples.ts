// PNG and .npy files, decoded to one grey sample a pixel.
import {convertIndexedToRgb, decode, hasPngSignature} from "fast-png";
import {InputError} from "../../base/errors.js";

export interface DecodedImage {
  readonly width: number;
  readonly height: number;
  readonly values: Uint8Array | Uint16Array | Float32Array;
  /** The greatest value that the format's integers can hold. Absent for floats and wide integers. */
  readonly white?: number;
  /** The value of a full pixel, where the file states it. */
  readonly top?: number;
}

/** What a file is read as: its limit, and the words of its refusals. */
export interface FileRole {
  /** Begins a sentence. */
  readonly name: string;
  /** Follows "is neither". */
  readonly formats: string;
  readonly inColour: string;
  /** Without this refusal, a PNG with transparent pixels gives its alpha channel. */
  readonly transparent?: string;
  checkSize(width: number, height: number): void;
}

/** Eight stamps of micropixels, or 512 of grey levels. */
const MOST_SAMPLES = 2 ** 29;

export const RECORDING: FileRole = {
  name: "The recording",
  formats: "a .npy, a PNG nor a BMP",
  inColour: "so its coverage is unclear. Save it as grey, white on black",
  checkSize(width, height) {
    if (width * height <= MOST_SAMPLES) return;
    throw new InputError(
      `The recording has ${width}×${height} samples, and the limit is 2²⁹. Record a smaller window.`,
    );
  },
};

export function decodeSamples(bytes: Uint8Array, role = RECORDING): DecodedImage {
  if (hasPngSignature(bytes)) return fromPng(bytes, role);
  if (String.fromCharCode(...bytes.subarray(0, 6)) === "\x93NUMPY") return fromNpy(bytes, role);
  throw new InputError(`${role.name} is neither ${role.formats} file. Save it as one of those.`);
}

type Reader = (view: DataView, at: number, little: boolean) => number;

const READERS: Record<string, Reader> = {
  b1: (view, at) => view.getUint8(at),
  u1: (view, at) => view.getUint8(at),
  i1: (view, at) => view.getInt8(at),
  u2: (view, at, little) => view.getUint16(at, little),
  i2: (view, at, little) => view.getInt16(at, little),
  u4: (view, at, little) => view.getUint32(at, little),
  i4: (view, at, little) => view.getInt32(at, little),
  u8: (view, at, little) => Number(view.getBigUint64(at, little)),
  i8: (view, at, little) => Number(view.getBigInt64(at, little)),
  f4: (view, at, little) => view.getFloat32(at, little),
  f8: (view, at, little) => view.getFloat64(at, little),
};
const WHITE: Record<string, number> = {b1: 1, u1: 255, u2: 65535};

function fromNpy(bytes: Uint8Array, {name, checkSize}: FileRole): DecodedImage {
  const refuse = (cause: string): InputError => new InputError(`${name}'s .npy file ${cause}.`);
  if (bytes.length < 12) throw refuse("is cut short. Save it again");
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const start = bytes[6] === 1 ? 10 + view.getUint16(8, true) : 12 + view.getUint32(8, true);
  const header = new TextDecoder().decode(bytes.subarray(10, Math.min(start, 1 << 16)));
  const [, order, type = "", size] = /'descr':\s*'([<>|=])([a-z](\d))'/.exec(header) ?? [];
  const shape = /'shape':\s*\(\s*(\d+),\s*(\d+)(?:,\s*1)?,?\s*\)/.exec(header);
  if (!shape) throw refuse("does not hold a two-dimensional array. Save one grey value a pixel");
  const read = READERS[type];
  if (!read) throw refuse("holds an unknown type of value. Save booleans, integers, float32 or float64");
  const [height, width, step] = [shape[1], shape[2], size].map(Number);
  checkSize(width, height);
  if (bytes.length < start + width * height * step) throw refuse(`is cut short at byte ${bytes.length}. Save it again`);
  const [across, down] = /'fortran_order':\s*True/.test(header) ? [height * step, step] : [step, width * step];
  const values = new (type === "b1" || type === "u1" ? Uint8Array : Float32Array)(width * height);
  for (let row = 0; row < height; row++) {
    for (let x = 0; x < width; x++)
      values[row * width + x] = read(view, start + row * down + x * across, order !== ">");
  }
  return {width, height, values, white: WHITE[type]};
}

function fromPng(bytes: Uint8Array, {name, inColour, transparent, checkSize}: FileRole): DecodedImage {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes.length >= 24) checkSize(view.getUint32(16), view.getUint32(20));
  let png: ReturnType<typeof decode>;
  try {
    png = decode(bytes, {checkCrc: true});
  } catch (error) {
    throw new InputError(`${name}'s PNG file is damaged (${(error as Error).message}). Save it again.`);
  }
  const {width, height, palette} = png;
  const [data, channels, depth] = palette
    ? [convertIndexedToRgb(png), palette[0].length, 8]
    : [png.data, png.channels, png.depth];
  const white = 2 ** depth - 1;
  const values = new (depth === 16 ? Uint16Array : Uint8Array)(width * height);
  if (depth < 8) {
    const stride = Math.ceil((width * depth) / 8);
    for (let i = 0; i < values.length; i++) {
      const bit = (i % width) * depth;
      values[i] = (data[Math.floor(i / width) * stride + (bit >> 3)] >> (8 - depth - (bit & 7))) & white;
    }
    return {width, height, values, white};
  }
  // A canvas that was never filled with a background holds its coverage in the alpha channel.
  const alpha = channels % 2 === 0 && data.some((value, i) => i % channels === channels - 1 && value < white);
  if (alpha && transparent) throw new InputError(`${name} has transparent pixels, ${transparent}.`);
  for (let i = 0, at = 0; i < values.length; i++, at += channels) {
    if (!alpha && channels > 2 && (data[at] !== data[at + 1] || data[at] !== data[at + 2])) {
      throw new InputError(`${name} is in colour, ${inColour}.`);
    }
    values[i] = data[alpha ? at + channels - 1 : at];
  }
  return {width, height, values, white};
}
