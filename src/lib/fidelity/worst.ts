import {type GreyMap, pixelIndex} from "../base/grey-map.js";
import type {Samples} from "../base/image.js";
import {SPOT_REACH, type Spot, worstSpots} from "../base/spots.js";
import type {Primitives} from "../geometry/primitives.js";
import type {Grid} from "../layout/grid.js";
import {levelScale} from "./compare.js";
import {PIXEL_KINDS, type PixelKind} from "./kinds.js";
import {worstPixels} from "./rank.js";

/** The pixels around one pixel, enough to draw it without the layout. */
export interface Crop {
  /** Its lower-left pixel, counted like the worst pixel's column and row. */
  readonly left: number;
  readonly bottom: number;
  readonly width: number;
  readonly height: number;
  /** Grey levels to three decimals, row 0 on top. */
  readonly exact: number[];
  readonly errors: number[];
  /** The primitives in it, as x, y of four vertices in pixels from its corner. Empty where there are too many to draw. */
  readonly outlines: number[][];
  /** Absent means 65. */
  readonly levels?: number;
}

export interface WorstPixel {
  /** Pixels from the window's lower-left corner. */
  readonly column: number;
  readonly row: number;
  /** The pixel's centre in µm: in a row, of the layout as it was drawn, and until then of the mask. */
  readonly x: number;
  readonly y: number;
  /** In grey levels. */
  readonly exact: number;
  readonly error: number;
  readonly kind: PixelKind;
  readonly crop: Crop;
}

const CROP_SIDE = 9;
const MOST_OUTLINES = 150;
const short = (value: number) => Math.round(value * 1000) / 1000 + 0;

/** A coordinate in µm, without the noise of the sum behind it. */
export const position = (value: number) => Number(value.toFixed(9)) + 0;

interface Scene {
  readonly grid: Grid;
  readonly rendered: GreyMap<Samples>;
  readonly reference: GreyMap;
  readonly primitives: Primitives;
  readonly kinds: Uint8Array;
}

/** Places a stamp's pixel in the layout, and keeps its surroundings. */
export function describePixel(x: number, y: number, {grid, rendered, reference, primitives, kinds}: Scene): WorstPixel {
  const [width, height] = [Math.min(CROP_SIDE, grid.width), Math.min(CROP_SIDE, grid.height)];
  const left = Math.max(0, Math.min(grid.width - width, x - (width >> 1)));
  const bottom = Math.max(0, Math.min(grid.height - height, y - (height >> 1)));
  const indices = Array.from({length: width * height}, (_, i) =>
    pixelIndex(grid, left + (i % width), bottom + height - 1 - Math.floor(i / width)),
  );
  const exact = (i: number) => reference.values[i] * levelScale(reference, rendered);
  const error = (i: number) => rendered.values[i] * levelScale(rendered) - exact(i);
  const [column, row, at] = [grid.left + x, grid.bottom + y, pixelIndex(grid, x, y)];
  return {
    column,
    row,
    x: position(grid.x + (column + 0.5) * grid.pixel),
    y: position(grid.y + (row + 0.5) * grid.pixel),
    exact: exact(at),
    error: error(at),
    kind: PIXEL_KINDS[kinds[at]],
    crop: {
      left: grid.left + left,
      bottom: grid.bottom + bottom,
      width,
      height,
      levels: rendered.levels,
      exact: indices.map(exact).map(short),
      errors: indices.map(error).map(short),
      outlines: outlinesIn(primitives, left, bottom, left + width, bottom + height),
    },
  };
}

/** The pixel in which the print's largest edge placement error lies. */
export interface WorstEdge extends WorstPixel {
  /** In nm. Positive is outwards. */
  readonly edgeError: number;
}

export function describeEdge({x, y, error}: Spot, scene: Scene): WorstEdge {
  const {left, bottom, width, height} = scene.grid;
  const within = (at: number, size: number): number => Math.max(0, Math.min(size - 1, Math.floor(at)));
  return {...describePixel(within(x - left, width), within(y - bottom, height), scene), edgeError: error};
}

/** The stamp's worst places in grey levels, each at a pixel's centre. */
export function spotsIn({grid, rendered, reference}: Scene, most: number): Spot[] {
  // Each place hides at most this many pixels.
  const pixels = worstPixels(rendered, reference, most * (2 * SPOT_REACH + 1) ** 2);
  return worstSpots(pixels, most).map(({x, y, error}) => ({x: grid.left + x + 0.5, y: grid.bottom + y + 0.5, error}));
}

function outlinesIn({rects, traps}: Primitives, left: number, bottom: number, right: number, top: number): number[][] {
  const outlines: number[][] = [];
  function add(y0: number, y1: number, l0: number, r0: number, l1: number, r1: number): void {
    if (y1 <= bottom || y0 >= top || Math.max(r0, r1) <= left || Math.min(l0, l1) >= right) return;
    outlines.push([l0, y0, r0, y0, r1, y1, l1, y1].map((value, i) => short(value - (i % 2 ? bottom : left))));
  }
  for (let i = 0; i < rects.length; i += 4)
    add(rects[i + 1], rects[i + 3], rects[i], rects[i + 2], rects[i], rects[i + 2]);
  for (let i = 0; i < traps.length; i += 6)
    add(traps[i], traps[i + 1], traps[i + 2], traps[i + 3], traps[i + 4], traps[i + 5]);
  return outlines.length > MOST_OUTLINES ? [] : outlines;
}
