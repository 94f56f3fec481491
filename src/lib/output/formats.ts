// The registry of output formats. Flags, help, messages and the library's encoders derive from it.
import {InputError} from "../base/errors.js";
import {resolveTone, type Tone, type ToneOptions} from "../base/tone.js";
import {bmpFile} from "./bmp.js";
import type {Encoder} from "./file.js";
import {encodeNpy} from "./npy.js";
import {pngFile} from "./png.js";
import {tiffFile} from "./tiff.js";

export interface Format {
  /** The first is the usual one. */
  readonly extensions: readonly string[];
  /** Bits a pixel that it can hold. 32 is float. */
  readonly bits: readonly number[];
  /** Whether a full pixel is white by default, rather than the highest level's number. */
  readonly picture: boolean;
  /** Absent for a format that is a folder. */
  readonly encode?: Encoder;
}

export type FormatName = "npy" | "png" | "tif" | "bmp" | "zarr";

export const FORMATS: Readonly<Record<FormatName, Format>> = {
  npy: {extensions: ["npy"], bits: [1, 4, 8, 16, 32], picture: false, encode: encodeNpy},
  png: {extensions: ["png"], bits: [1, 4, 8, 16], picture: true, encode: pngFile},
  tif: {extensions: ["tif", "tiff", "btf"], bits: [1, 4, 8, 16, 32], picture: true, encode: tiffFile},
  bmp: {extensions: ["bmp"], bits: [1, 4, 8], picture: true, encode: bmpFile},
  zarr: {extensions: ["zarr"], bits: [1, 4, 8, 16, 32], picture: false},
};

export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];

export function formatWith(extension: string): FormatName | undefined {
  return FORMAT_NAMES.find((name) => FORMATS[name].extensions.includes(extension));
}

/** Such as ".npy, .tif or .zarr". */
export function formatsText(names: readonly FormatName[] = FORMAT_NAMES): string {
  return `.${names.slice(0, -1).join(", .")} or .${names.at(-1)}`;
}

/** The tone that the options ask of a format, if it can hold that. */
export function toneFor(format: FormatName, options: ToneOptions): Tone {
  const tone = resolveTone(options, FORMATS[format].picture);
  const able = FORMAT_NAMES.filter((name) => FORMATS[name].bits.includes(tone.bits));
  if (able.includes(format)) return tone;
  if (able.length === 0) throw new InputError(`No format holds ${tone.bits} bits a pixel. Choose 1, 4, 8 or 16.`);
  const what = options.float ? "floats" : "more than 8 bits";
  throw new InputError(`A .${format} file cannot hold ${what}. Write ${formatsText(able)} instead.`);
}
