// The stamps around the one on show, each only as fine as the view needs.
import {InputError} from "../base/errors.js";
import type {GreyMap} from "../base/grey-map.js";
import {levelScale} from "../fidelity/compare.js";
import type {Configuration} from "../fidelity/configuration.js";
import {type Box, type Grid, STAMP_HEIGHT, STAMP_WIDTH, stampCount} from "../layout/grid.js";
import type {Method} from "../raster/methods/method.js";
import {benchOf, coverageOn, outputOf, type StampContent} from "./setup.js";

/** A stamp in squares of `texel` pixels, counted from its lower-left corner. Row 0 is on top. */
export interface Tile {
  readonly texel: number;
  readonly width: number;
  readonly height: number;
  /** Mean shades, in 64ths. Exact coverage stands in for a method that cannot draw the stamp. */
  readonly method: Float32Array;
  readonly reference: Float32Array;
  /** The worst error in each square, so that one bad pixel shows from any distance. Absent if the method cannot draw. */
  readonly errors?: Float32Array;
}

export interface TileTask {
  readonly content: StampContent;
  readonly method: Configuration;
  readonly reference: Configuration;
  /** A power of two. */
  readonly texel: number;
}

export function tileOf({content, texel, ...setups}: TileTask, own?: readonly Method[]): Tile {
  const bench = benchOf(content, own);
  function draw(setup: Configuration): GreyMap | undefined {
    try {
      return outputOf(coverageOn(bench, setup), setup);
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }
  const drawn = draw(setups.method);
  const [method, reference] = [drawn, draw(setups.reference)].map((map) => map ?? bench.stamp.exact);
  const [width, height] = [Math.ceil(method.width / texel), Math.ceil(method.height / texel)];
  const [shades, truths, errors] = [0, 1, 2].map(() => new Float32Array(width * height));
  const [toShade, toTruth] = [method, reference].map((map) => levelScale(map, {}) / texel ** 2);
  const [toLevel, toTrueLevel] = [method, reference].map((map) => levelScale(map, method));
  const shift = Math.log2(texel);
  for (let row = 0, i = 0; row < method.height; row++) {
    const start = (height - 1 - ((method.height - 1 - row) >> shift)) * width;
    for (let x = 0; x < method.width; x++, i++) {
      const to = start + (x >> shift);
      shades[to] += method.values[i] * toShade;
      truths[to] += reference.values[i] * toTruth;
      const error = method.values[i] * toLevel - reference.values[i] * toTrueLevel;
      if (Math.abs(error) > Math.abs(errors[to])) errors[to] = error;
    }
  }
  return {texel, width, height, method: shades, reference: truths, errors: drawn && errors};
}

/** The largest square of pixels that is no more than one of the screen's, at so many of those to a pixel. */
export function texelFor(density: number): number {
  return Math.min(STAMP_WIDTH, 2 ** Math.max(0, Math.floor(-Math.log2(density))));
}

/** More stamps than this are too small on a screen to be told apart, and the overview's picture serves. */
const MOST_IN_SIGHT = 20_000;

/** The stamps that a box of the window's pixels touches, from its middle outwards. */
export function stampsIn(window: Grid, [x0, y0, x1, y1]: Box): {column: number; row: number}[] {
  const [columns, rows] = stampCount(window);
  const [left, right] = [Math.max(0, Math.floor(x0 / STAMP_WIDTH)), Math.min(columns, Math.ceil(x1 / STAMP_WIDTH))];
  const [bottom, top] = [Math.max(0, Math.floor(y0 / STAMP_HEIGHT)), Math.min(rows, Math.ceil(y1 / STAMP_HEIGHT))];
  if ((right - left) * (top - bottom) > MOST_IN_SIGHT) return [];
  const stamps = [];
  for (let row = bottom; row < top; row++) {
    for (let column = left; column < right; column++) {
      const distance = Math.hypot(
        (column + 0.5) * STAMP_WIDTH - (x0 + x1) / 2,
        (row + 0.5) * STAMP_HEIGHT - (y0 + y1) / 2,
      );
      stamps.push({column, row, distance});
    }
  }
  return stamps.sort((a, b) => a.distance - b.distance);
}
