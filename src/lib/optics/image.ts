import {InputError} from "../base/errors.js";
import type {GreyMap} from "../base/grey-map.js";
import {asCoverage} from "../base/grey-map.js";
import type {Samples} from "../base/image.js";
import {formatCount} from "../layout/limits.js";
import {thresholdOf} from "./edge.js";
import {expose} from "./expose.js";
import {type Field, fieldOf, resample} from "./field.js";
import {type Lens, lensOf} from "./lens.js";
import {isCorrected, type Optics} from "./settings.js";
import {pixelSpectrum, powerOfTwo} from "./spectrum.js";
import {type Tile, tilesOf} from "./tiles.js";

/** The dose in the resist, at the centres of a grid `oversample` times as fine as the pixels. Row 0 is the top row. */
export interface AerialImage {
  readonly width: number;
  readonly height: number;
  /** A clear field has 1. */
  readonly values: Float32Array;
  readonly oversample: number;
  /** The resist prints where the dose is above this. */
  readonly threshold: number;
}

export interface ImageOptions {
  /** Samples along a pixel's side. Default: enough for smooth contours. */
  readonly oversample?: number;
  /** Whether the map repeats. Otherwise its outermost pixels go on outwards. */
  readonly periodic?: boolean;
}

const MOST_SAMPLES = 2 ** 27;

/** An image that is still dark. */
export function blankImage(
  size: {width: number; height: number},
  lens: Lens,
  threshold: number,
  oversample = Math.ceil(12 / lens.resolution),
): AerialImage {
  if (!(Number.isInteger(oversample) && oversample > 0)) {
    throw new InputError(`oversample must be a whole number from 1, not ${oversample}.`);
  }
  const [width, height] = [size.width * oversample, size.height * oversample];
  if (width * height > MOST_SAMPLES) {
    throw new InputError(
      `The image of ${formatCount(size.width)} × ${formatCount(size.height)} pixels needs ${formatCount(width * height)} samples, and the limit is ${formatCount(MOST_SAMPLES)}. Choose a smaller window.`,
    );
  }
  return {width, height, values: new Float32Array(width * height), oversample, threshold};
}

/** Copies a tile's core into the image. */
export function paintTile({width, height, values, oversample}: AerialImage, tile: Tile, field: Field): void {
  const [x0, y0, x1, y1] = tile.core.map((edge) => edge * oversample);
  const step = 1 / oversample;
  const core = resample(field, {x: (x0 + 0.5) * step, y: (y0 + 0.5) * step, step}, x1 - x0, y1 - y0);
  for (let y = y0; y < y1; y++) {
    const start = (height - 1 - tile.bottom * oversample - y) * width + tile.left * oversample;
    values.set(core.subarray((y - y0) * (x1 - x0), (y - y0 + 1) * (x1 - x0)), start + x0);
  }
}

/** The image of one grey map, whose pixels are `pixel` µm wide. Grey is amplitude to a lens, and dose to a spot. */
export function aerialImage(
  map: GreyMap<Samples>,
  pixel: number,
  optics: Optics = {},
  options: ImageOptions = {},
): AerialImage {
  return imageThrough(lensOf(optics, pixel, isOneTile(map, options)), asCoverage(map), options);
}

const isOneTile = ({width, height}: GreyMap<Samples>, {periodic = false}: ImageOptions): boolean =>
  periodic && width === powerOfTwo(width) && height === powerOfTwo(height);

/** The lens needs a margin, unless the map repeats and its sides are powers of two. */
export function imageThrough(lens: Lens, map: GreyMap, options: ImageOptions): AerialImage {
  const {width, height} = map;
  const {periodic = false, oversample} = options;
  if (lens.settings.passes > 1 || lens.settings.calibrate || isCorrected(lens.settings)) {
    throw new InputError(
      "A grey map is one pass, already written. For passes, calibration or correction, use printWindow.",
    );
  }
  const image = blankImage(map, lens, thresholdOf(lens), oversample);
  const one: Tile = {left: 0, bottom: 0, width, height, core: [0, 0, width, height]};
  for (const tile of isOneTile(map, options) ? [one] : tilesOf(map, lens)) {
    paintTile(image, tile, fieldOf(expose(lens, [pixelSpectrum(cut(map, tile, periodic), lens.band)])));
  }
  return image;
}

function cut(map: GreyMap, {left, bottom, width, height}: Tile, periodic: boolean): GreyMap {
  const inside = (i: number, size: number): number =>
    periodic ? ((i % size) + size) % size : Math.max(0, Math.min(size - 1, i));
  const values = new (map.values instanceof Uint8Array ? Uint8Array : Float32Array)(width * height);
  for (let row = 0; row < height; row++) {
    const start = inside(map.height - bottom - height + row, map.height) * map.width;
    for (let x = 0; x < width; x++) values[row * width + x] = map.values[start + inside(left + x, map.width)];
  }
  return {width, height, values};
}
