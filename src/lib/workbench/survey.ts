// The overview's pass over a whole layer, a stamp at a time.
import {InputError} from "../base/errors.js";
import type {Coverage, GreyMap} from "../base/grey-map.js";
import {type Comparison, compare} from "../fidelity/compare.js";
import type {Configuration} from "../fidelity/configuration.js";
import {type Grid, STAMP_WIDTH} from "../layout/grid.js";
import type {Method} from "../raster/methods/method.js";
import {benchOf, coverageOn, outputOf, type StampContent} from "./setup.js";

/** The overview's picture is at most this many texels a side, and a texel is no wider than a stamp. */
const MOST_TEXELS = 4096;
export const LONGEST_SURVEY = MOST_TEXELS * STAMP_WIDTH;

/** Pixels along a texel's side. As a power of two, it divides a stamp evenly. */
export function texelSide({width, height}: Grid): number {
  return Math.min(STAMP_WIDTH, 2 ** Math.max(0, Math.ceil(Math.log2(Math.max(width, height) / 640))));
}

/** Every stamp once, on ever finer lattices, so that the first few already give a picture of the whole. */
export function* coarseToFine(columns: number, rows: number): Generator<[column: number, row: number], void> {
  const coarsest = 2 ** Math.ceil(Math.log2(Math.max(columns, rows)));
  for (let step = coarsest; step >= 1; step /= 2) {
    for (let row = 0; row < rows; row += step) {
      for (let column = 0; column < columns; column += step) {
        if (step === coarsest || row % (2 * step) > 0 || column % (2 * step) > 0) yield [column, row];
      }
    }
  }
}

export interface Surveyed {
  /** Mean exact coverage, 0 to 255. Texels count from the stamp's lower-left corner, and row 0 is on top. */
  readonly thumbnail: GreyMap<Uint8Array>;
  /** Absent where one of the two methods cannot draw the stamp. */
  readonly errors?: Pick<Comparison, "maxError" | "worst">;
}

export function surveyStamp(input: {
  content: StampContent;
  method: Configuration;
  reference: Configuration;
  texel: number;
  own?: readonly Method[];
}): Surveyed {
  const bench = benchOf(input.content, input.own);
  const thumbnail = shrink(bench.stamp.exact, input.texel);
  try {
    const [rendered, reference] = [input.method, input.reference].map((setup) =>
      outputOf(coverageOn(bench, setup), setup),
    );
    const {maxError, worst} = compare(rendered, reference);
    return {thumbnail, errors: {maxError, worst}};
  } catch (error) {
    if (error instanceof InputError) return {thumbnail};
    throw error;
  }
}

function shrink(map: Coverage, texel: number): GreyMap<Uint8Array> {
  const [width, height] = [Math.ceil(map.width / texel), Math.ceil(map.height / texel)];
  const shift = Math.log2(texel);
  const sums = new Float32Array(width * height);
  for (let row = 0; row < map.height; row++) {
    const to = (height - 1 - ((map.height - 1 - row) >> shift)) * width;
    for (let x = 0; x < map.width; x++) sums[to + (x >> shift)] += map.values[row * map.width + x];
  }
  return {width, height, values: Uint8Array.from(sums, (sum) => Math.ceil((255 * sum) / texel ** 2 - 1e-3))};
}
