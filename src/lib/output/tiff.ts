// The header and directory of a little-endian TIFF or BigTIFF with Deflate compression. The directory follows the
// pixels, so the pixels can stream, and the choice between the two forms can wait until the size is known.
import type {Image} from "../base/image.js";
import type {Codec, FileOptions} from "./file.js";
import {concat, fileFacts} from "./file.js";
import {packRows} from "./rows.js";

/** The pixels start here in either form. */
export const TIFF_HEADER_BYTES = 16;

export interface TiffImage {
  readonly width: number;
  readonly height: number;
  /** 32 is float. */
  readonly bits: number;
  /** In µm. */
  readonly pixel?: number;
  /** ASCII. */
  readonly description: string;
  /** Absent where the image is in strips. */
  readonly tile?: readonly [width: number, height: number];
  /** Default: all of them. */
  readonly rowsPerStrip?: number;
  /** Where each tile or strip lies in the file. */
  readonly offsets: ArrayLike<number>;
  readonly lengths: ArrayLike<number>;
}

const ASCII = {code: 2, size: 1};
const SHORT = {code: 3, size: 2};
const LONG = {code: 4, size: 4};
/** Two numbers make one value. */
const RATIONAL = {code: 5, size: 4};
const LONG8 = {code: 16, size: 8};
type Field = [tag: number, type: typeof LONG, numbers: ArrayLike<number>];

const [DEFLATE, BLACK_IS_ZERO, CENTIMETRE, UNSIGNED, FLOAT] = [8, 1, 3, 1, 3];

function fieldsOf(image: TiffImage, big: boolean): Field[] {
  const {width, height, bits, tile, offsets, lengths} = image;
  const text = (words: string): Uint8Array => new TextEncoder().encode(`${words}\0`);
  const density = image.pixel && fraction(1e4 / image.pixel);
  const fields: Field[] = [
    [256, LONG, [width]],
    [257, LONG, [height]],
    [258, SHORT, [bits]],
    [259, SHORT, [DEFLATE]],
    [262, SHORT, [BLACK_IS_ZERO]],
    [270, ASCII, text(image.description)],
    [277, SHORT, [1]], // samples a pixel
    [284, SHORT, [1]], // one plane
    [305, ASCII, text("Micropixel")],
    [339, SHORT, [bits === 32 ? FLOAT : UNSIGNED]],
    [tile ? 324 : 273, big ? LONG8 : LONG, offsets],
    [tile ? 325 : 279, LONG, lengths],
  ];
  if (density) fields.push([282, RATIONAL, density], [283, RATIONAL, density], [296, SHORT, [CENTIMETRE]]);
  if (tile) fields.push([322, LONG, [tile[0]]], [323, LONG, [tile[1]]]);
  else fields.push([278, LONG, [image.rowsPerStrip ?? height]]);
  return fields.sort((a, b) => a[0] - b[0]);
}

/** The last convergent of the continued fraction that 32 bits can hold. A decimal pixel size comes out exactly. */
function fraction(value: number): [number, number] | undefined {
  let [p0, q0, p, q] = [0, 1, 1, 0];
  for (let rest = value; Math.abs(p / q - value) > 1e-15 * value; rest = 1 / (rest - Math.floor(rest))) {
    const next = [Math.floor(rest) * p + p0, Math.floor(rest) * q + q0];
    if (Math.max(...next) >= 2 ** 32) break;
    [p0, q0, p, q] = [p, q, next[0], next[1]];
  }
  return p > 0 && q > 0 ? [p, q] : undefined;
}

/** Writes little-endian integers one after another. */
function cursor(bytes: Uint8Array, at: number): (value: number, size: number) => void {
  return (value, size) => {
    for (let i = 0, rest = value; i < size; i++, rest = Math.floor(rest / 256)) bytes[at++] = rest % 256;
  };
}

/** The file's first bytes, and those that go at `end`, after the pixels. Past 4 GiB it is a BigTIFF, asked for or not. */
export function tiffEnds(image: TiffImage, end: number, big = false): {header: Uint8Array; directory: Uint8Array} {
  const word = big ? 8 : 4;
  const fields = fieldsOf(image, big);
  const room = ([, type, numbers]: Field): number => {
    const size = type.size * numbers.length;
    return size > word ? size + (size % 2) : 0;
  };
  const start = end % 2;
  let free = start + (big ? 8 : 2) + fields.length * (4 + 2 * word) + word;
  const size = fields.reduce((sum, field) => sum + room(field), free);
  if (!big && end + size >= 2 ** 32) return tiffEnds(image, end, true);

  const directory = new Uint8Array(size);
  const put = cursor(directory, start);
  put(fields.length, big ? 8 : 2);
  for (const field of fields) {
    const [tag, type, numbers] = field;
    put(tag, 2);
    put(type.code, 2);
    put(type === RATIONAL ? numbers.length / 2 : numbers.length, word);
    const putValue = room(field) ? cursor(directory, free) : put;
    for (let i = 0; i < numbers.length; i++) putValue(numbers[i], type.size);
    if (room(field)) put(end + free, word);
    else put(0, word - type.size * numbers.length);
    free += room(field);
  }

  const header = new Uint8Array(TIFF_HEADER_BYTES);
  header.set(big ? [0x49, 0x49, 43, 0, 8] : [0x49, 0x49, 42]);
  cursor(header, word)(end + start, word);
  return {header, directory};
}

/** It is a single strip, which suits any size and the simplest readers. */
export function tiffFile(image: Image, options: FileOptions, {deflate}: Codec): Uint8Array {
  const {tone, pixel, bigtiff = false} = options;
  const strip = deflate(packRows(image, tone.bits));
  const place = {offsets: [TIFF_HEADER_BYTES], lengths: [strip.length]};
  const described = {...image, ...place, bits: tone.bits, pixel, description: JSON.stringify(fileFacts(options))};
  const {header, directory} = tiffEnds(described, TIFF_HEADER_BYTES + strip.length, bigtiff);
  return concat(header, strip, directory);
}
