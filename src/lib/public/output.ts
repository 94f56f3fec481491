// micropixel/output. Everything here is kept in every later release.
import CRC32 from "crc-32";
import {deflate} from "pako";
import {InputError, option} from "../base/errors.js";
import {asCoverage, type GreyMap} from "../base/grey-map.js";
import {newSamples, type Samples} from "../base/image.js";
import {quantizer} from "../geometry/kernel/quantize.js";
import {type Codec, DEFLATE_LEVEL, type Encoder} from "../output/file.js";
import {FORMATS, type FormatName, toneFor} from "../output/formats.js";
import {warnOfUnknown} from "./options.js";

/** As the flags of `micropixel render` with the same names. */
export interface EncodeOptions {
  /** Float32 coverage. Default: true where the map holds coverage, the format is .npy and no levels are asked for. */
  readonly float?: boolean;
  readonly bits?: 1 | 4 | 8 | 16;
  /** How many grey levels, empty and full included. Default: the map's, if it was rendered with some. */
  readonly levels?: number;
  /** A full pixel's value. */
  readonly top?: number;
  /** The side of a pixel in µm, for the formats that record it. */
  readonly pixel?: number;
}

const PORTABLE: Codec = {
  deflate: (bytes) => deflate(bytes, {level: DEFLATE_LEVEL}),
  crc32: (bytes) => CRC32.buf(bytes) >>> 0,
};

function encoder(caller: string, format: FormatName) {
  return (map: GreyMap<Samples>, options: EncodeOptions = {}): Uint8Array => {
    const {width, height, values} = map;
    warnOfUnknown(caller, options, ["float", "bits", "levels", "top", "pixel"]);
    const {bits, levels = options.float ? undefined : map.levels, top, pixel} = options;
    const isBytes = values instanceof Uint8Array || values instanceof Uint16Array;
    if (!(isBytes || values instanceof Float32Array) || values.length !== width * height) {
      throw new InputError(`${caller} takes a map {width, height, values}, as render gives it.`);
    }
    for (const [name, value, least] of [
      ["levels", levels, 2],
      ["top", top, 1],
    ] as const) {
      if (value === undefined || (Number.isInteger(value) && value >= least)) continue;
      throw new InputError(`${caller} needs a whole number from ${least} as ${option(name)}, not ${value}.`);
    }
    const asItIs = !isBytes && !FORMATS[format].picture && (bits ?? levels ?? top) === undefined;
    const tone = toneFor(format, {bits, levels, top, float: options.float ?? asItIs});
    const coverage = asCoverage(map).values;
    const samples: Samples = tone.levels ? newSamples(tone.bits, values.length) : coverage;
    if (tone.levels) quantizer(tone.levels, tone.top)(coverage, samples);
    return (FORMATS[format].encode as Encoder)({width, height, values: samples}, {tone, pixel}, PORTABLE);
  };
}

/** Each gives the bytes of a whole file. */
export const encodeNpy = encoder("encodeNpy", "npy");
export const encodePng = encoder("encodePng", "png");
export const encodeTiff = encoder("encodeTiff", "tif");
export const encodeBmp = encoder("encodeBmp", "bmp");
