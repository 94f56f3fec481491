// Uncompressed Windows bitmaps of 1 to 32 bits, which is what writers' data paths use.
import {InputError} from "../../base/errors.js";
import type {DecodedImage, FileRole} from "./samples.js";

/** Where each field of the two headers lies. */
const AT = {pixels: 10, headerSize: 14, width: 18, height: 22, bits: 28, compression: 30};
const [PLAIN, BIT_FIELDS] = [0, 3];

export function fromBmp(bytes: Uint8Array, {name, inColour, checkSize}: FileRole): DecodedImage {
  const refuse = (cause: string): InputError => new InputError(`${name}'s BMP file ${cause}.`);
  if (bytes.length < 54) throw refuse("is cut short. Save it again");
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const word = (at: number): number => view.getInt32(at, true);
  const [start, width, rows, bits] = [word(AT.pixels), word(AT.width), word(AT.height), view.getUint16(AT.bits, true)];
  const isPlain =
    word(AT.compression) === PLAIN || (word(AT.compression) === BIT_FIELDS && bits === 32 && word(54) === 0xff0000);
  if (word(AT.headerSize) < 40 || !isPlain || ![1, 4, 8, 24, 32].includes(bits) || width < 1 || start < 54) {
    throw refuse("is compressed or of a rare kind. Save it uncompressed, with 1, 4, 8, 24 or 32 bits");
  }
  const [height, stride] = [Math.abs(rows), 4 * Math.ceil((width * bits) / 32)];
  checkSize(width, height);
  if (bytes.length < start + stride * height) throw refuse(`is cut short at byte ${bytes.length}. Save it again`);

  const palette = AT.headerSize + word(AT.headerSize);
  const values = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) {
    // Rows run upwards, unless the height is negative.
    const from = start + stride * (rows < 0 ? row : height - 1 - row);
    for (let x = 0; x < width; x++) {
      const at = from + Math.floor((x * bits) / 8);
      const colour = bits > 8 ? at : palette + 4 * ((bytes[at] >> (8 - bits - ((x * bits) & 7))) & (2 ** bits - 1));
      if (bytes[colour] !== bytes[colour + 1] || bytes[colour] !== bytes[colour + 2]) {
        throw new InputError(`${name} is in colour, ${inColour}.`);
      }
      values[row * width + x] = bytes[colour];
    }
  }
  return {width, height, values, white: 255};
}
